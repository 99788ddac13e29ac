"""The keywords that say how a puzzle is read or made. They are the command's flags."""

import json
import operator
import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, SupportsIndex

from . import _native
from .expressions import listed

File = tuple[str, bytes]
#: Rows, with 0 or `None` for a blank.
Grid = Iterable[Iterable[SupportsIndex | None]]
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
            values.append((flag, as_flag(value)))
        elif isinstance(value, str | os.PathLike):
            files.append((flag, *load(value)))
        elif (lines := list(listed(value))) and all(isinstance(line, os.PathLike) for line in lines):
            files += [(flag, *load(path)) for path in lines]
        elif odd := [line for line in lines if not isinstance(line, str | int)]:
            raise TypeError(f"{keyword}: expected lines of text, found {odd[0]!r:.60}")
        else:
            files.append((flag, f"<{keyword}>", "".join(f"{line}\n" for line in lines).encode()))
    return Reading(kind, form, ignore_unread, tuple(switches), tuple(values), tuple(files))


def as_text(grid: str | Grid) -> str:
    """A text as it is, or rows of numbers as JSON."""
    if isinstance(grid, str):
        return grid
    try:
        return json.dumps([[operator.index(cell or 0) for cell in row] for row in listed(grid)])
    except TypeError:
        raise TypeError(f"expected a text, or rows of whole numbers, found {grid!r:.60}") from None


def as_flag(value: object) -> str:
    """A flag's value as the command takes it."""
    return ",".join(map(str, value)) if isinstance(value, Iterable) and not isinstance(value, str) else str(value)
