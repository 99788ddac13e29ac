"""The Challenge's rows: runs Quandary and its peers on each instance, checks the answers, and scores them."""

import hashlib
import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

import report
from compare import FAILED, MET, MISSING, Line, verdict
from optimisation.challenge import Entrant, Instance, Outcome, flattened, is_confirmed, outcome_of, outcomes_folder
from optimisation.score import contradicts, points, share
from row import QUANDARY, BenchError

Item = TypeVar("Item")
FLAGS = {QUANDARY: ("-f",), "cp-sat": ("-f",), "chuffed": ("-f", "--sbps", "on")}


class Match(NamedTuple):
    name: str
    peer: str
    threads: int
    #: Our share of the points.
    target: float
    #: Whether we must also prove as many instances.
    counts_proofs: bool = False


MATCHES = (
    Match("challenge/cp-sat", "cp-sat", 1, 0.70, counts_proofs=True),
    Match("challenge/chuffed", "chuffed", 1, 0.75),
    Match("challenge/two-threads", "cp-sat", 2, 0.65),
)


def keep_if_current(folder: Path, sources: Sequence[Path], again: bool = False) -> None:
    """Empties a folder, unless it was made from these very files."""
    stamp = folder / "made-from"
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    if again or not stamp.exists() or stamp.read_text() != digest:
        for file in folder.glob("*"):
            if file.suffix in (".fzn", ".ozn", ".json"):
                file.unlink()
        folder.mkdir(parents=True, exist_ok=True)
        stamp.write_text(digest)


def in_parallel(jobs: int, do: Callable[[Item], object], items: Sequence[Item]) -> None:
    pool = ThreadPoolExecutor(jobs)
    try:
        list(pool.map(do, items))
    finally:
        pool.shutdown(cancel_futures=True)


@dataclass
class Contest:
    instances: Sequence[Instance]
    #: The `.msc` file of each solver that is present.
    configurations: Mapping[str, Path]
    work: Path
    seconds: float
    jobs: int = 1
    #: By an entrant's name, and then an instance's.
    outcomes: dict[str, dict[str, Outcome]] = field(default_factory=dict)
    #: MiniZinc's verdict on each of our solutions, by the same two names.
    checks: dict[tuple[str, str], bool | None] = field(default_factory=dict)
    #: Runs whose output could not be read.
    errors: list[str] = field(default_factory=list)

    def entrant(self, solver: str, threads: int) -> Entrant | None:
        """A solver takes part if it is present, or if all of its outcomes are saved."""
        flags = FLAGS[solver] + ("-p", str(threads)) * (threads > 1)
        entrant = Entrant(f"{solver}-{threads}", solver, self.configurations.get(solver, Path()), flags, threads)
        is_saved = all(self.is_saved(instance, entrant) for instance in self.instances)
        return entrant if solver in self.configurations or is_saved else None

    def run(self, matches: Sequence[Match], again: bool) -> None:
        sides = dict.fromkeys((solver, match.threads) for match in matches for solver in (QUANDARY, match.peer))
        entrants = [entrant for side in sides if (entrant := self.entrant(*side))]
        ours = [entrant for entrant in entrants if entrant.solver == QUANDARY]
        library = sorted(self.configurations[QUANDARY].parent.rglob("*.mzn"))
        keep_if_current(self.work / QUANDARY, library)
        for entrant in ours:
            keep_if_current(outcomes_folder(self.work, entrant, self.seconds), [Path(entrant.program())], again)
        self.outcomes = {entrant.name: {} for entrant in entrants}
        runs = [(instance, entrant) for instance in self.instances for entrant in entrants]
        # All flattening comes first and all checking last, so that neither takes time from a run.
        in_parallel(self.jobs, lambda instance: self.flatten(instance, entrants), self.instances)
        for threads, jobs in ((1, self.jobs), (2, 1)):
            in_parallel(jobs, lambda run: self.attempt(*run), [run for run in runs if run[1].threads == threads])
        for entrant in ours:
            in_parallel(self.jobs, lambda run: self.check(*run), [run for run in runs if run[1] == entrant])

    def is_saved(self, instance: Instance, entrant: Entrant) -> bool:
        return (outcomes_folder(self.work, entrant, self.seconds) / f"{instance.name}.json").exists()

    def flatten(self, instance: Instance, entrants: Sequence[Entrant]) -> None:
        for entrant in entrants:
            if not self.is_saved(instance, entrant):
                flattened(self.work, instance, entrant)

    def attempt(self, instance: Instance, entrant: Entrant) -> None:
        is_new, outcome = not self.is_saved(instance, entrant), Outcome()
        try:
            outcome = outcome_of(self.work, instance, entrant, self.seconds)
        except BenchError as error:
            self.errors.append(str(error))
        self.outcomes[entrant.name][instance.name] = outcome
        if is_new:
            print(f"{instance.name}, {entrant.name}: {outcome}", file=sys.stderr)

    def check(self, instance: Instance, entrant: Entrant) -> None:
        outcome = self.outcomes[entrant.name][instance.name]
        if outcome.is_solved:
            digest = hashlib.sha256(f"{outcome.objective} {outcome.solution}".encode()).hexdigest()
            saved = self.work / "checks" / f"{instance.name}-{digest[:16]}.json"
            if not saved.exists():
                saved.parent.mkdir(exist_ok=True)
                saved.write_text(json.dumps(self.verdict_on(instance, outcome)))
            self.checks[entrant.name, instance.name] = json.loads(saved.read_text())

    def verdict_on(self, instance: Instance, outcome: Outcome) -> bool | None:
        """Some models change their meaning when their variables are data. A check that rejects the solution of every
        peer too tells nothing."""
        is_right = is_confirmed(self.work, instance, outcome)
        peers = [column[instance.name] for name, column in self.outcomes.items() if not name.startswith(QUANDARY)]
        verdicts = (is_confirmed(self.work, instance, theirs) for theirs in peers if theirs.is_solved)
        return None if is_right is False and set(verdicts) == {False} else is_right

    def column(self, name: str) -> list[Outcome]:
        return [self.outcomes[name][instance.name] for instance in self.instances]

    def faults(self) -> Iterator[str]:
        yield from self.errors
        for (name, instance), is_right in sorted(self.checks.items()):
            if is_right is False:
                yield f"{instance}: MiniZinc rejects the solution of {name}"
        for ours in (name for name in self.outcomes if name.startswith(QUANDARY)):
            for other in (name for name in self.outcomes if not name.startswith(QUANDARY) or name > ours):
                for (instance, _), one, two in zip(self.instances, self.column(ours), self.column(other)):
                    if contradicts(one, two):
                        yield f"{instance}: {ours} has {one}, but {other} has {two}"

    def match_lines(self, match: Match) -> Iterator[Line]:
        def summary(figure: str, outcomes: Sequence[Outcome]) -> str:
            return f"{figure}, {max(outcome.megabytes for outcome in outcomes):.0f} MB"

        work = f"{len(self.instances)}, {self.seconds:g} s each"
        start = Line(match.name, work, beside=match.peer, target=f"{match.target:.0%} of the points")
        if f"{match.peer}-{match.threads}" not in self.outcomes:
            yield start._replace(verdict=MISSING)
            return
        ours, theirs = (self.column(f"{solver}-{match.threads}") for solver in (QUANDARY, match.peer))
        won, lost = share(ours, theirs), share(theirs, ours)
        start = start._replace(verdict=verdict(won >= match.target))
        yield start._replace(ours=summary(f"{won:.1%}", ours), theirs=summary(f"{lost:.1%}", theirs))
        if match.counts_proofs:
            mine, other = (sum(outcome.is_proved for outcome in side) for side in (ours, theirs))
            start = start._replace(target="as many", verdict=verdict(mine >= other))
            yield start._replace(ours=f"{mine} proved", theirs=f"{other} proved")

    def lines(self, matches: Sequence[Match]) -> Iterator[Line]:
        for match in matches:
            yield from self.match_lines(match)
        verdicts, faults = list(self.checks.values()), len(list(self.faults()))
        said = f"{verdicts.count(True)} confirmed, {verdicts.count(None)} not checked, {faults} faults"
        start = Line("challenge", f"{len(verdicts)} solutions", said, "MiniZinc, peers", target="no fault")
        yield start._replace(verdict=FAILED if faults else MET)

    def details(self, matches: Sequence[Match]) -> str:
        """Each outcome, and our share of each point."""
        columns = {name: list(map(str, self.column(name))) for name in self.outcomes}
        for match in matches:
            if (peer := f"{match.peer}-{match.threads}") in self.outcomes:
                won = map(points, self.column(f"{QUANDARY}-{match.threads}"), self.column(peer))
                columns[f"from {peer}"] = ["" if point is None else f"{point:.2f}" for point in won]
        unchecked = {instance for (_, instance), is_right in self.checks.items() if is_right is None}
        names = [name + " (not checked)" * (name in unchecked) for name, _ in self.instances]
        return report.markdown(("challenge", *columns), list(zip(names, *columns.values())))
