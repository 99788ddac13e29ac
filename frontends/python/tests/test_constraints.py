"""Each global constraint against its definition, both required and negated."""

import itertools

import pytest

import quandary as q
from quandary import Interval

ROWS = [(0, 1), (2, 2), (3, 0)]
EDGES = [(0, 1), (1, 2), (0, 2)]


def tour(successors, start):
    seen = [start]
    while successors[seen[-1]] not in seen:
        seen.append(successors[seen[-1]])
    return set(seen) if successors[seen[-1]] == start else set()


def is_subcircuit(xs):
    moved = {at for at, x in enumerate(xs) if x != at}
    return not moved or tour(xs, min(moved)) == moved


def load(tasks, time):
    return sum(demand for start, duration, demand in tasks if start <= time < start + duration)


def triangle(xs):
    return [q.all_of([])] * 3, [(a, b, x >= 2) for (a, b), x in zip(EDGES, xs)]


def chosen(xs):
    return [edge for edge, x in zip(EDGES, xs) if x >= 2]


CASES = {
    "all_different": (q.all_different, lambda xs: len(set(xs)) == 4),
    "exempt": (lambda xs: q.all_different(xs, [0]), lambda xs: all(xs.count(x) == 1 for x in xs if x)),
    "member": (lambda xs: q.member(xs[0] + xs[1], [1, 5]), lambda xs: xs[0] + xs[1] in (1, 5)),
    "table": (lambda xs: q.table(xs[:2], ROWS), lambda xs: xs[:2] in ROWS),
    "forbidden": (lambda xs: q.forbidden(xs[:2], ROWS), lambda xs: xs[:2] not in ROWS),
    "regular": (
        lambda xs: q.regular(xs, [("even", 0, "even"), ("even", 1, "odd"), ("odd", 1, "even")], "even", ["even"]),
        lambda xs: not "".join(map(str, xs)).replace("11", "0").strip("0"),
    ),
    "cardinality": (lambda xs: q.cardinality(xs, {0: 1, 2: (1, 2)}), lambda xs: xs.count(0) == 1 <= xs.count(2) <= 2),
    "inverse": (lambda xs: q.inverse(xs[:2], xs[2:]), lambda xs: xs in ((0, 1, 0, 1), (1, 0, 1, 0))),
    "lex_less": (lambda xs: q.lex_less(xs[:2], xs[2:]), lambda xs: xs[:2] < xs[2:]),
    "lex_at_most": (lambda xs: q.lex_at_most(xs[:3], xs[2:]), lambda xs: xs[:3] <= xs[2:]),
    "circuit": (q.circuit, lambda xs: len(tour(xs, 0)) == 4),
    "subcircuit": (q.subcircuit, is_subcircuit),
    "value_precede_chain": (
        lambda xs: q.value_precede_chain([2, 1], xs),
        lambda xs: 1 not in xs or 2 in xs[: xs.index(1)],
    ),
    "bin_packing": (
        lambda xs: q.bin_packing(xs[:2], [1, 2], xs[2:]),
        lambda xs: max(xs[:2]) < 2 and all(xs[2 + own] == (xs[0] == own) + 2 * (xs[1] == own) for own in (0, 1)),
    ),
    "disjunctive": (
        lambda xs: q.disjunctive([Interval(xs[0], xs[1]), Interval(xs[2], 2, xs[3] > 0)]),
        lambda xs: all(load([(xs[0], xs[1], 1), (xs[2], 2, xs[3] > 0)], time) <= 1 for time in range(7)),
    ),
    "cumulative": (
        lambda xs: q.cumulative([(xs[0], 2), (xs[1], 1)], [xs[2], 1], xs[3]),
        lambda xs: all(load([(xs[0], 2, xs[2]), (xs[1], 1, 1)], time) <= xs[3] for time in range(7)),
    ),
    "diffn": (
        lambda xs: q.diffn([((xs[0], 2), (xs[1], 3)), ((xs[2], 2), (xs[3], 3))]),
        lambda xs: abs(xs[0] - xs[2]) >= 2 or abs(xs[1] - xs[3]) >= 3,
    ),
    "connected": (lambda xs: q.connected(*triangle(xs)), lambda xs: len(chosen(xs)) >= 2),
    "tree": (lambda xs: q.tree(*triangle(xs)), lambda xs: len(chosen(xs)) == 2),
    "path": (
        lambda xs: q.path(*triangle(xs), 0, xs[3]),
        lambda xs: (chosen(xs), xs[3]) in (([(0, 1), (1, 2)], 2), ([(1, 2), (0, 2)], 1)),
    ),
    "odd": (lambda xs: q.odd(x > 1 for x in xs), lambda xs: sum(x > 1 for x in xs) % 2 == 1),
    "quotient": (lambda xs: q.quotient(-xs[0], xs[1] + 1) == -xs[2], lambda xs: xs[0] // (xs[1] + 1) == xs[2]),
    "remainder": (lambda xs: q.remainder(-xs[0], xs[1] + 1) == -xs[2], lambda xs: xs[0] % (xs[1] + 1) == xs[2]),
    "predicate": (lambda xs: q.predicate(lambda a, b: a & b, [xs[0], xs[1] + 1]), lambda xs: xs[0] & xs[1] + 1 > 0),
}


@pytest.mark.parametrize("wanted", [True, False])
@pytest.mark.parametrize("name", CASES)
def test_a_constraint_means_its_definition(name, wanted):
    (build, holds), model = CASES[name], q.Model()
    xs = model.vars(4, range(4))
    model.add(build(xs) if wanted else ~build(xs))
    expected = [list(values) for values in itertools.product(range(4), repeat=4) if holds(values) == wanted]
    assert expected and sorted(solution[xs] for solution in model.solutions()) == expected


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda xs: q.table(xs, [(1, 2, 3)]), "equally long"),
        (lambda xs: q.cumulative([(xs[0], 1)], [1, 2], 3), "equally long"),
        (lambda xs: q.minimum([]), "of nothing"),
        (lambda xs: q.connected([xs[0] == 1], [(0, 1, xs[1] == 1)]), "leaves a graph"),
        (lambda xs: q.cardinality(xs, {1: -1}), "0 or more"),
    ],
)
def test_arguments_that_do_not_fit_are_refused(misuse, cause):
    with pytest.raises(ValueError, match=cause):
        misuse(q.Model().vars(2, 0, 3))
