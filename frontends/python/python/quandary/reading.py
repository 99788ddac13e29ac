"""The keywords that say how a puzzle is read or made. They are the command's flags."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from . import _native

File = tuple[str, bytes]
_file_flags = cache(_native.file_flags)


@dataclass(frozen=True)
class Reading:
    """The flags, with the contents of their files, so that a puzzle needs no file once it is read."""

    kind: str | None = None
    form: str | None = None
    ignore_unread: bool = False
    switches: tuple[str, ...] = ()
    values: tuple[tuple[str, str], ...] = ()
    files: tuple[tuple[str, str, bytes], ...] = ()


def load(path: str | os.PathLike[str]) -> File:
    """A file's name and its bytes."""
    return os.fspath(path), Path(path).read_bytes()


def reading(kind: str | None = None, form: str | None = None, ignore_unread: bool = False, **flags: Any) -> Reading:
    """`True` is a switch, and a list is joined by commas. A flag for a file takes a path, or a list of its lines."""
    switches, values, files = [], [], []
    for keyword, value in flags.items():
        flag = keyword.rstrip("_").replace("_", "-")
        if value is None or value is False:
            continue
        if value is True:
            switches.append(flag)
        elif flag not in _file_flags():
            values.append((flag, as_text(value)))
        elif isinstance(value, str | os.PathLike):
            files.append((flag, *load(value)))
        elif (lines := list(value)) and all(isinstance(line, os.PathLike) for line in lines):
            files += [(flag, *load(path)) for path in lines]
        else:
            files.append((flag, f"<{keyword}>", "".join(f"{line}\n" for line in lines).encode()))
    return Reading(kind, form, ignore_unread, tuple(switches), tuple(values), tuple(files))


def as_text(value: object) -> str:
    """A flag's value as the command takes it."""
    return ",".join(map(str, value)) if isinstance(value, Iterable) and not isinstance(value, str) else str(value)
