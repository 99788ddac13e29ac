"""Expressions and constraints as trees, which mean nothing until a model is given them."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NoReturn, SupportsIndex, TypeVar

if TYPE_CHECKING:
    from .model import Model

#: The engine's relations. The opposite of each is its neighbour in the pair.
IS, IS_NOT, AT_MOST, AT_LEAST = range(4)
_BRACKETS = "; put each comparison in brackets, as in (x < 3) | (y < 3)"
Item = TypeVar("Item")


class Expr:
    """An integer that depends on variables. It takes `+ - * // % **`, `abs` and comparisons, as an `int` does."""

    __slots__ = ()
    # NumPy's own numbers then leave the operation to this class.
    __array_ufunc__ = None
    __hash__ = object.__hash__

    def __bool__(self) -> NoReturn:
        raise TypeError(
            f"{self!r} has no truth value until it is solved. Write & | ~ for `and`, `or` and `not`, split a chain "
            "such as a < b < c, and use quandary's any_of, all_of, member, minimum and maximum for Python's own"
        )

    def __add__(self, other: Number) -> Expr:
        return Sum(((1, self), (1, other if isinstance(other, Expr) else number(other))))

    def __radd__(self, other: Number) -> Expr:
        return Sum(((1, number(other)), (1, self)))

    def __sub__(self, other: Number) -> Expr:
        return Sum(((1, self), (-1, other if isinstance(other, Expr) else number(other))))

    def __rsub__(self, other: Number) -> Expr:
        return Sum(((1, number(other)), (-1, self)))

    def __neg__(self) -> Expr:
        return Sum(((-1, self),))

    def __pos__(self) -> Expr:
        return self

    def __mul__(self, other: Number) -> Expr:
        factor = other if type(other) is int else number(other)
        return Sum(((factor, self),)) if isinstance(factor, int) else Function("product", (self, factor))

    __rmul__ = __mul__

    def __floordiv__(self, other: Number) -> Expr:
        return Function("//", (self, number(other)))

    def __rfloordiv__(self, other: Number) -> Expr:
        return Function("//", (number(other), self))

    def __mod__(self, other: Number) -> Expr:
        return Function("%", (self, number(other)))

    def __rmod__(self, other: Number) -> Expr:
        return Function("%", (number(other), self))

    def __pow__(self, exponent: int) -> Expr:
        if not isinstance(power := number(exponent), int) or not 0 <= power < 64:
            raise ValueError(f"an exponent must be a constant from 0 to 63, not {exponent!r}")
        return Sum(((1, 1),)) if power == 0 else self if power == 1 else self * self ** (power - 1)

    def __abs__(self) -> Expr:
        return Function("absolute", (self,))

    def __rand__(self, other: object) -> NoReturn:
        raise TypeError(f"{other!r} is no constraint{_BRACKETS}")

    __ror__ = __rxor__ = __rand__

    def __eq__(self, other: Number) -> Constraint:  # type: ignore[override]
        return Comparison(self, IS, other if isinstance(other, Expr) else number(other), 0)

    def __ne__(self, other: Number) -> Constraint:  # type: ignore[override]
        return Comparison(self, IS_NOT, other if isinstance(other, Expr) else number(other), 0)

    def __le__(self, other: Number) -> Constraint:
        return Comparison(self, AT_MOST, other if type(other) is int else number(other), 0)

    def __lt__(self, other: Number) -> Constraint:
        return Comparison(self, AT_MOST, other if type(other) is int else number(other), -1)

    def __ge__(self, other: Number) -> Constraint:
        return Comparison(self, AT_LEAST, other if type(other) is int else number(other), 0)

    def __gt__(self, other: Number) -> Constraint:
        return Comparison(self, AT_LEAST, other if type(other) is int else number(other), 1)


Number = Expr | SupportsIndex
Term = Expr | int


def number(value: object) -> Term:
    """An expression as it is, or a whole number as an `int`."""
    if type(value) is int or isinstance(value, Expr):
        return value
    try:
        return operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        raise TypeError(f"expected an expression or a whole number, found {value!r}") from None


def listed(values: Iterable[Item]) -> Iterable[Item]:
    """Refuses what would yield its labels rather than its contents."""
    if type(values) is not list:
        if isinstance(values, Mapping):
            raise TypeError("expected a list, found a dict; give its values(), or its keys()")
        if hasattr(values, "columns"):
            raise TypeError("expected a list, found a data frame; give one column, or its to_numpy()")
    return values


class Constraint(Expr):
    """A statement about variables. Combine them with `& | ^ ~` and `implies`. As a number, one is 1 if it holds."""

    __slots__ = ()

    def __and__(self, other: Constraint) -> Constraint:
        return Junction("all_of", (self, statement(other)))

    def __or__(self, other: Constraint) -> Constraint:
        return Junction("any_of", (self, statement(other)))

    def __xor__(self, other: Constraint) -> Constraint:
        return Junction("odd", (self, statement(other)))

    def __invert__(self) -> Constraint:
        return Not(self)

    def implies(self, other: Constraint) -> Constraint:
        """If this holds, so does the other."""
        return ~self | other


def statement(value: object) -> Constraint:
    """Refuses what is no constraint, such as the `bool` that comparing two lists gives."""
    if isinstance(value, Constraint):
        return value
    advice = _BRACKETS if isinstance(value, Expr | int) else ""
    if isinstance(value, bool):
        advice = ", which depends on no variable; use quandary's member for `in`, and its sum for an empty one"
    raise TypeError(f"expected a constraint, found {value!r}{advice}")


def statements(values: Iterable[object]) -> list[Constraint]:
    """Each as by `statement`."""
    return [statement(value) for value in listed(values)]


class Var(Expr):
    """A variable of a model. `Model.var` makes one."""

    __slots__ = ("_model", "_number", "name")

    def __init__(self, model: Model, number: int, name: str | None) -> None:
        self._model: Model | None = model
        self._number = number
        self.name = name or f"x{number}"

    def __repr__(self) -> str:
        return self.name


class Bool(Var, Constraint):
    """A variable that is 0 or 1, and also the constraint that it is 1. `Model.bool` makes one."""

    __slots__ = ()


class Sum(Expr):
    """Terms with their factors."""

    __slots__ = ("terms",)

    def __init__(self, terms: Sequence[tuple[int, Term]]) -> None:
        self.terms = terms

    def leaves(self) -> Iterable[tuple[int, Term]]:
        """The terms that are no sums. The built-in `sum` nests as deep as its list is long, so this cannot recurse."""
        waiting: list[tuple[int, Term]] = [(1, self)]
        while waiting:
            factor, term = waiting.pop()
            if type(term) is Sum:
                waiting.extend([(factor * own, part) for own, part in reversed(term.terms)])
            else:
                yield factor, term

    def __repr__(self) -> str:
        shown = ({1: "", -1: "-"}.get(factor, f"{factor}*") + _bracketed(term) for factor, term in self.leaves())
        return _shortened(shown, " + ").replace("+ -", "- ") or "0"


class Function(Expr):
    """One of the engine's functions, or Python's own division."""

    __slots__ = ("arguments", "name")

    def __init__(self, name: str, arguments: Sequence[Term]) -> None:
        self.name, self.arguments = name, arguments

    def __repr__(self) -> str:
        if self.name.isalpha():
            return f"{self.name}({_shortened(map(repr, self.arguments), ', ')})"
        return f" {self.name} ".join(map(_bracketed, self.arguments))


class Comparison(Constraint):
    """That `left` stands in a relation to `right + shift`."""

    __slots__ = ("left", "relation", "right", "shift")

    def __init__(self, left: Term, relation: int, right: Term, shift: int) -> None:
        self.left, self.relation, self.right, self.shift = left, relation, right, shift

    def __repr__(self) -> str:
        sign = ("==", "!=", "<=", ">=")[self.relation]
        left, right = (f"({side!r})" if type(side) is Comparison else repr(side) for side in (self.left, self.right))
        return f"{left} {sign[0] if self.shift else sign} {right}"


class Not(Constraint):
    """The opposite of a constraint."""

    __slots__ = ("inner",)

    def __init__(self, inner: Constraint) -> None:
        self.inner = inner

    def __invert__(self) -> Constraint:
        return self.inner

    def __repr__(self) -> str:
        return f"~{_bracketed(self.inner)}"


class Junction(Constraint):
    """That all, any or an odd number of some constraints hold."""

    __slots__ = ("name", "parts")

    def __init__(self, name: str, parts: Sequence[Constraint]) -> None:
        self.name, self.parts = name, parts

    def leaves(self) -> Iterable[Constraint]:
        """The parts, with those of its own kind opened up."""
        waiting: list[Constraint] = [self]
        while waiting:
            if type(part := waiting.pop()) is Junction and part.name == self.name:
                waiting.extend(reversed(part.parts))
            else:
                yield part

    def __repr__(self) -> str:
        return f"{self.name}({_shortened(map(repr, self.leaves()), ', ')})"


class Global(Constraint):
    """One of the engine's constraints by name, or else a Python function."""

    __slots__ = ("constants", "lists", "name", "statements")

    def __init__(
        self,
        name: str | Callable[..., object],
        lists: Sequence[Sequence[Term]],
        constants: Sequence[Sequence[int]] = (),
        statements: Sequence[Constraint] = (),
    ) -> None:
        self.name, self.lists, self.constants, self.statements = name, lists, constants, statements

    def __repr__(self) -> str:
        terms = (repr(term) for terms in (*self.lists, self.statements) for term in terms)
        return f"{getattr(self.name, '__name__', self.name)}({_shortened(terms, ', ')})"


def _bracketed(term: Term) -> str:
    is_compound = type(term) in (Sum, Comparison) or type(term) is Function and not term.name.isalpha()
    return f"({term!r})" if is_compound else repr(term)


def _shortened(texts: Iterable[str], between: str) -> str:
    first = [text for text, _ in zip(texts, range(9))]
    return between.join(first if len(first) < 9 else [*first[:8], "..."])
