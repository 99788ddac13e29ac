import itertools
import random

import pytest

import quandary as q


def test_solutions_come_as_they_are_wanted():
    model = q.Model()
    xs = model.vars(30, 0, 9)
    assert len({tuple(solution[xs]) for solution in itertools.islice(model.solutions(), 3000)}) == 3000
    assert model.count(at_most=7) == 7
    assert model.count(over=xs[:2]) == 100


def test_threads_shards_and_heuristics_count_the_same(queens):
    model, _ = queens(8)
    assert sum(model.count(shard=(part, 3)) for part in range(3)) == model.count(threads=2) == 92
    assert model.count(preset="mac", var_order="mrv", value_order="lcv") == 92
    with pytest.raises(ValueError, match="var_order: expected one of"):
        model.count(var_order="best")
    with pytest.raises(TypeError, match="shard"):
        model.solve(shard=(0, 2))


@pytest.mark.parametrize("seed", range(20))
def test_a_core_clashes_and_needs_each_of_its_parts(seed, queens):
    rng, (model, rows) = random.Random(seed), queens(6)
    solutions = [solution[rows] for solution in model.solutions()]
    wishes = {
        rows[at] + rows[0] != total: (at, total) for at, total in [divmod(rng.randrange(60), 10) for _ in "." * 30]
    }

    def can_hold(some):
        return any(all(own[at] + own[0] != total for at, total in map(wishes.get, some)) for own in solutions)

    core = model.core(wishes.keys())
    assert (core is None) == can_hold(wishes)
    assert core is None or not can_hold(core) and all(map(can_hold, itertools.combinations(core, len(core) - 1)))


def test_a_scope_takes_back_its_variables_constraints_and_objective():
    model = q.Model()
    x = model.var(0, 9)
    with model.scope():
        y = model.var(0, 2)
        model.add(x == y * y)
        model.maximise(x)
        assert (model.count(), model.solve()[x]) == (3, 4)
    assert (model.count(), model.solve().objective) == (10, None)
    with pytest.raises(ValueError, match="a scope that has ended"):
        model.add(y == 1)
    with pytest.raises(ValueError, match="another model"):
        q.Model().add(x == 1)


def test_a_clash_names_only_the_rules_at_fault():
    model = q.Model()
    x, y, z = model.vars(3, 0, 9)
    model.add(x * y >= 50, label="large")
    model.add(z != x, label="apart")
    assert model.clash() is None
    model.add(x + y <= 12, x > 0, label="small")
    assert model.clash() == ["large", "small"]


@pytest.mark.parametrize("ask", [q.Model.count, lambda model: model.solve([]), lambda model: list(model.solutions())])
def test_an_exception_in_a_function_reaches_the_caller_and_spoils_nothing(ask):
    model, faults = q.Model(), [KeyError("once")]
    x, y = model.vars(2, 0, 3)

    def is_equal(a, b):
        if faults:
            raise faults.pop()
        return a == b

    model.add(q.predicate(is_equal, [x, y]))
    with pytest.raises(KeyError, match="once"):
        ask(model)
    assert model.count() == 4 and [model.solve([x == value])[y] for value in range(4)] == [0, 1, 2, 3]


def test_a_limit_is_never_taken_for_a_verdict(queens):
    model, rows = queens(30)
    for ask in (model.count, model.solve, lambda **limit: model.solve([], **limit), model.clash):
        with pytest.raises(q.Stopped):
            ask(max_decisions=1)
    with pytest.raises(q.Stopped):
        list(model.solutions(timeout=0.05))
    model.maximise(sum(at * row for at, row in enumerate(rows)))
    with pytest.raises(q.Stopped) as caught:
        model.solve(max_decisions=3000)
    assert len(set(caught.value.best[rows])) == 30 and caught.value.best.objective <= caught.value.bound


def test_numbers_that_are_too_large_are_refused_with_their_line():
    model = q.Model()
    xs = model.vars(4, 0, 2**30)
    with pytest.raises(q.ModelError, match="64 bits"):
        model.add(xs[0] == 2**70)
    with pytest.raises(q.ModelError, match=r"test_model\.py:\d+: "):
        model.add(sum(2**40 * x for x in xs) == 1)
        model.solve()
