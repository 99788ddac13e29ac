"""Models, and their solutions."""

from __future__ import annotations

import builtins
import contextlib
import operator
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from types import CodeType
from typing import Any, NoReturn, SupportsIndex, overload

from . import _native
from .errors import ModelError, Stopped
from .expressions import Bool, Constraint, Expr, Number, Sum, Term, Var, listed, number, statements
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
            return _native.flatten([(1, item)], self, self.__getitem__)[1]
        if isinstance(item, Expr | str):
            raise TypeError(f"a solution has values for variables and their sums, and {item!r} is neither")
        if isinstance(item, Mapping):
            return {key: self[value] for key, value in item.items()}
        if hasattr(item, "columns"):
            return item.map(self.__getitem__)
        return [self[part] for part in item] if isinstance(item, Iterable) else operator.index(item)

    def __iter__(self) -> NoReturn:
        raise TypeError("a solution is no list; ask it for variables, as in solution[xs]")

    def __reduce__(self) -> NoReturn:
        raise TypeError("a solution is tied to its model, and cannot be pickled; send values, as in solution[xs]")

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

    The calls that search take the keywords of `Search`, and raise `Stopped` at a limit. A call that raises changes
    nothing. Threads that share a model take turns.
    """

    def __init__(self) -> None:
        self._native = _native.Model()
        self._lock = threading.RLock()
        #: By the engine's numbers, which start with the constant 0.
        self._variables: list[Term] = [0]
        self._bounds = [(0, 0)]
        #: The code and instruction that added each of the engine's constraints, and the one that is being added.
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
        # A generator may make variables, which are the caller's to keep.
        given: Sequence[Any] = constraints
        if len(given) != 1 or not isinstance(given[0], Constraint):
            given = [part for own in constraints for part in _statements(own)]
        with self._lock:
            self._place, variables, places = (caller.f_code, caller.f_lasti), len(self._variables), len(self._places)
            lowering = Lowering(self, label, True)
            try:
                for own in given:
                    lowering.post(own)
            except BaseException as error:
                self._fail(error, variables, places)

    def minimise(self, objective: Number) -> None:
        """Makes `solve` give a solution in which this is least. It replaces any earlier objective."""
        with self._editing() as lowering:
            self._objective = lowering.view(number(objective)), False

    def maximise(self, objective: Number) -> None:
        """Makes `solve` give a solution in which this is greatest. It replaces any earlier objective."""
        with self._editing() as lowering:
            self._objective = lowering.view(number(objective)), True

    minimize, maximize = minimise, maximise

    @contextlib.contextmanager
    def scope(self) -> Iterator[None]:
        """A `with` block, at whose end the variables, constraints and objective from within it are taken back."""
        with self._lock:
            with self._asking():
                self._native.push()
            variables, constraints, objective = len(self._variables), len(self._places), self._objective
            try:
                yield
            finally:
                self._native.pop(variables - 1, constraints)
                self._forget(variables, constraints)
                self._objective = objective

    def solve(self, assume: Iterable[Constraint] | None = None, **search: Any) -> Solution | None:
        """A solution, the best if there is an objective, or `None` if there is none.

        `assume` has constraints for this call alone. With it, and with no objective or heuristic, the solver builds
        on what it learned in earlier calls. More than one thread may give another solution each time.
        """
        if assume is not None and self._objective is None and search.keys() <= set(_LIMITS.split()):
            assumed = self._literals(assume)
            with self._asking():
                values, _ = self._native.solve_assuming(assumed, Search(**search), False)
                variables = list(self._variables)
        else:
            own = only(f"{_LIMITS} threads {_HEURISTICS}", {"threads": 1} | search, "solve")
            question = _Question(self._literals(() if assume is None else assume), self._objective, None, own)
            with self._asking():
                values, variables = self._native.best(question), list(self._variables)
        return None if values is None else self._solution(values, variables)

    def solutions(
        self, assume: Iterable[Constraint] = (), over: Iterable[Var] | None = None, **search: Any
    ) -> Iterator[Solution]:
        """Each solution, found as it is wanted. With an objective, each is better than the last.

        With `over`, two are the same unless one of those variables differs. A `timeout` counts only the search.
        """
        question = self._question(assume, over, only(f"timeout {_HEURISTICS}", search, "solutions"))
        with self._asking():
            return self._drain(self._native.solutions(question), question, list(self._variables))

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
        given = list(listed(assume))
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
        with self._lock:
            variable = kind(self, self._native.var(ranges), name)
            self._variables.append(variable)
            self._bounds.append((ranges[0][0], ranges[-1][1]))
        return variable

    def _helper(self, low: int, high: int) -> Var:
        return self._variable(Var, [(low, high)], _HELPER)

    def _forget(self, variables: int, constraints: int) -> None:
        """Keeps only so many of each, as the engine has."""
        for variable in self._variables[variables:]:
            assert isinstance(variable, Var)
            variable._model = None
        del self._variables[variables:], self._bounds[variables:], self._places[constraints:]
        self._assumptions = {key: own for key, own in self._assumptions.items() if own[1][0] < variables}

    def _fail(self, error: BaseException, variables: int, constraints: int) -> NoReturn:
        """Takes back an edit that was left half done."""
        if (variables, constraints) != (len(self._variables), len(self._places)):
            self._native.truncate(variables - 1, constraints)
            self._forget(variables, constraints)
        if isinstance(error, OverflowError):
            raise ModelError("a constraint's numbers must fit in 64 bits") from None
        raise error

    @contextlib.contextmanager
    def _editing(self) -> Iterator[Lowering]:
        with self._lock:
            before = len(self._variables), len(self._places)
            try:
                yield Lowering(self, None, False)
            except BaseException as error:
                self._fail(error, *before)

    def _literals(self, assume: Iterable[Constraint]) -> list[Literal]:
        """An assumption that needs a helper gets one only once."""
        literals, given = [], _statements(assume)
        with self._editing() as lowering:
            for constraint in given:
                before, known = len(self._variables), self._assumptions.get(id(constraint))
                literals.append(known[1] if known else lowering.literal(constraint))
                if len(self._variables) > before:
                    self._assumptions[id(constraint)] = constraint, literals[-1]
        return literals

    def _question(self, assume: Iterable[Constraint], over: Iterable[Var] | None, search: Search) -> _Question:
        terms = None if over is None else [number(variable) for variable in listed(over)]
        with self._editing() as lowering:
            views = None if terms is None else [lowering.view(term) for term in terms]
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
            with self._lock:
                yield
        except Stopped as stop:
            stop.best = None if stop.best is None else self._solution(stop.best, list(self._variables))
            raise
        except ModelError as error:
            place = dict(enumerate(self._places)).get(-1 if error.constraint is None else error.constraint)
            where = f"{place[0].co_filename}:{_line(*place)}: " if place else ""
            raise ModelError(f"{where}{error}", error.constraint) from None


def _line(code: CodeType, instruction: int) -> int | None:
    return next(line for start, end, line in code.co_lines() if start <= instruction < end)


def _statements(given: Constraint | Iterable[Constraint]) -> list[Constraint]:
    return statements(given if isinstance(given, Iterable) else [given])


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
