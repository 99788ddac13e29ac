"""Sets results against their targets, one line for each target."""

import statistics
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from results import Result, Timing
from row import Rival, Row, Setup

MET, MISSED, MISSING, FAILED, NOT_RUN = "met", "MISSED", "missing", "FAILED", "not run"
SUMMARIES: Mapping[str, Callable[[list[float]], float]] = {
    "total": sum,
    "geometric mean": statistics.geometric_mean,
    "median": statistics.median,
}


class Line(NamedTuple):
    row: str
    work: str = ""
    ours: str = ""
    beside: str = ""
    theirs: str = ""
    ratio: float | None = None
    #: What the limit makes of the ratio: a lower bound `≥`, an upper bound `≤`, or neither `~`.
    bound: str = ""
    #: A ratio, or some other goal in words.
    target: float | str | None = None
    verdict: str = ""
    #: It was taken from a sample, or from fewer runs than the method asks for.
    reduced: bool = False


def verdict(met: bool) -> str:
    return MET if met else MISSED


def seconds(row: Row, timings: Sequence[Timing], pick: Callable[[list[float]], float] = statistics.median) -> float:
    return SUMMARIES[row.summary]([max(pick(timing.seconds), 1e-6) for timing in timings])


def stops(timings: Sequence[Timing]) -> int:
    return sum(timing.stopped for timing in timings)


def megabytes(timings: Sequence[Timing]) -> float:
    return max(timing.megabytes for timing in timings)


def duration(time: float) -> str:
    return f"{time:.2f} s" if time >= 1 else f"{time * 1000:.1f} ms"


def usage(row: Row, timings: Sequence[Timing]) -> str:
    """The time, half the range of the runs around it, and the peak memory."""
    time = seconds(row, timings)
    spread = (seconds(row, timings, max) - seconds(row, timings, min)) / 2 / time
    text = duration(time) + (f" ±{spread:.0%}" if spread else "") + f", {megabytes(timings):.1f} MB"
    return text + (f", {stops(timings)} stopped at {row.limit} s" if stops(timings) else "")


def work(row: Row, result: Result) -> str:
    notes = [
        (f"{result.puzzles:,}", result.puzzles == result.whole),
        (f"sample of {result.puzzles} from {result.whole}", result.puzzles < result.whole),
        (row.summary, len(result.cases) > 1),
        ("wall time", row.clock == "wall"),
        (f"{result.runs} run{'s' * (result.runs > 1)}", result.runs != Setup.runs),
        (f"seed {result.seed}", result.seed != Setup.seed),
    ]
    return ", ".join(note for note, applies in notes if applies)


def against(row: Row, result: Result, rival: Rival, start: Line) -> Iterator[Line]:
    ours, theirs = result.timings[row.ours.label], result.timings.get(rival.command.label)
    start = start._replace(beside=rival.command.label, target=rival.target, ours=usage(row, ours))
    if theirs is None:
        yield start._replace(verdict=MISSING)
        return
    ratio = seconds(row, theirs) / seconds(row, ours)
    # A median is exact while fewer than half of its cases were stopped.
    cut = [stops(side) >= (len(side) / 2 if row.summary == "median" else 1) for side in (ours, theirs)]
    bound = "~" if all(cut) else "≤" if cut[0] else "≥" if cut[1] else ""
    judged = verdict(ratio >= rival.target and not cut[0]) if rival.target else ""
    yield start._replace(theirs=usage(row, theirs), ratio=ratio, bound=bound, verdict=judged)
    if row.no_lower_on is not None:
        yield from scores(row.no_lower_on, result, (ours, theirs), start)


def scores(
    wanted: int, result: Result, sides: tuple[Sequence[Timing], Sequence[Timing]], start: Line
) -> Iterator[Line]:
    """A case that the rival did not fill counts for us if we did."""
    pairs = [(a.score, b.score) for a, b in zip(*sides) if a.score is not None]
    won = sum(all(mine >= other for mine, other in zip(a, b or a)) for a, b in pairs)
    met = won * result.whole >= wanted * result.puzzles
    yield start._replace(ours=f"no lower on {won}", target=f"{wanted} of {result.whole}", verdict=verdict(met))
    if both := [(a, b) for a, b in pairs if b is not None]:
        mine, other = ("worst {:.1f}, mean {:.2f}".format(*map(statistics.fmean, zip(*side))) for side in zip(*both))
        yield start._replace(work=f"{len(both)} filled by both", ours=mine, theirs=other, target="")


def row_lines(row: Row, result: Result | None) -> Iterator[Line]:
    if result is None or result.error:
        yield Line(row.name, verdict=FAILED if result else NOT_RUN)
        return
    ours = result.timings[row.ours.label]
    start = Line(row.name, work(row, result), reduced=result.puzzles < result.whole or result.runs < Setup.runs)
    for rival in row.rivals:
        yield from against(row, result, rival, start)
    if row.may_stop is not None:
        target = f"{result.whole - row.may_stop} of {result.whole} in {row.limit} s each"
        # A sample may leave only its share undecided.
        met = stops(ours) * result.whole <= row.may_stop * result.puzzles
        yield start._replace(ours=f"{len(ours) - stops(ours)} decided", target=target, verdict=verdict(met))
    if row.max_megabytes is not None:
        peak, target = megabytes(ours), f"< {row.max_megabytes:g} MB"
        yield start._replace(ours=f"{peak:.1f} MB", target=target, verdict=verdict(peak < row.max_megabytes))


def mean_line(group: str, target: float, lines: Sequence[Line], names: Sequence[str]) -> Line:
    """The geometric mean, over the rows of a group, of the ratio to the fastest rival."""
    members = [line for line in lines if line.row in names]
    start = Line(group, f"{len(names)} rows, geometric mean", beside="the faster peer", target=target)
    if any(line.ratio is None for line in members):
        return start._replace(verdict=MISSING)
    mean = statistics.geometric_mean(min(line.ratio or 0 for line in members if line.row == name) for name in names)
    return start._replace(ratio=mean, verdict=verdict(mean >= target), reduced=any(line.reduced for line in members))
