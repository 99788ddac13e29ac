"""Turns trees of expressions into the engine's flat constraints, with a helper variable for each inner node."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._native import flatten
from .expressions import (
    AT_LEAST,
    AT_MOST,
    IS,
    IS_NOT,
    Comparison,
    Constraint,
    Expr,
    Function,
    Global,
    Junction,
    Not,
    Sum,
    Term,
    Var,
)

if TYPE_CHECKING:
    from .model import Model

#: A variable's number with a factor and a shift. Number 0 is the constant 0.
View = tuple[int, int, int]
#: A variable's number with a relation and a value.
Literal = tuple[int, int, int]
TRUE, FALSE = (0, IS, 0), (0, IS_NOT, 0)


def opposite(literal: Literal) -> Literal:
    """The literal that holds when this one does not."""
    variable, relation, value = literal
    return variable, relation ^ 1, value + (0, 0, 1, -1)[relation]


class Lowering:
    """Posts to one model, under one label. Each helper is a function of other variables, and so adds no solution."""

    __slots__ = ("is_required", "label", "model", "results")

    def __init__(self, model: Model, label: str | None, is_required: bool) -> None:
        self.model, self.label = model, label
        #: Whether the constraint must hold, so that where it is not defined there is simply no solution.
        self.is_required = is_required
        #: Each function that has been lowered, by its identity, as it may be a part of many others.
        self.results: dict[int, tuple[Function, Expr]] = {}

    def post(self, constraint: Constraint, truth: Literal | None = None) -> None:
        """Posts that the constraint holds, or that it does so exactly when `truth` does."""
        model = self.model
        if type(constraint) is Comparison:
            terms, constant = flatten([(1, constraint.left), (-1, constraint.right)], model, self.leaf)
            model._native.linear(terms, constraint.relation, constraint.shift - constant, truth, self.label)
        elif type(constraint) is Junction and constraint.name == "all_of" and truth is None:
            for part in constraint.leaves():
                self.post(part)
            return
        elif type(constraint) is Global:
            views = [[self.view(term) for term in terms] for terms in constraint.lists]
            literals = [self.literal(part) for part in constraint.statements]
            if isinstance(constraint.name, str):
                model._native.named(constraint.name, (views, literals, constraint.constants), truth, self.label)
            else:
                model._native.predicate(views[0], constraint.name, truth, self.label)
        else:
            name, parts = (
                (constraint.name, constraint.leaves()) if type(constraint) is Junction else ("any_of", [constraint])
            )
            model._native.named(name, ([], [self.literal(part) for part in parts], []), truth, self.label)
        model._places.append(model._place)

    def literal(self, constraint: Constraint) -> Literal:
        """A statement about one variable that is equivalent to the constraint."""
        if isinstance(constraint, Var):
            return self.number(constraint), IS_NOT, 0
        if type(constraint) is Not:
            return opposite(self.literal(constraint.inner))
        if type(constraint) is Comparison and isinstance(constraint.left, Var) and type(constraint.right) is int:
            return self.number(constraint.left), constraint.relation, constraint.right + constraint.shift
        if type(constraint) is Junction and next(iter(constraint.leaves()), None) is None:
            return TRUE if constraint.name == "all_of" else FALSE
        truth = self.model._helper(0, 1)._number, IS, 1
        Lowering(self.model, None, False).post(constraint, truth)
        return truth

    def number(self, variable: Var) -> int:
        """The engine's number for one of the model's variables."""
        if variable._model is not self.model:
            raise _stranger(variable)
        return variable._number

    def leaf(self, term: Expr) -> Expr:
        """What stands in a sum for a term that is no sum, and no variable of this model."""
        if isinstance(term, Function):
            if id(term) not in self.results:
                self.results[id(term)] = term, self.result(term)
            return self.results[id(term)][1]
        if isinstance(term, Var):
            raise _stranger(term)
        assert isinstance(term, Constraint)
        truth = self.model._helper(0, 1)
        Lowering(self.model, None, False).post(term, (truth._number, IS, 1))
        return truth

    def view(self, term: Term) -> View:
        """An expression as one variable, scaled and shifted."""
        parts, constant = flatten([(1, term)], self.model, self.leaf)
        if len(parts) <= 1:
            return (*(parts[0] if parts else (0, 1)), constant)
        lows, highs = zip(*(self.bounds((number, factor, 0)) for number, factor in parts))
        total = self.model._helper(sum(lows), sum(highs))._number
        self.model._native.linear([*parts, (total, -1)], IS, 0, None, None)
        self.model._places.append(self.model._place)
        return total, 1, constant

    def bounds(self, view: View) -> tuple[int, int]:
        """The least and the greatest value that a view was declared with."""
        low, high = sorted(view[1] * end + view[2] for end in self.model._bounds[view[0]])
        return low, high

    def result(self, function: Function) -> Expr:
        """An expression that is linear in helpers, and equals the function."""
        name, views = function.name, [self.view(argument) for argument in function.arguments]
        ranges = [self.bounds(view) for view in views]
        gap = _gap(name, ranges)
        if gap and not self.is_required:
            raise ValueError(f"in {function!r}, {gap}. Under a condition or in an objective, that has no meaning")
        if name in ("//", "%"):
            return self.floored(name, views, ranges)
        result = self.model._helper(*_range(name, ranges))
        self.model._native.named(name, ([views, [(result._number, 1, 0)]], [], []), None, self.label if gap else None)
        self.model._places.append(self.model._place)
        return result

    def floored(self, name: str, views: list[View], ranges: list[tuple[int, int]]) -> Expr:
        """Python rounds down, and the engine towards zero. They differ if the signs do and something is left."""
        dividend, divisor = (Sum([(view[1], self.model._variables[view[0]]), (1, view[2])]) for view in views)
        left = self.result(Function("remainder", (dividend, divisor)))
        plain = left if name == "%" else self.result(Function("quotient", (dividend, divisor)))
        if min(low for low, _ in ranges) >= 0:
            return plain
        differs = Comparison(left, AT_MOST, -1, 0) & (divisor > 0) | Comparison(left, AT_LEAST, 1, 0) & (divisor < 0)
        return plain + differs * divisor if name == "%" else plain - differs


def _stranger(variable: Var) -> ValueError:
    return ValueError(f"{variable!r} belongs to another model, or to a scope that has ended")


def _gap(name: str, ranges: list[tuple[int, int]]) -> str:
    """Why a function is not defined for all values of its arguments, if it is not."""
    if name in ("//", "%", "quotient", "remainder") and ranges[1][0] <= 0 <= ranges[1][1]:
        return "the divisor's range has 0"
    if name == "element" and not 0 <= ranges[0][0] <= ranges[0][1] < len(ranges) - 1:
        return "the index can be out of range"
    return ""


def _range(name: str, ranges: list[tuple[int, int]]) -> tuple[int, int]:
    """Bounds on a function of arguments in these ranges."""
    lows, highs, reach = (
        [low for low, _ in ranges],
        [high for _, high in ranges],
        [max(-low, high) for low, high in ranges],
    )
    if name == "product":
        corners = [a * b for a in ranges[0] for b in ranges[1]]
        return min(corners), max(corners)
    if name in ("quotient", "remainder"):
        most = reach[0] if name == "quotient" else min(reach[0], max(reach[1] - 1, 0))
        return -most if min(lows) < 0 else 0, most
    if name in ("minimum", "maximum"):
        return (min(lows), min(highs)) if name == "minimum" else (max(lows), max(highs))
    if name == "element":
        return min(lows[1:]), max(highs[1:])
    return 0, reach[0] if name == "absolute" else len(ranges)
