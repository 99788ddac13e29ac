"""Random formulas are built once for the model and once for Python's own integers, and must have the same solutions."""

import itertools
import operator
import random

import numpy
import pytest

import quandary as q

RANGES = [range(-3, 4), range(0, 4), [-2, 1, 3]]
COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]
# Each as the model has it, and as Python does.
FUNCTIONS = [
    *((own, own) for own in (operator.add, operator.sub, operator.mul)),
    (lambda a, b: q.minimum([a, b]), min),
    (lambda a, b: q.maximum([a, b, 1]), lambda a, b: max(a, b, 1)),
    (lambda a, b: abs(a) - b**2,) * 2,
    (lambda a, b: q.count([a, b, 2], b), lambda a, b: [a, b, 2].count(b)),
    (lambda a, b: q.nvalue([a, b, 0]), lambda a, b: len({a, b, 0})),
    (lambda a, b: q.element([a, 5], b > 0), lambda a, b: [a, 5][b > 0]),
    (lambda a, b: a // (abs(b) + 1) + a % (-1 - abs(b)),) * 2,
    (lambda a, b: a // -2 - b % 3,) * 2,
    (lambda a, b: 7 - 2 * a + -b,) * 2,
]
CONNECTIVES = [
    *((own, own) for own in (operator.and_, operator.or_, operator.xor, operator.eq)),
    (lambda a, b: ~a | ~~b, lambda a, b: not a or b),
    (lambda a, b: a.implies(b), lambda a, b: not a or b),
]


def term(rng, depth):
    if depth == 0 or rng.random() < 0.2:
        return (operator.itemgetter(rng.randrange(3)),) * 2
    if rng.random() < 0.1:
        return applied((lambda a: a + 0, int), formula(rng, depth - 1))
    return applied(rng.choice(FUNCTIONS), term(rng, depth - 1), term(rng, depth - 1))


def formula(rng, depth):
    if depth and rng.random() < 0.5:
        return applied(rng.choice(CONNECTIVES), formula(rng, depth - 1), formula(rng, depth - 1))
    constant = rng.randint(-3, 3)
    right = term(rng, depth) if rng.random() < 0.5 else (lambda _: constant,) * 2
    return applied((rng.choice(COMPARISONS),) * 2, term(rng, depth), right)


def applied(function, *arguments):
    return [lambda xs, side=side: function[side](*(own[side](xs) for own in arguments)) for side in (0, 1)]


def fresh():
    model = q.Model()
    return model, [model.var(values) for values in RANGES]


@pytest.mark.parametrize("seed", range(150))
def test_a_formula_has_the_solutions_that_python_gives_it(seed):
    build, holds = formula(random.Random(seed), 2)
    expected = [list(values) for values in itertools.product(*RANGES) if holds(values)]
    model, xs = fresh()
    assert model.count([build(xs)]) == len(expected)
    assert (model.solve([build(xs)]) is None) == (not expected)
    model.add(build(xs))
    assert sorted(solution[xs] for solution in model.solutions()) == expected


@pytest.mark.parametrize("seed", range(40))
def test_the_best_solution_is_the_best_of_all(seed):
    build, value = term(random.Random(seed), 2)
    values, (model, xs) = [value(own) for own in itertools.product(*RANGES)], fresh()
    for aim, expected in ((model.minimise, min(values)), (model.maximise, max(values))):
        aim(build(xs))
        best = model.solve()
        assert best.objective == value(best[xs]) == expected


@pytest.mark.parametrize("divide", [operator.floordiv, operator.mod])
def test_division_by_a_variable_is_pythons_and_by_zero_is_no_solution(divide):
    model = q.Model()
    a, b, c = model.vars(3, -5, 5)
    model.add(divide(a, b) == c)
    expected = [[x, y, divide(x, y)] for x in range(-5, 6) for y in range(-5, 6) if y]
    assert sorted(solution[a, b, c] for solution in model.solutions()) == expected
    with pytest.raises(ValueError, match="the divisor's range has 0"):
        model.add((b == 0) | (divide(a, b) == c))


@pytest.mark.parametrize(
    "misuse",
    [
        "x < y < 3",
        "x == 1 or y == 1",
        "not x",
        "max(x, y)",
        "x in [y]",
        "all([x == y])",
        "[x] == [y]",
        "sorted([x, y])",
    ],
)
def test_a_truth_value_is_an_error(misuse):
    x, y = q.Model().vars(2, 0, 3)
    with pytest.raises(TypeError, match="no truth value"):
        eval(misuse, {"x": x, "y": y})


@pytest.mark.parametrize("misuse", ["True", "x + y", "x == 1 | y", "x == 0.5", "[x == 1, 3 < 4]", "sum([]) == 0"])
def test_what_is_no_constraint_is_refused_and_adds_nothing(misuse):
    model = q.Model()
    x, y = model.vars(2, 0, 3)
    with pytest.raises(TypeError):
        model.add(eval(misuse, {"x": x, "y": y}))
    assert model.count() == 16


def test_long_sums_and_numpy_numbers_are_taken():
    model = q.Model()
    bits = model.bools(5000)
    model.add(sum(numpy.int64(2) * bit for bit in bits) == numpy.int32(10_000))
    assert model.solve()[sum(bits)] == 5000
