"""The global constraints, and the functions of several expressions. Positions in lists count from 0."""

import operator
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Sized
from typing import NamedTuple, SupportsIndex

from .expressions import (
    Constraint,
    Expr,
    Function,
    Global,
    Junction,
    Number,
    Sum,
    Term,
    listed,
    number,
    statement,
    statements,
)

Numbers = Iterable[Number]
Constants = Iterable[SupportsIndex]
Edges = Iterable[tuple[int, int, Constraint]]


def _terms(values: Numbers) -> list[Term]:
    return [number(value) for value in listed(values)]


def _constants(values: Constants) -> list[int]:
    return [operator.index(value) for value in listed(values)]


def _same_length(what: str, first: Sized, *others: Sized) -> None:
    for other in others:
        if len(other) != len(first):
            raise ValueError(f"{what} must be equally long, but have {len(first)} and {len(other)} items")


def _function(name: str, values: Numbers) -> Expr:
    if not (terms := _terms(values)):
        raise ValueError(f"the {name} of nothing is not defined")
    return Function(name, terms)


def sum(values: Numbers) -> Expr:
    """The sum. Unlike the built-in function's, it is an expression even if there are no values."""
    return Sum([(1, term) for term in _terms(values)])


def minimum(values: Numbers) -> Expr:
    """The least of the values."""
    return _function("minimum", values)


def maximum(values: Numbers) -> Expr:
    """The greatest of the values."""
    return _function("maximum", values)


def element(values: Numbers, index: Number) -> Expr:
    """`values[index]`. An index that is negative or too large is no solution."""
    terms = _terms(values)
    return _function("element", [index, *terms] if terms else [])


def count(values: Numbers, value: Number) -> Expr:
    """How many of the values equal this one."""
    return Function("count", [number(value), *_terms(values)])


def nvalue(values: Numbers) -> Expr:
    """How many different values there are."""
    return Function("nvalue", _terms(values))


def quotient(dividend: Number, divisor: Number) -> Expr:
    """Division that rounds towards zero, as C's does. `//` rounds down."""
    return Function("quotient", _terms([dividend, divisor]))


def remainder(dividend: Number, divisor: Number) -> Expr:
    """What `quotient` leaves, which has the dividend's sign. That of `%` has the divisor's."""
    return Function("remainder", _terms([dividend, divisor]))


def any_of(constraints: Iterable[Constraint]) -> Constraint:
    """At least one holds."""
    return Junction("any_of", statements(constraints))


def all_of(constraints: Iterable[Constraint]) -> Constraint:
    """Every one holds."""
    return Junction("all_of", statements(constraints))


def odd(constraints: Iterable[Constraint]) -> Constraint:
    """An odd number of them hold."""
    return Junction("odd", statements(constraints))


def all_different(values: Numbers, exempt: Constants = ()) -> Constraint:
    """No two are equal, unless their value is `exempt`."""
    free = _constants(exempt)
    return Global("all_different", [_terms(values)], [free] if free else [])


def member(value: Number, allowed: Constants) -> Constraint:
    """The value is one of these constants."""
    return Global("member", [[number(value)]], [_constants(allowed)])


def _rows(name: str, values: Numbers, rows: Iterable[Constants]) -> Constraint:
    terms, constants = _terms(values), [_constants(row) for row in listed(rows)]
    _same_length("a table's values and each of its rows", terms, *constants)
    return Global(name, [terms], constants)


def table(values: Numbers, rows: Iterable[Constants]) -> Constraint:
    """The values spell one of the rows."""
    return _rows("table", values, rows)


def forbidden(values: Numbers, rows: Iterable[Constants]) -> Constraint:
    """The values spell none of the rows."""
    return _rows("forbidden", values, rows)


def regular(
    values: Numbers,
    transitions: Iterable[tuple[Hashable, int, Hashable]],
    start: Hashable,
    accepting: Iterable[Hashable],
) -> Constraint:
    """An automaton accepts the values. Its transitions are `(state, value, next state)`."""
    numbers = {start: 0}

    def numbered(state: Hashable) -> int:
        return numbers.setdefault(state, len(numbers))

    steps = [[numbered(state), operator.index(value), numbered(to)] for state, value, to in listed(transitions)]
    return Global("regular", [_terms(values)], [[numbered(state) for state in accepting], *steps])


def cardinality(values: Numbers, uses: Mapping[int, int | tuple[int, int]]) -> Constraint:
    """Each key of `uses` is taken so many times, or from the least to the most of a pair."""
    rows = [_constants([value, *(own if isinstance(own, tuple) else (own, own))]) for value, own in uses.items()]
    if any(len(row) != 3 or min(row[1:]) < 0 for row in rows):
        raise ValueError("cardinality: expected for each value a count or a pair of counts, of 0 or more")
    return Global("cardinality", [_terms(values)], rows)


def inverse(forward: Numbers, backward: Numbers) -> Constraint:
    """`forward[i] == j` exactly when `backward[j] == i`."""
    return Global("inverse", [_terms(forward), _terms(backward)])


def lex_less(first: Numbers, second: Numbers) -> Constraint:
    """The first list comes before the second, as Python orders lists."""
    return Global("lex_less", [_terms(first), _terms(second)])


def lex_at_most(first: Numbers, second: Numbers) -> Constraint:
    """The first list comes before the second, or equals it."""
    return Global("lex_at_most", [_terms(first), _terms(second)])


def circuit(successors: Numbers) -> Constraint:
    """Going from each position to its successor makes one tour of them all."""
    return Global("circuit", [_terms(successors)])


def subcircuit(successors: Numbers) -> Constraint:
    """As `circuit`, but a position that is its own successor is left out."""
    return Global("subcircuit", [_terms(successors)])


def value_precede_chain(order: Constants, values: Numbers) -> Constraint:
    """The constants of `order` first appear among the values in that order."""
    return Global("value_precede_chain", [_terms(values)], [_constants(order)])


def bin_packing(bins: Numbers, sizes: Constants, loads: Numbers) -> Constraint:
    """Item `i` of `sizes[i]` goes into bin `bins[i]`, and each bin holds just its load."""
    terms, constants = _terms(bins), _constants(sizes)
    _same_length("bins and sizes", terms, constants)
    return Global("bin_packing", [terms, _terms(loads)], [constants])


class Interval(NamedTuple):
    """A task in time. One that is not `present`, or lasts no time, takes up nothing."""

    start: Number
    duration: Number
    present: Constraint | None = None

    @property
    def end(self) -> Expr:
        """Its start and its duration together."""
        return sum([self.start, self.duration])


def _intervals(intervals: Iterable[Interval]) -> tuple[list[list[Term]], list[Constraint]]:
    tasks = [Interval(*interval) for interval in listed(intervals)]
    present = [all_of([]) if task.present is None else statement(task.present) for task in tasks]
    return [_terms(task.start for task in tasks), _terms(task.duration for task in tasks)], present


def disjunctive(intervals: Iterable[Interval]) -> Constraint:
    """No two intervals overlap."""
    lists, present = _intervals(intervals)
    return Global("disjunctive", lists, (), present)


def cumulative(intervals: Iterable[Interval], demands: Numbers, capacity: Number) -> Constraint:
    """At no time do the intervals' demands add up to more than the capacity."""
    (lists, present), needs = _intervals(intervals), _terms(demands)
    _same_length("intervals and demands", present, needs)
    return Global("cumulative", [*lists, needs, [number(capacity)]], (), present)


def diffn(boxes: Iterable[tuple[Interval, Interval]]) -> Constraint:
    """No two boxes overlap. Each is its interval across and its interval down."""
    pairs = list(listed(boxes))
    (across, here), (down, there) = (_intervals(pair[axis] for pair in pairs) for axis in (0, 1))
    return Global("diffn", [*across, *down], (), [a & b for a, b in zip(here, there)])


def _graph(name: str, nodes: Iterable[Constraint], edges: Edges, ends: Sequence[Number] = ()) -> Constraint:
    chosen, triples = statements(nodes), list(listed(edges))
    pairs = [_constants(edge[:2]) for edge in triples]
    if stray := next((pair for pair in pairs if not all(0 <= end < len(chosen) for end in pair)), None):
        raise ValueError(f"{name}: the edge {tuple(stray)} leaves a graph of {len(chosen)} nodes")
    parts = [*chosen, *(statement(edge[2]) for edge in triples)]
    return Global(name, [_terms(ends)] if ends else [], [[len(chosen)], *pairs], parts)


def connected(nodes: Iterable[Constraint], edges: Edges) -> Constraint:
    """The nodes that hold are joined by the edges `(a, b, chosen)` that do, and those join no others."""
    return _graph("connected", nodes, edges)


def tree(nodes: Iterable[Constraint], edges: Edges) -> Constraint:
    """As `connected`, with no cycle."""
    return _graph("tree", nodes, edges)


def path(nodes: Iterable[Constraint], edges: Edges, start: Number, end: Number) -> Constraint:
    """As `connected`, in one line from a node to another."""
    return _graph("path", nodes, edges, [start, end])


def predicate(function: Callable[..., object], values: Numbers) -> Constraint:
    """`function(*values)` is true. It may be called at any time and on any thread, so it should have no effects."""
    if not callable(function):
        raise TypeError(f"predicate: expected a function and then its values, found {function!r}")
    return Global(function, [_terms(values)])
