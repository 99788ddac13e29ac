"""The rows that are ratios of times: the examples beside CP-SAT, and public MiniZinc instances beside Gecode."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import compare
from optimisation.job_shops import PublicShop, RandomShop
from results import Result
from row import QUANDARY, Answer, BenchError, Case, Command, Rival, Row, Setup, Work, Workload
from rows import all_rows, cp_sat
from workloads.flatten import call

#: Each example, with its game and that game's largest and hardest preset on squares.
PUZZLES = {
    "slitherlink": ("loopy", "10x10t0dh"),
    "hitori": ("singles", "12x12dk"),
    "bridges": ("bridges", "15x15i30e10m2d2"),
}
EXAMPLES = ("job_shop", "understaffed", *PUZZLES)
INSTANCES, LEAST_RATIO = "minizinc/instances", 0.5


@dataclass(frozen=True)
class Tatham(Workload):
    """Puzzles from a game's own generator."""

    game: str
    parameters: str
    count: int = 50

    def judge(self, count: int, output: Path, _program: str) -> Answer:
        lines = output.read_text().splitlines()
        if len(lines) != count or not all("/" in line for line in lines):
            raise BenchError(f"expected the one solution of each of {count} puzzles")
        return Answer(hashlib.sha256(repr(lines).encode()).hexdigest())

    def prepare(self, setup: Setup, copies: int) -> Work:
        generator = shutil.which(f"sgt-{self.game}", path=f"{os.environ['PATH']}:/usr/games")
        if generator is None:
            raise BenchError(f"sgt-{self.game} is needed to make the puzzles (Debian: sgt-puzzles)")
        ids = setup.spread(
            call(setup, generator, "--generate", str(self.count), f"{self.parameters}#{setup.seed}").split()
        )
        file = setup.scratch / f"{self.game}.txt"
        file.write_text("".join(f"{line}\n" for line in ids))
        return Work([Case(self.game, {"input": file}, partial(self.judge, len(ids)), len(ids))], self.count)


class Roster(Workload):
    """Twelve nurses, who may work four nights each where 56 are needed."""

    @staticmethod
    def judge(output: Path, _program: str) -> Answer:
        if output.read_text().strip() != "none":
            raise BenchError("expected that there is no roster")
        return Answer("none")

    def prepare(self, setup: Setup, copies: int) -> Work:
        return Work([Case("roster", {"input": 4}, self.judge)])


def timed_rows(job_shops: Path | None, limit: int) -> list[Row]:
    def row(name: str, workload: Workload, example: str, verb: str, rival: Rival) -> Row:
        arguments = (verb, "{input}", "--to", "line", "--threads", "1") if verb else ("{input}",)
        return Row(name, workload, Command(QUANDARY, example, arguments), [rival], limit=limit)

    shops: dict[str, Workload] = {name: PublicShop(name, job_shops) for name in ("ft10", "la21", "abz6")}
    shops["random-20x5"] = RandomShop(20, 5)
    instances = next(row for row in all_rows(avx512=False) if row.name == INSTANCES)
    return [
        *(row(f"job-shop/{name}", shop, "job_shop", "solve", cp_sat(1, "job-shop")) for name, shop in shops.items()),
        row("roster", Roster(), "understaffed", "", cp_sat(1, "roster")),
        *(row(f"puzzle/{name}", Tatham(*game), name, "check", cp_sat(5, name)) for name, game in PUZZLES.items()),
        replace(instances, rivals=[Rival(instances.rivals[0].command)], limit=min(limit, 60), may_stop=None),
    ]


def each_instance(row: Row, result: Result) -> Iterator[compare.Line]:
    """The instance with the worst ratio, and any others that miss the target."""
    rival, lines = replace(row.rivals[0], target=LEAST_RATIO), list[compare.Line]()
    for index, case in enumerate(result.cases):
        own = replace(result, timings={label: timings[index : index + 1] for label, timings in result.timings.items()})
        lines += compare.against(row, own, rival, compare.Line(row.name, case))
    worst, *others = sorted(lines, key=lambda line: line.ratio or 0)
    if worst.ratio is not None:
        yield worst._replace(work=f"the worst: {worst.work}")
        yield from (line for line in others if line.verdict == compare.MISSED)
