"""Quandary as a solver for CPMpy. Importing this module makes `model.solve(solver="quandary")` work."""

import operator
import time
from collections.abc import Callable, Iterable
from typing import Any

from cpmpy.exceptions import NotSupportedError
from cpmpy.expressions.core import BoolVal, Expression
from cpmpy.expressions.utils import is_any_list, is_boolexpr
from cpmpy.expressions.variables import NegBoolView, _NumVarImpl
from cpmpy.solvers.solver_interface import ExitStatus, SolverInterface, SolverStatus
from cpmpy.solvers.utils import SolverLookup
from cpmpy.transformations.decompose_global import decompose_in_tree, decompose_objective
from cpmpy.transformations.get_variables import get_variables
from cpmpy.transformations.negation import push_down_negation, push_down_negation_objective
from cpmpy.transformations.normalize import toplevel_list
from cpmpy.transformations.safening import no_partial_functions, safen_objective

import quandary as q


def _truth(value: Any) -> Any:
    return value if isinstance(value, q.Constraint) else q.all_of([]) if value else q.any_of([])


def _schedule(starts: Any, durations: Any, ends: Any, rule: Callable[[list[q.Interval]], q.Constraint]) -> q.Constraint:
    tasks = [q.Interval(start, duration) for start, duration in zip(starts, durations)]
    timing = [*(q.sum([own]) >= 0 for own in durations), *(task.end == end for task, end in zip(tasks, ends))]
    return q.all_of([*timing, rule(tasks)])


def _cumulative(starts: Any, durations: Any, *rest: Any) -> q.Constraint:
    *ends, demands, capacity = rest
    rule = _schedule(starts, durations, ends[0] if ends else [], lambda tasks: q.cumulative(tasks, demands, capacity))
    return q.all_of([rule, *(q.sum([own]) >= 0 for own in [*demands, capacity])])


def _comparison(compare: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda left, right: compare(left if isinstance(left, q.Expr) else q.sum([left]), right)


_OPERATORS: dict[str, Callable[..., Any]] = {
    **{
        sign: _comparison(getattr(operator, name))
        for sign, name in zip("== != < <= > >=".split(), "eq ne lt le gt ge".split())
    },
    "and": lambda *parts: q.all_of(map(_truth, parts)),
    "or": lambda *parts: q.any_of(map(_truth, parts)),
    "->": lambda condition, result: _truth(condition).implies(_truth(result)),
    "not": lambda part: ~_truth(part),
    "sum": lambda *terms: q.sum(terms),
    "wsum": lambda weights, terms: q.sum(map(operator.mul, weights, terms)),
    "sub": operator.sub,
    "-": operator.neg,
}
#: Even at the top level, a decomposition may put these under a condition.
_PARTIAL = frozenset({"div", "mod", "element"})
#: CPMpy's global constraints and functions that the engine has. It decomposes the others.
_GLOBALS: dict[str, Any] = {
    "alldifferent": lambda *values: q.all_different(values),
    "alldifferent_except_n": q.all_different,
    "table": q.table,
    "negative_table": q.forbidden,
    "regular": q.regular,
    "indomain": q.member,
    "xor": lambda *parts: q.odd(map(_truth, parts)),
    "circuit": lambda *successors: q.circuit(successors),
    "inverse": q.inverse,
    "lex_less": q.lex_less,
    "lex_lesseq": q.lex_at_most,
    "no_overlap": lambda starts, durations, ends=(): _schedule(starts, durations, ends, q.disjunctive),
    "cumulative": _cumulative,
    "min": lambda *values: q.minimum(values),
    "max": lambda *values: q.maximum(values),
    "abs": abs,
    "mul": operator.mul,
    "div": q.quotient,
    "mod": q.remainder,
    "element": q.element,
    "count": q.count,
    "nvalue": lambda *values: q.nvalue(values),
}


class CPM_quandary(SolverInterface):  # type: ignore[misc]
    """CPMpy's interface to a `quandary.Model`. It is incremental, and gives cores. Keywords go to the search."""

    supported_global_constraints = frozenset(_GLOBALS)
    supported_reified_global_constraints = frozenset({"indomain", "xor", "table", "negative_table"})

    @staticmethod
    def supported() -> bool:
        """It is, since this module is a part of it."""
        return True

    @classmethod
    def version(cls) -> str:
        """Quandary's version."""
        return q.__version__

    def __init__(self, cpm_model: Any = None, subsolver: None = None) -> None:
        self._model, self._has_objective = q.Model(), False
        self._assumed: list[tuple[Any, q.Constraint]] | None = None
        super().__init__(name="quandary", cpm_model=cpm_model, subsolver=subsolver)

    @property
    def native_model(self) -> q.Model:
        """The model that the constraints go to."""
        return self._model

    def solver_var(self, cpm_var: Any) -> Any:
        """Quandary's variable for one of CPMpy's."""
        if isinstance(cpm_var, NegBoolView):
            return ~self.solver_var(cpm_var._bv)
        if not isinstance(cpm_var, _NumVarImpl):
            return int(cpm_var)
        if (name := cpm_var.name) not in self._varmap:
            own = self._model.bool(name) if cpm_var.is_bool() else self._model.var(cpm_var.lb, cpm_var.ub, name)
            self._varmap[name] = own
        return self._varmap[name]

    def _translated(self, expression: Any) -> Any:
        if is_any_list(expression):
            return [self._translated(part) for part in expression]
        if isinstance(expression, _NumVarImpl):
            return self.solver_var(expression)
        if isinstance(expression, BoolVal):
            return int(expression.args[0])
        if not isinstance(expression, Expression):
            return expression.item() if hasattr(expression, "item") else expression
        if (build := _OPERATORS.get(expression.name) or _GLOBALS.get(expression.name)) is None:
            raise NotSupportedError(f"Quandary has no {expression.name}")
        if expression.name == "regular":
            return build(self._translated(expression.args[0]), *expression.args[1:])
        return build(*map(self._translated, expression.args))

    def transform(self, cpm_expr: Any) -> Any:
        """The constraints, with only the globals that the engine has. They may stay nested."""
        constraints = push_down_negation(no_partial_functions(toplevel_list(cpm_expr), safen_toplevel=_PARTIAL))
        supported = self.supported_global_constraints, self.supported_reified_global_constraints
        return decompose_in_tree(constraints, *supported, csemap=self._csemap)

    def add(self, cpm_expr: Any) -> "CPM_quandary":
        """Posts constraints."""
        get_variables(cpm_expr, collect=self.user_vars)
        self._model.add(_truth(self._translated(constraint)) for constraint in self.transform(cpm_expr))
        return self

    __add__ = add

    def objective(self, expr: Any, minimize: bool = True) -> None:
        """Sets what is minimised or maximised."""
        get_variables(expr, collect=self.user_vars)
        expr, safety = safen_objective(expr)
        supported = self.supported_global_constraints, self.supported_reified_global_constraints
        expr, definitions = decompose_objective(push_down_negation_objective(expr), *supported, csemap=self._csemap)
        users = set(self.user_vars)
        self.add([*safety, *definitions]).user_vars = users
        (self._model.minimise if minimize else self._model.maximise)(self._translated(expr))
        self._has_objective = True

    def has_objective(self) -> bool:
        """Whether one is set."""
        return self._has_objective

    def _start(self, time_limit: float | None) -> float:
        if time_limit is not None and time_limit <= 0:
            raise ValueError("the time limit must be above 0")
        self.solver_vars(list(self.user_vars))
        self.cpm_status, self._assumed = SolverStatus(self.name), None
        self._take(None)
        return time.perf_counter()

    def _take(self, solution: q.Solution | None) -> None:
        self.objective_value_ = solution and solution.objective
        for variable in self.user_vars:
            value = None if solution is None else solution[self._varmap[variable.name]]
            variable._value = bool(value) if value is not None and is_boolexpr(variable) else value

    def _end(self, status: ExitStatus, started: float) -> None:
        self.cpm_status.exitstatus, self.cpm_status.solve_time = status, time.perf_counter() - started

    def solve(
        self,
        time_limit: float | None = None,
        assumptions: Iterable[Any] | None = None,
        display: Any = None,
        **search: Any,
    ) -> bool:
        """Looks for a solution or the best one, in which the Boolean variables in `assumptions` hold."""
        assumed = [(own, _truth(self.solver_var(own))) for own in ([] if assumptions is None else assumptions)]
        get_variables([own for own, _ in assumed], collect=self.user_vars)
        started = self._start(time_limit)
        try:
            solution = self._model.solve(
                None if assumptions is None else [own for _, own in assumed], timeout=time_limit, **search
            )
            status = ExitStatus.OPTIMAL if self._has_objective else ExitStatus.FEASIBLE
            if solution is None:
                status, self._assumed = ExitStatus.UNSATISFIABLE, assumed
        except q.Stopped as stop:
            solution, status = stop.best, ExitStatus.FEASIBLE if stop.best else ExitStatus.UNKNOWN
        self._take(solution)
        if solution is not None:
            self.print_display(display)
        self._end(status, started)
        return solution is not None

    def solveAll(
        self,
        display: Any = None,
        time_limit: float | None = None,
        solution_limit: int | None = None,
        call_from_model: bool = False,
        **search: Any,
    ) -> int:
        """Goes through the solutions, and returns how many it met."""
        if self._has_objective:
            raise NotSupportedError("Quandary does not list all optimal solutions")
        started, found = self._start(time_limit), 0
        over = [self._varmap[variable.name] for variable in self.user_vars]
        try:
            for found, solution in enumerate(self._model.solutions(over=over, timeout=time_limit, **search), 1):
                self._take(solution)
                self.print_display(display)
                if found == solution_limit or time_limit is not None and time.perf_counter() - started > time_limit:
                    status = ExitStatus.FEASIBLE
                    break
            else:
                status = ExitStatus.OPTIMAL if found else ExitStatus.UNSATISFIABLE
        except q.Stopped:
            status = ExitStatus.FEASIBLE if found else ExitStatus.UNKNOWN
        self._end(status, started)
        return found

    def get_core(self) -> list[Any]:
        """After a `solve` that found no solution: some of its assumptions that cannot hold together."""
        if self._assumed is None:
            raise RuntimeError("get_core follows a solve that proved there is no solution")
        core = {id(own) for own in self._model.core([own for _, own in self._assumed], minimal=False) or []}
        return [variable for variable, own in self._assumed if id(own) in core]


# CPMpy has no registry, so its list of solvers is wrapped.
_others = SolverLookup.base_solvers
SolverLookup.base_solvers = classmethod(lambda _: [*_others(), ("quandary", CPM_quandary)])
