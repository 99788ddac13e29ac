"""Runs a verb: in this process, or where only the command can do it, in one of its own."""

import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import _native
from .errors import PuzzleWarning
from .reading import File, Reading
from .settings import Search


@dataclass(frozen=True)
class Verb:
    """What to do, and the form of the results. `detail` is a player's grid or a slot's name."""

    name: str
    form: str | None = "json"
    limit: int | None = None
    detail: str | None = None

    def __post_init__(self) -> None:
        if self.limit is not None and self.limit < 1:
            raise ValueError(f"expected a limit or a count of 1 or more, found {self.limit}")


def warn(messages: Iterable[str]) -> None:
    """Passes the engine's warnings on."""
    for message in messages:
        warnings.warn(message, PuzzleWarning, stacklevel=4)


def run(verb: Verb, file: File, reading: Reading, search: Search) -> bytes:
    """The results, unless a record is bad."""
    results, errors, _, warned = _native.run(verb, file, reading, search)
    if errors:
        raise errors[0]
    warn(warned if verb.name in ("convert", "generate") and verb.form != "svg" else [])
    return results


def command(arguments: Sequence[str], text: bytes, reading: Reading) -> bytes:
    """What the command prints, given this input and these further flags."""
    flags = [
        f"--{flag}={value}"
        for flag, value in (("kind", reading.kind), ("from", reading.form), *reading.values)
        if value
    ]
    flags += [f"--{flag}" for flag in (*reading.switches, *["ignore-unread"] * reading.ignore_unread)]
    with tempfile.TemporaryDirectory() as folder:
        for at, (flag, name, content) in enumerate(reading.files):
            if name.startswith("<") or not Path(name).is_file() or Path(name).read_bytes() != content:
                name = f"{folder}/{at}"
                Path(name).write_bytes(content)
            flags.append(f"--{flag}={name}")
        done = subprocess.run([sys.executable, "-m", "quandary", *arguments, *flags], input=text, capture_output=True)
    said = done.stderr.decode(errors="replace").strip()
    if done.returncode:
        raise ValueError(said.removeprefix("error: ") or f"the command ended with {done.returncode}")
    warn(said.splitlines())
    return done.stdout
