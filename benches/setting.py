#!/usr/bin/env python3
"""Measures a setter's work: checking variants, true candidates, inventing and print. See docs/performance.md."""

import argparse
import json
import re
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import machine
import report
from command_line import add_common_options, choose, exit_status, reporting_errors
from compare import FAILED, Line, duration, verdict
from process import Usage, run_watched
from programs import find_ours, find_peers
from reasoning.asking import Record, output, table
from row import QUANDARY, Answer, Case, Command, Setup

ISS = "iss-text"
#: Items that give the grid or a rule of all of it, and so stay in a draft.
FRAME = re.compile(r"Shape|NoBoxes|Jigsaw|RegionSize|Var|ChaosC[a-z]*tion|Doppel|Anti|Global|Strict|[A-Za-z]+$")
EXTRA_VARIABLES = re.compile(r"\.(Var|ChaosConstruction|Doppelganger)")
INVENTED, BOOKLET = 21, 1000


def timed(setup: Setup, program: str, arguments: Sequence[str], limit: int) -> tuple[Usage, float, str]:
    """A command's time, its peak memory in MB, and what it printed."""
    printed, case = setup.scratch / "printed", Case("", {}, lambda *_: Answer(""))
    own = ("--threads", "1") if program == QUANDARY else ()
    command = Command(program, program, (*arguments, *own), self_timed=program == ISS)
    return *run_watched(setup, command, case, printed, limit), printed.read_text(errors="replace")


def published(setup: Setup) -> Iterator[tuple[Path, bool]]:
    """Each file, and whether the index has ISS take 50 ms or more."""
    for name, _, time in setup.spread(table(setup.data, "published/iss/index.tsv")):
        yield setup.data / f"sudoku/published/iss/{name}.iss", float(time or 0) >= 50


def beside_iss(name: str, pairs: Sequence[tuple[Usage, Usage]]) -> Line:
    ours, theirs = (statistics.geometric_mean(max(pair[side].cpu, 1e-4) for pair in pairs) for side in (0, 1))
    stops = [sum(pair[side].stopped for pair in pairs) for side in (0, 1)]
    times = [f"{duration(time)}, {stopped} stopped" for time, stopped in zip((ours, theirs), stops)]
    return Line(name, str(len(pairs)), times[0], ISS, times[1], theirs / ours, "", 3.0, verdict(theirs >= 3 * ours))


def spelled(line: str) -> str:
    return "".join(chr(64 + int(digit)) for digit in line.split(",")) if "," in line else line


def checking(setup: Setup, limit: int) -> Iterator[Line]:
    files, pairs, solved = list(published(setup)), [], 0
    for file, is_slow in files:
        ours, _, printed = timed(setup, QUANDARY, ["check", str(file), "--to", "line"], limit)
        if spelled(printed.strip()) == file.with_suffix(".expected").read_text().strip():
            solved += 1
        else:
            print(f"{file.stem}: {'stopped' if ours.stopped else printed.strip()}", file=sys.stderr)
        if is_slow and ISS in setup.programs:
            pairs.append((ours, timed(setup, ISS, ["check", str(file)], limit)[0]))
    met = verdict(10 * solved >= 9 * len(files))
    yield Line("check/solved", str(len(files)), f"{solved} with ISS's answer", target="90%", verdict=met)
    if pairs:
        yield beside_iss("check/speed", pairs)


def clues(text: str) -> Iterator[str]:
    """The items of an ISS file. Each given is one, and so is an `Or`, `And` or `Replicate` with all that it holds."""
    held, depth = "", 0
    for item in filter(None, re.sub(r"#.*|\s", "", text).split(".")):
        name = item.split("~")[0]
        depth += (name in ("Or", "And", "Replicate")) - (name == "End")
        held += f".{item}"
        if not depth:
            yield from (f".~{given}" for given in item.split("~")[1:]) if held.startswith(".~") else [held]
            held = ""


def draft(text: str) -> str:
    """The puzzle without every third clue."""
    frame = [clue for clue in clues(text) if FRAME.match(clue[1:]) and not clue.endswith(".End")]
    rest = [clue for clue in clues(text) if clue not in frame]
    return "".join(frame + [clue for number, clue in enumerate(rest) if number % 3 != 2])


def candidates(setup: Setup, limit: int) -> Iterator[Line]:
    pairs, file = [], setup.scratch / "draft.iss"
    for source, _ in published(setup) if ISS in setup.programs else ():
        # A bare grid has no items.
        if "~" not in (text := source.read_text()):
            continue
        file.write_text(draft(text))
        ours, _, printed = timed(setup, QUANDARY, ["candidates", str(file), "--to", "json"], limit)
        theirs, _, count = timed(setup, ISS, ["candidates", str(file)], limit)
        pairs.append((ours, theirs))
        if not (ours.stopped or theirs.stopped or EXTRA_VARIABLES.search(text)):
            record: Record = json.loads(printed)
            if (own := sum(map(len, record.get("candidates", [])))) != int(count):
                print(f"{source.stem}: {own} candidates, and ISS has {count.strip()}", file=sys.stderr)
    yield beside_iss("candidates", pairs) if pairs else Line("candidates", beside=ISS, verdict="missing")


def inventing(setup: Setup, limit: int) -> Iterator[Line]:
    for kind in ("killer", "jigsaw"):
        commands = (["generate", "sudoku", "--with", kind, "--seed", str(seed)] for seed in range(INVENTED))
        runs = [timed(setup, QUANDARY, command, limit) for command in commands]
        checked = (output([*setup.programs[QUANDARY], "count"], printed) for *_, printed in runs)
        times = sorted(usage.cpu for usage, *_ in runs)
        met = verdict(statistics.median(times) <= 0.05) if set(checked) == {"1\n"} else FAILED
        ours = f"{duration(statistics.median(times))}; slowest {duration(times[-1])}"
        yield Line(f"invent/{kind}", str(INVENTED), ours, target="50 ms", verdict=met)


def booklet(setup: Setup, limit: int) -> Iterator[Line]:
    puzzles, book = setup.scratch / "puzzles.txt", setup.scratch / "book.pdf"
    puzzles.write_text(output([*setup.programs[QUANDARY], "generate", "sudoku", f"--count={BOOKLET}", "--seed=1"]))
    usage, memory, _ = timed(setup, QUANDARY, ["convert", str(puzzles), "--solutions", "-o", str(book)], limit)
    met = verdict(usage.cpu <= 5 and memory <= 200) if book.exists() else FAILED
    yield Line("booklet", f"{BOOKLET:,}", f"{duration(usage.cpu)}, {memory:.0f} MB", target="5 s, 200 MB", verdict=met)


ROWS: dict[str, Callable[[Setup, int], Iterator[Line]]] = {
    "check": checking,
    "candidates": candidates,
    "invent": inventing,
    "booklet": booklet,
}


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    add("--list", action="store_true", help="print the names of the chosen rows, and run nothing")
    add("--peer", action="append", default=[], metavar=f"{ISS}=COMMAND", help="the adapter for ISS")
    add("--quandary", metavar="COMMAND", help="measure this in place of a fresh release build")
    add("--limit", type=int, default=60, metavar="S", help="CPU seconds for each run (default: 60)")
    add("--sample", type=int, metavar="N", help="take only N of the published puzzles")
    add_common_options(parser)
    return parser.parse_intermixed_args(argv)


def benchmark(arguments: argparse.Namespace) -> int:
    chosen = choose(list(ROWS), arguments.rows)
    if arguments.list:
        print(*(name for name in ROWS if name in chosen), sep="\n")
        return 0
    programs = find_peers(arguments.peer, {ISS: ""}) | find_ours(arguments.quandary, None)
    with tempfile.TemporaryDirectory(prefix="quandary-bench-") as scratch:
        setup = Setup(programs, Path(scratch), arguments.data, sample=arguments.sample)
        lines = [line for name, row in ROWS.items() if name in chosen for line in row(setup, arguments.limit)]
    print(f"{machine.describe()}. Single runs.\n\n{report.table(lines)}")
    return exit_status(lines, arguments.strict)


if __name__ == "__main__":
    sys.exit(reporting_errors(benchmark, parse_arguments(sys.argv[1:])))
