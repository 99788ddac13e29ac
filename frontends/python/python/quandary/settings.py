"""The keywords that every search takes."""

import numbers
from dataclasses import dataclass, fields
from typing import Any


@dataclass(frozen=True)
class Search:
    """How to search, and for how long. Give these as keywords to any call that searches.

    `timeout` is in seconds, and like `max_decisions` it is for each puzzle of a batch. `threads` is all cores by
    default, except for a model's first or best solution. `shard=(i, n)` counts only part `i`, from 0, of `n`.
    The others take the names that the command's flags do, except the local search `min-conflicts`.
    """

    timeout: float | None = None
    max_decisions: int | None = None
    threads: int | None = None
    shard: tuple[int, int] | None = None
    seed: int = 0
    preset: str | None = None
    var_order: str | None = None
    value_order: str | None = None
    propagation: str | None = None
    restarts: str | None = None
    learning: bool | None = None

    def __post_init__(self) -> None:
        for name, least in (("timeout", 0), ("max_decisions", 0), ("threads", 1), ("seed", 0)):
            if (value := getattr(self, name)) is None:
                continue
            if not isinstance(value, numbers.Real if name == "timeout" else numbers.Integral):
                raise TypeError(f"{name}: expected {'seconds' if name == 'timeout' else 'an int'}, found {value!r}")
            if not value >= least:  # type: ignore[operator]
                raise ValueError(f"{name}: expected {least} or more, found {value!r}")
        if self.shard is not None and not 0 <= self.shard[0] < self.shard[1]:
            raise ValueError(f"shard: expected (i, n) with i from 0 to n - 1, found {self.shard!r}")


NAMES = frozenset(field.name for field in fields(Search))


def only(names: str, keywords: dict[str, Any], call: str) -> Search:
    """The search of a call that obeys just these keywords."""
    if others := keywords.keys() - names.split():
        raise TypeError(f"{call} takes no keyword {min(others)!r}")
    return Search(**keywords)


def split(keywords: dict[str, Any]) -> tuple[Search, dict[str, Any]]:
    """The search that some keywords describe, and the other keywords."""
    own = {name: value for name, value in keywords.items() if name in NAMES}
    return Search(**own), {name: value for name, value in keywords.items() if name not in NAMES}
