"""Models, and their solutions."""

from __future__ import annotations

import builtins
import contextlib
import operator
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from types import CodeType
from typing import Any, SupportsIndex, overload

from . import _native
from .errors import ModelError, Stopped
from .expressions import Bool, Constraint, Expr, Number, Sum, Term, Var, number, statement
from .lowering import Literal, Lowering, View
from .settings import Search, only

_HEURISTICS = "seed preset var_order value_order propagation restarts learning"
_LIMITS = "timeout max_decisions"
_LARGEST_BATCH = 1024


@dataclass(frozen=True)
class _Question:
    assumed: list[Literal]
    objective: tuple[View, bool] | None
    distinguishing: list[View] | None
    search: Search


class Solution:
    """A value for each variable. `solution[x]` takes a variable, a linear expression, or lists and dicts of them."""

    __slots__ = ("_objective", "_values", "_variables")

    def __init__(self, values: list[int], variables: list[Term], objective: View | None) -> None:
        self._values, self._variables, self._objective = values, variables, objective

    @overload
    def __getitem__(self, item: Number) -> int: ...
    @overload
    def __getitem__(self, item: Mapping[Any, Any]) -> dict[Any, Any]: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, item: Iterable[Any]) -> list[Any]: ...
    def __getitem__(self, item: Any) -> Any:
        values, variables = self._values, self._variables
        if isinstance(item, Var):
            if item._number >= len(variables) or variables[item._number] is not item:
                raise KeyError(f"{item!r} was no variable of the model when it was solved")
            return values[item._number - 1]
        if type(item) is list:
            # This is the usual case, so it saves a call for each variable.
            known = len(variables)
            return [
                values[at - 1]
                if type(own) is Var and (at := own._number) < known and variables[at] is own
                else self[own]
                for own in item
            ]
        if isinstance(item, Sum):
            return sum(factor * self[term] for factor, term in item.leaves())
        if isinstance(item, Expr | str):
            raise TypeError(f"a solution has values for variables and their sums, and {item!r} is neither")
        if isinstance(item, Mapping):
            return {key: self[value] for key, value in item.items()}
        return [self[part] for part in item] if isinstance(item, Iterable) else operator.index(item)

    @property
    def objective(self) -> int | None:
        """The value of the model's objective, if it has one."""
        if self._objective is None:
            return None
        variable, factor, shift = self._objective
        return shift + factor * self[self._variables[variable]]

    def __repr__(self) -> str:
        own = (each for each in self._variables if isinstance(each, Var) and each.name != _HELPER)
        return f"Solution({', '.join(f'{each!r}={self[each]}' for each in own)})"


_HELPER = "a helper"


class Model:
    """Variables and constraints. It can be asked, added to and asked again.

    The calls that search take the keywords of `Search`, and raise `Stopped` at a limit.
    """

    def __init__(self) -> None:
        self._native = _native.Model()
        #: By the engine's numbers, which start with the constant 0.
        self._variables: list[Term] = [0]
        self._bounds = [(0, 0)]
        #: Where each of the engine's constraints was added, and the one that is being added.
        self._places: list[tuple[CodeType, int] | None] = []
        self._place: tuple[CodeType, int] | None = None
        self._objective: tuple[View, builtins.bool] | None = None
        self._assumptions: dict[int, tuple[Constraint, Literal]] = {}

    def var(self, low: int | Iterable[SupportsIndex], high: int | None = None, name: str | None = None) -> Var:
        """A variable from `low` to `high`, both included; or with one argument, over a range or a list of values."""
        return self._variable(Var, _ranges(low, high), name)

    def vars(
        self, count: int, low: int | Iterable[SupportsIndex], high: int | None = None, name: str | None = None
    ) -> list[Var]:
        """So many variables, each as from `var`."""
        ranges = _ranges(low, high)
        return [self._variable(Var, ranges, name and f"{name}[{at}]") for at in range(count)]

    def bool(self, name: str | None = None) -> Bool:
        """A variable that is 0 or 1, and can be used as a constraint."""
        variable = self._variable(Bool, [(0, 1)], name)
        assert isinstance(variable, Bool)
        return variable

    def bools(self, count: int, name: str | None = None) -> list[Bool]:
        """So many variables, each as from `bool`."""
        return [self.bool(name and f"{name}[{at}]") for at in range(count)]

    def add(self, *constraints: Constraint | Iterable[Constraint], label: str | None = None) -> None:
        """Requires constraints, or lists of them. `clash` names them by their `label`."""
        caller = sys._getframe(1)
        self._place, lowering = (caller.f_code, caller.f_lineno), Lowering(self, label, True)
        try:
            for own in constraints:
                if isinstance(own, Constraint):
                    lowering.post(own)
                else:
                    for part in [*map(statement, own if isinstance(own, Iterable) else [own])]:
                        lowering.post(part)
        except OverflowError:
            raise ModelError("a constraint's numbers must fit in 64 bits") from None

    def minimise(self, objective: Number) -> None:
        """Makes `solve` give a solution in which this is least. It replaces any earlier objective."""
        self._objective = Lowering(self, None, False).view(number(objective)), False

    def maximise(self, objective: Number) -> None:
        """Makes `solve` give a solution in which this is greatest. It replaces any earlier objective."""
        self._objective = Lowering(self, None, False).view(number(objective)), True

    minimize, maximize = minimise, maximise

    @contextlib.contextmanager
    def scope(self) -> Iterator[None]:
        """A `with` block, at whose end the variables, constraints and objective from within it are taken back."""
        with self._asking():
            self._native.push()
        variables, constraints = len(self._variables), len(self._places)
        objective, assumptions = self._objective, dict(self._assumptions)
        try:
            yield
        finally:
            self._native.pop(variables - 1)
            for variable in self._variables[variables:]:
                assert isinstance(variable, Var)
                variable._model = None
            del self._variables[variables:], self._bounds[variables:], self._places[constraints:]
            self._objective, self._assumptions = objective, assumptions

    def solve(self, assume: Iterable[Constraint] | None = None, **search: Any) -> Solution | None:
        """A solution, the best if there is an objective, or `None` if there is none.

        `assume` has constraints for this call alone. With it, and with no objective or heuristic, the solver builds
        on what it learned in earlier calls. More than one thread may give another solution each time.
        """
        if assume is not None and self._objective is None and search.keys() <= set(_LIMITS.split()):
            assumed = self._literals(assume)
            with self._asking():
                values, _ = self._native.solve_assuming(assumed, Search(**search), False)
        else:
            own = only(f"{_LIMITS} threads {_HEURISTICS}", {"threads": 1} | search, "solve")
            question = _Question(self._literals(assume or ()), self._objective, None, own)
            with self._asking():
                values = self._native.best(question)
        return None if values is None else self._solution(values, list(self._variables))

    def solutions(
        self, assume: Iterable[Constraint] = (), over: Iterable[Var] | None = None, **search: Any
    ) -> Iterator[Solution]:
        """Each solution, found as it is wanted. With an objective, each is better than the last.

        With `over`, two are the same unless one of those variables differs. A `timeout` counts only the search.
        """
        question = self._question(assume, over, only(f"timeout {_HEURISTICS}", search, "solutions"))
        with self._asking():
            source = self._native.solutions(question)
        return self._drain(source, question, list(self._variables))

    def count(
        self,
        assume: Iterable[Constraint] = (),
        over: Iterable[Var] | None = None,
        at_most: int | None = None,
        **search: Any,
    ) -> int:
        """The number of solutions or, if that is less, `at_most`. An objective plays no part."""
        question = replace(self._question(assume, over, Search(**search)), objective=None)
        with self._asking():
            return self._native.count(question, 2**64 - 1 if at_most is None else at_most)

    def core(
        self, assume: Iterable[Constraint], minimal: builtins.bool = True, **limits: Any
    ) -> list[Constraint] | None:
        """Some of the assumptions that cannot hold together, or `None` if all can. If `minimal`, each is needed."""
        given = list(assume)
        assumed = self._literals(given)
        with self._asking():
            values, positions = self._native.solve_assuming(assumed, only(_LIMITS, limits, "core"), minimal)
        return [given[at] for at in sorted(set(positions))] if values is None else None

    def clash(self, **limits: Any) -> list[str] | None:
        """The labels of constraints that cannot hold together, each one needed; or `None` if there is a solution."""
        with self._asking():
            return self._native.clash(only(_LIMITS, limits, "clash"))

    def _variable(self, kind: type[Var], ranges: list[tuple[int, int]], name: str | None) -> Var:
        if not -(2**63) <= ranges[0][0] <= ranges[-1][1] < 2**63:
            raise ModelError(
                f"{name or 'a variable'} would range from {ranges[0][0]} to {ranges[-1][1]}, beyond 64 bits"
            )
        variable = kind(self, self._native.var(ranges), name)
        self._variables.append(variable)
        self._bounds.append((ranges[0][0], ranges[-1][1]))
        return variable

    def _helper(self, low: int, high: int) -> Var:
        return self._variable(Var, [(low, high)], _HELPER)

    def _literals(self, assume: Iterable[Constraint]) -> list[Literal]:
        """An assumption that needs a helper gets one only once."""
        literals, lowering = [], Lowering(self, None, False)
        for constraint in map(statement, assume):
            before, known = len(self._variables), self._assumptions.get(id(constraint))
            literals.append(known[1] if known else lowering.literal(constraint))
            if len(self._variables) > before:
                self._assumptions[id(constraint)] = constraint, literals[-1]
        return literals

    def _question(self, assume: Iterable[Constraint], over: Iterable[Var] | None, search: Search) -> _Question:
        lowering = Lowering(self, None, False)
        views = None if over is None else [lowering.view(number(variable)) for variable in over]
        return _Question(self._literals(assume), self._objective, views, search)

    def _solution(self, values: list[int], variables: list[Term]) -> Solution:
        return Solution(values, variables, self._objective and self._objective[0])

    def _drain(self, source: _native.Solutions, question: _Question, variables: list[Term]) -> Iterator[Solution]:
        timeout, most, objective = question.search.timeout, 1, question.objective and question.objective[0]
        while True:
            started = time.perf_counter()
            if not (batch := source.next_batch(most, timeout)):
                return
            if timeout is not None:
                timeout -= time.perf_counter() - started
            most = 1 if objective else min(16 * most, _LARGEST_BATCH)
            yield from (Solution(values, variables, objective) for values in batch)

    @contextlib.contextmanager
    def _asking(self) -> Iterator[None]:
        """Gives the engine's errors what only this side knows."""
        try:
            yield
        except Stopped as stop:
            stop.best = None if stop.best is None else self._solution(stop.best, list(self._variables))
            raise
        except ModelError as error:
            place = dict(enumerate(self._places)).get(-1 if error.constraint is None else error.constraint)
            where = f"{place[0].co_filename}:{place[1]}: " if place else ""
            raise ModelError(f"{where}{error}", error.constraint) from None


def _ranges(low: int | Iterable[SupportsIndex], high: int | None) -> list[tuple[int, int]]:
    if high is not None and not isinstance(low, Iterable):
        ranges = [(operator.index(low), operator.index(high))]
    elif high is not None or not isinstance(low, Iterable):
        raise TypeError("a variable takes its least and its greatest value, or else one range or list; a name is name=")
    elif isinstance(low, range) and low.step == 1:
        ranges = [(low.start, low.stop - 1)]
    else:
        ranges = [(value, value) for value in sorted(map(operator.index, low))]
    if not ranges or ranges[0][0] > ranges[0][1]:
        raise ValueError(
            f"a variable needs at least one value, and {low!r}{'' if high is None else f' to {high}'} has none"
        )
    return ranges
