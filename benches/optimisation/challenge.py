"""The MiniZinc Challenge's instances, and one solver's run on one of them."""

import json
import re
import signal
import subprocess
import time
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from process import watch_briefly
from row import BenchError
from workloads.flatten import GECODE_CONFIGURATION
from workloads.minizinc import COMPLETE, FOUND, UNSATISFIABLE, split_solutions

#: The seconds that MiniZinc gets to flatten a model, or to check a solution.
PATIENCE = 120
SHOW_OBJECTIVE = ("--output-mode", "dzn", "--output-objective")


class Instance(NamedTuple):
    name: str
    files: tuple[Path, ...]


class Entrant(NamedTuple):
    """A solver with its flags. Entrants of one `solver` share their flattened files."""

    name: str
    solver: str
    configuration: Path
    flags: tuple[str, ...]
    threads: int = 1

    def program(self) -> str:
        return str(self.configuration.parent / json.loads(self.configuration.read_text())["executable"])


@dataclass
class Outcome:
    #: `minimize`, `maximize` or `satisfy`; empty if the model could not be flattened.
    goal: str = ""
    is_solved: bool = False
    is_proved: bool = False
    objective: int | None = None
    seconds: float = 0
    megabytes: float = 0
    #: The last solution, as data for the model.
    solution: str = ""

    def __str__(self) -> str:
        found = "-" if not self.is_solved else "solved" if self.objective is None else str(self.objective)
        proof = f"{found if self.is_solved else 'none'} in {self.seconds:.2f} s"
        return "not flattened" if not self.goal else proof if self.is_proved else found


def instances(checkout: Path, years: Iterable[int]) -> list[Instance]:
    """The first data file of each model. Where a problem has no data files, each model is an instance."""
    found = []
    for year in years:
        if not (checkout / str(year)).is_dir():
            raise BenchError(f"--challenge: {checkout} has no year {year}")
        for folder in sorted(path for path in (checkout / str(year)).iterdir() if path.is_dir()):
            models, data = sorted(folder.glob("*.mzn")), sorted([*folder.glob("*.dzn"), *folder.glob("*.json")])
            found.append(Instance(f"{year}-{folder.name}", (*models[:1], *data[:1])))
    return found


def minizinc(*arguments: str | Path, text: str = "") -> str | None:
    """What MiniZinc prints, unless it fails or takes too long."""
    try:
        done = subprocess.run(
            ["minizinc", *arguments], input=text, capture_output=True, text=True, timeout=PATIENCE, check=False
        )
    except subprocess.TimeoutExpired:
        return None
    if done.returncode == -signal.SIGINT:
        raise KeyboardInterrupt
    return done.stdout if done.returncode == 0 else None


def flattened(work: Path, instance: Instance, entrant: Entrant) -> Path | None:
    file = work / entrant.solver / f"{instance.name}.fzn"
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        partial = file.with_suffix(".part.fzn")
        outputs = ("--fzn", partial, "--ozn", file.with_suffix(".ozn"), *SHOW_OBJECTIVE)
        if minizinc("--compile", "--solver", entrant.configuration, *outputs, *instance.files) is None:
            partial.write_text("")
        partial.replace(file)
    return file if file.stat().st_size else None


def attempt(file: Path, entrant: Entrant, seconds: float) -> Outcome:
    """Each solver prints its solutions as it finds them, and is killed when its time is up."""
    goals: Sequence[str] = re.findall(r"\b(minimize|maximize|satisfy)\b[^;]*;\s*$", file.read_text()[-500:])
    output, every = file.with_suffix(f".{entrant.threads}.out"), ["-a"] * (goals[-1] != "satisfy")
    start = time.perf_counter()
    megabytes = watch_briefly([entrant.program(), *entrant.flags, *every, str(file)], output, seconds)
    outcome = Outcome(goals[-1], seconds=min(time.perf_counter() - start, seconds), megabytes=megabytes)
    solutions, end = split_solutions(output.read_text(errors="replace"))
    output.unlink()
    outcome.is_solved = bool(solutions)
    outcome.is_proved = end in (COMPLETE, UNSATISFIABLE) or outcome.is_solved and not every
    if solutions:
        shown = minizinc("--ozn-file", file.with_suffix(".ozn"), text=solutions[-1] + FOUND) or ""
        objective = re.search(r"(?m)^_objective = (-?\d+);", shown)
        if every and not objective:
            raise BenchError(f"{entrant.name} printed a solution of {file.stem} that MiniZinc cannot read")
        outcome.objective = int(objective[1]) if objective else None
        outcome.solution = re.sub(r"(?m)^_objective = .*", "", shown.partition(FOUND)[0])
    return outcome


def outcomes_folder(work: Path, entrant: Entrant, seconds: float) -> Path:
    return work / "outcomes" / f"{entrant.name}-{seconds:g}s"


def outcome_of(work: Path, instance: Instance, entrant: Entrant, seconds: float) -> Outcome:
    """Runs an entrant, unless the folder holds its outcome."""
    saved = outcomes_folder(work, entrant, seconds) / f"{instance.name}.json"
    if not saved.exists():
        file = flattened(work, instance, entrant)
        saved.parent.mkdir(parents=True, exist_ok=True)
        saved.write_text(json.dumps(asdict(attempt(file, entrant, seconds) if file else Outcome())))
    return Outcome(**json.loads(saved.read_text()))


def is_confirmed(work: Path, instance: Instance, outcome: Outcome) -> bool | None:
    """Whether MiniZinc's own definitions accept a solution and its objective, unless they cannot tell in time."""
    data = work / f"{instance.name}.dzn"
    data.write_text(outcome.solution)
    flags = ("--solver", GECODE_CONFIGURATION, "-G", "std", "--time-limit", "20000", *SHOW_OBJECTIVE)
    said = minizinc(*flags, "--allow-multiple-assignments", *instance.files, data) or ""
    data.unlink()
    if UNSATISFIABLE in said:
        return False
    if FOUND not in said or outcome.objective is None:
        return FOUND in said or None
    # What was not output is chosen anew, and so the objective may come out better.
    objective = int(re.findall(r"(?m)^_objective = (-?\d+);", said)[-1])
    if objective == outcome.objective:
        return True
    return False if COMPLETE in said and (objective > outcome.objective) == (outcome.goal == "minimize") else None
