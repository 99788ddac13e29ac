"""What a row of the benchmark is made of: a workload, our command, and the rivals it is set beside."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple, TypeVar

QUANDARY, FZN_QUANDARY = "quandary", "fzn-quandary"
#: The program `benches/calls.rs`.
CALLS = "calls"
#: The names of the same programs in the build that `--beside` names.
OTHER_BUILD = {name: f"other-{name}" for name in (QUANDARY, FZN_QUANDARY)}
Item = TypeVar("Item")


class BenchError(Exception):
    """A row cannot be timed: a command failed, an answer is wrong, or an input is absent."""


@dataclass(frozen=True)
class Command:
    """One program's part in a row."""

    label: str
    #: `QUANDARY`, `FZN_QUANDARY`, or the name of another build's program or of a peer.
    program: str
    #: `{name}` stands for one of the case's values.
    args: Sequence[str] = ("{input}",)
    env: Mapping[str, str] = field(default_factory=dict)
    #: Send the input through a pipe to standard input.
    piped: bool = False
    #: It prints `seconds=S` on standard error, and that is its time.
    self_timed: bool = False
    #: What it prints on standard error is part of its answer.
    answers_on_stderr: bool = False


class Answer(NamedTuple):
    """What is kept of a verified output."""

    #: The part on which all commands must agree.
    key: str
    #: The worst score of its entries, and their mean.
    score: Sequence[float] | None = None


@dataclass(frozen=True)
class Case:
    """The work of one process."""

    name: str
    values: Mapping[str, object]
    #: Verifies the output of a program, given by name, or raises `BenchError`.
    judge: Callable[[Path, str], Answer]
    puzzles: int = 1


@dataclass(frozen=True)
class Setup:
    """What a run of the benchmark has to work with, and how thorough it is."""

    programs: Mapping[str, Sequence[str]]
    scratch: Path
    data: Path
    minizinc_models: Path | None = None
    scored_list: Path | None = None
    runs: int = 5
    seconds: float = 1.0
    seed: int = 1
    sample: int | None = None
    timeout: float = 1800.0

    def spread(self, items: Sequence[Item]) -> list[Item]:
        """The middle item of each of `sample` equal parts, or all the items."""
        size = min(self.sample or len(items), len(items))
        return [items[(2 * part + 1) * len(items) // (2 * size)] for part in range(size)]


def existing(path: Path | None, option: str = "--data") -> Path:
    if path is None or not path.exists():
        raise BenchError(f"{path or 'an input'} is missing; say where it is with {option}")
    return path.resolve()


class Work(NamedTuple):
    cases: Sequence[Case]
    #: The number of puzzles from which these may be a sample.
    whole: int = 0


class Workload:
    """The input that every command of a row is given."""

    #: Whether more copies make more work, so that the input can be sized to the machine.
    grows: ClassVar[bool] = False

    def prepare(self, setup: Setup, copies: int) -> Work:
        """Writes the inputs into the scratch directory."""
        raise NotImplementedError


@dataclass(frozen=True)
class Rival:
    """A command to compare with, and how many times as fast as it we mean to be."""

    command: Command
    target: float | None = None


@dataclass(frozen=True)
class Row:
    """One job, done by Quandary and by its rivals."""

    name: str
    workload: Workload
    ours: Command
    rivals: Sequence[Rival]
    clock: Literal["cpu", "wall"] = "cpu"
    #: How the times of the cases become one.
    summary: Literal["total", "geometric mean", "median"] = "total"
    #: The CPU seconds after which a case is stopped, and counted as having taken that long.
    limit: int | None = None
    #: How many of the whole set's cases we may leave undecided at the limit.
    may_stop: int | None = None
    #: The peak memory that our command must stay under.
    max_megabytes: float | None = None
    #: On how many of the whole set's cases both our scores must be no lower than each rival's.
    no_lower_on: int | None = None
