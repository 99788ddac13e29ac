"""Finds the commands of Quandary and of its peers."""

import importlib.util
import json
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from row import CALLS, FZN_QUANDARY, QUANDARY, BenchError

ROOT = Path(__file__).resolve().parent.parent
CP_SAT = shlex.join([sys.executable, str(ROOT / "benches/peers/cpsat.py")])

#: The peers that rows name. Those that need no adapter have a usual command.
PEERS = {
    "tdoku": "",
    "tdoku-avx2": "",
    "sudoku-crate": "",
    "qqwing": "",
    "iss": "",
    "ingrid": "ingrid_core",
    "orca": "",
    "release": "",
    "gecode": "fzn-gecode",
    "cp-sat": CP_SAT if importlib.util.find_spec("ortools") else "",
}


def find_command(command: str) -> list[str] | None:
    """Splits a command into words, if its program exists."""
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise BenchError(f"cannot read the command {command!r}: {error}") from error
    program = shutil.which(words[0]) if words else None
    return [os.path.abspath(program), *map(absolute_if_file, words[1:])] if program else None


def absolute_if_file(word: str) -> str:
    """Commands run in a scratch folder, so a script that one names needs its whole path."""
    return os.path.abspath(word) if os.path.isfile(word) else word


def find_peers(given: Sequence[str], usual: Mapping[str, str] = PEERS) -> dict[str, list[str]]:
    commands = dict(usual)
    for text in given:
        name, equals, command = text.partition("=")
        if name not in usual or not equals:
            raise BenchError(f"--peer {text}: expected NAME=COMMAND, with NAME one of {', '.join(usual)}")
        if command and not find_command(command):
            print(f"{name} is missing: cannot run {command!r}", file=sys.stderr)
        commands[name] = command
    return {name: words for name, command in commands.items() if (words := find_command(command))}


def build(*targets: str) -> dict[str, list[str]]:
    cargo = ["cargo", "build", "--release", "--locked", "--bins", "--message-format=json-render-diagnostics"]
    built = subprocess.run([*cargo, *targets], cwd=ROOT, stdout=subprocess.PIPE, text=True, check=False)
    if built.returncode != 0:
        raise BenchError("the release build failed")
    messages = map(json.loads, built.stdout.splitlines())
    return {own["target"]["name"]: [own["executable"]] for own in messages if own.get("executable")}


def find_ours(quandary: str | None, fzn_quandary: str | None) -> dict[str, list[str]]:
    """The commands that were given, or else a fresh release build."""
    ours = build("--bench", CALLS) if quandary is None and fzn_quandary is None else {}
    for name, command in ((QUANDARY, quandary), (FZN_QUANDARY, fzn_quandary)):
        if command is not None:
            if not (words := find_command(command)):
                raise BenchError(f"--{name}: cannot run {command!r}")
            ours[name] = words
    if QUANDARY in ours:
        beside = Path(ours[QUANDARY][0]).with_name(FZN_QUANDARY)
        if beside.exists():
            ours.setdefault(FZN_QUANDARY, [str(beside)])
    return ours
