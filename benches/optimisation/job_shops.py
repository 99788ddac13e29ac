"""Job shops as workloads: public ones from a folder, and a random one."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

from row import Answer, BenchError, Case, Setup, Work, Workload, existing

#: For each job, the machine and the duration of each step.
Jobs = Sequence[Sequence[tuple[int, int]]]


def read_jobs(path: Path) -> Jobs:
    """Reads the OR-Library's form, or the data for `jobshop` in MiniZinc/minizinc-benchmarks."""
    text = re.sub("[#%].*", "", path.read_text())
    try:
        if path.suffix == ".dzn":
            named = {name.strip(): value for name, _, value in (item.partition("=") for item in text.split(";"))}
            size = [named["n_jobs"], named["n_machines"]]
            arrays = [
                re.findall(r"\d+", named[f"job_task_{name}"].partition("[")[2]) for name in ("machine", "duration")
            ]
            words = size + [word for step in zip(*arrays) for word in step]
        else:
            words = [word for line in text.splitlines() if line.strip()[:1].isdigit() for word in line.split()]
        jobs, machines, *numbers = map(int, words)
        if len(numbers) != 2 * jobs * machines:
            raise ValueError(f"expected {jobs} jobs of {machines} steps")
    except (KeyError, ValueError) as error:
        raise BenchError(f"{path} is not a job shop: {error}") from error
    steps = list(zip(numbers[::2], numbers[1::2]))
    return [steps[job * machines : (job + 1) * machines] for job in range(jobs)]


def judge(jobs: Jobs, output: Path, _program: str) -> Answer:
    """The makespan of a sound schedule. A program ends only when it has proved that to be the least."""
    starts = [[int(start) for start in re.findall(r"-?\d+", row)] for row in output.read_text().split("/")]
    if list(map(len, starts)) != list(map(len, jobs)):
        raise BenchError("expected a start for each step")
    queues = [[(start, start + duration) for start, (_, duration) in zip(*pair)] for pair in zip(starts, jobs)]
    machines = defaultdict(list)
    for job, queue in zip(jobs, queues):
        for (machine, _), times in zip(job, queue):
            machines[machine].append(times)
    for queue in (*queues, *map(sorted, machines.values())):
        if any(start < end for (_, end), (start, _) in pairwise([(0, 0), *queue])):
            raise BenchError("the schedule has steps that overlap")
    return Answer(str(max(queue[-1][1] for queue in queues)))


def work(setup: Setup, name: str, jobs: Jobs) -> Work:
    file = setup.scratch / f"{name}.txt"
    lines = (" ".join(f"{machine} {duration}" for machine, duration in job) for job in jobs)
    file.write_text("\n".join((f"{len(jobs)} {len(jobs[0])}", *lines, "")))
    return Work([Case(name, {"input": file}, partial(judge, jobs))])


@dataclass(frozen=True)
class PublicShop(Workload):
    name: str
    folder: Path | None

    def prepare(self, setup: Setup, copies: int) -> Work:
        folder = existing(self.folder, "--job-shops")
        files = [folder / name for name in (self.name, f"{self.name}.txt", f"jobshop_{self.name}.dzn")]
        file = next((file for file in files if file.is_file()), files[0])
        return work(setup, self.name, read_jobs(existing(file, "--job-shops")))


@dataclass(frozen=True)
class RandomShop(Workload):
    """Each job visits the machines in a random order, for 1 to 99 units each."""

    jobs: int
    machines: int

    def prepare(self, setup: Setup, copies: int) -> Work:
        # Only `random()` gives the same numbers in every version of Python.
        draw = random.Random(setup.seed).random
        orders = [sorted(range(self.machines), key=lambda _: draw()) for _ in range(self.jobs)]
        return work(setup, "random", [[(machine, 1 + int(99 * draw())) for machine in order] for order in orders])
