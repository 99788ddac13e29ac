"""The rows that count right answers, where the others take time."""

from collections.abc import Iterator, Mapping, Sequence

from compare import Line, verdict
from reasoning.asking import ask, table
from reasoning.effort import FOLDS, held_out_correlation, rank_correlation, recorded
from row import QUANDARY, Setup


def share(name: str, hits: Sequence[bool], what: str, beside: str, target: int) -> Line:
    ours, met = f"{sum(hits) / len(hits):.1%} {what}", 100 * sum(hits) >= target * len(hits)
    return Line(name, f"{len(hits):,}", ours, beside, target=f"{target}%", verdict=verdict(met))


def agreement(name: str, setup: Setup, file: str, targets: Mapping[int, int]) -> Iterator[Line]:
    """`targets` has the least percentage for each tolerance in tenths."""
    rows = setup.spread(table(setup.data, f"rated/{file}"))
    records = ask(setup.programs[QUANDARY], ["rate"], [row[0] for row in rows])
    errors = [round(10 * abs(record["rating"] - float(row[1]))) for row, record in zip(rows, records)]
    for tenths, target in targets.items():
        what = f"within {tenths / 10}" if tenths else "equal"
        yield share(name, [error <= tenths for error in errors], what, "Sudoku Explainer", target)


def cases(name: str, setup: Setup) -> Iterator[Line]:
    rows, hits = table(setup.data, "techniques/cases.tsv"), list[bool]()
    for technique in sorted({row[0] for row in rows}):
        own = [row for row in rows if row[0] == technique]
        records = ask(setup.programs[QUANDARY], ["hint", "--technique", technique, "--all"], [row[1] for row in own])
        for (_, _, removed, placed), record in zip(own, records):
            wanted = (set(removed.split()), set(placed.split()))
            hits.append(any((set(step["remove"]), set(step["place"])) == wanted for step in record.get("steps", [])))
    yield share(name, hits, "found", "", 98)


def effort(name: str, setup: Setup) -> Iterator[Line]:
    quandary = setup.programs[QUANDARY]
    solves = recorded(quandary, setup.data)
    records = ask(quandary, ["rate"], [row[0] for row in table(setup.data, "human/times.tsv")])
    built_in = rank_correlation([record["effort"] for record in records], [one.seconds for one in solves])
    for work, value in ((f"held out in {FOLDS} folds", held_out_correlation(solves)), ("as built", built_in)):
        ours = f"rank correlation {value:.3f}"
        yield Line(name, f"{len(solves)}, {work}", ours, "people", target="0.65", verdict=verdict(value >= 0.65))
