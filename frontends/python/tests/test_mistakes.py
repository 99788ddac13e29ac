import pickle
import threading

import cpmpy
import numpy
import pandas
import pytest

import quandary as q
import quandary.cpmpy

PUZZLE, SOLUTION = "1..4..1..1..4.3.", "1324241331424231"
ROWS = [[1, 0, 0, 4], [0, 0, 1, 0], [0, 1, 0, 0], [4, None, 3, 0]]


def test_labels_are_never_taken_for_contents():
    model = q.Model()
    flag, xs = model.bool(), dict(enumerate(model.vars(3, 0, 2)))
    frame = pandas.DataFrame([list(xs.values())])
    for wrong in (xs, frame):
        for call in (q.all_different, q.sum, q.maximum, q.solve_many, lambda own: q.count(own, 1)):
            with pytest.raises(TypeError, match="expected a list"):
                call(wrong)
    for call in (model.add, model.solve, model.count, model.core):
        with pytest.raises(TypeError, match="found a dict"):
            call({flag: False})
    with pytest.raises(TypeError, match="data frame"):
        q.table(xs.values(), pandas.DataFrame([[0, 1, 2]]))
    with pytest.raises(TypeError, match="dictionary: expected lines of text"):
        q.Puzzle("___", dictionary=numpy.array([b"CAT"]))
    model.add(xs[0] > xs[1], xs[1] > xs[2])
    assert model.solve()[frame].to_numpy().tolist() == [[2, 1, 0]]


@pytest.mark.parametrize("is_asked", [False, True])
def test_a_call_that_raises_changes_nothing(is_asked):
    model, stranger = q.Model(), q.Model().var(0, 1)
    x, y = model.vars(2, 0, 2)
    with model.scope():
        model.add(x != y)
        for call in (model.add, lambda *own: model.count(own), lambda _, own: model.minimise(own)):
            if is_asked:
                model.solve([])
            with pytest.raises(ValueError, match="another model"):
                call(x < y, (x + y == 1) | (x + stranger == 2))
            assert model.count() == 6
    assert model.count() == 9


def test_what_is_used_many_times_is_opened_once():
    model = q.Model()
    x, y = model.var(0, 1), model.var(-1, 1)
    older, newer, size = x, x, y
    for _ in range(70):
        older, newer, size = newer, older + newer, abs(size)
        size = size + size - size
    model.add(newer > 0, size == 1)
    assert [solution[newer] for solution in model.solutions()] == [498454011879264] * 2


def test_threads_take_turns_with_a_model(queens):
    (model, rows), counts = queens(8), []
    threads = [threading.Thread(target=lambda at=at: counts.append(model.count([rows[0] == at]))) for at in range(8)]
    for step in (threading.Thread.start, threading.Thread.join):
        for thread in threads:
            step(thread)
    assert sorted(counts) == [4, 4, 8, 8, 16, 16, 18, 18]


def test_errors_name_their_cause(sudoku):
    model = q.Model()
    x, y = model.vars(2, 0, 2)
    for call, error, words in [
        (lambda: x == 1 | y == 2, TypeError, "brackets"),
        (lambda: model.add(x in {1, 2}), TypeError, "member"),
        (lambda: list(model.solve()), TypeError, "no list"),
        (lambda: pickle.dumps(model.solve()), TypeError, "send values"),
        (lambda: model.count(max_decisions=1e6), TypeError, "max_decisions: expected an int"),
        (lambda: sudoku.check(5), TypeError, "expected a text"),
        (lambda: q.Puzzle(PUZZLE, timeout=1), TypeError, "calls that search"),
        (lambda: q.Puzzle("examples/puzzles/sudoku.txt"), ValueError, "quandary.read"),
        (lambda: q.Puzzle("." * 16).check(why=True, max_decisions=12), q.Stopped, "`multiple`"),
    ]:
        with pytest.raises(error, match=words):
            call()


def test_grids_come_as_rows_series_and_arrays():
    assert q.solve(ROWS) == SOLUTION
    assert q.Puzzle(PUZZLE).check(numpy.array([*map(int, SOLUTION)]).reshape(4, 4)).status == "correct"
    assert q.solve_many([ROWS, PUZZLE.encode()])["solution"] == [SOLUTION] * 2
    frame = q.check_many(pandas.Series([PUZZLE, None], index=["a", "b"])).to_frame()
    assert frame["status"].to_dict() == {"a": "unique", "b": "invalid"}
    grids = numpy.array([[int(cell) for cell in PUZZLE.replace(".", "0")], [7] * 16])
    assert [error.line for error in q.solve_many(grids).errors] == [2]
    assert q.rate_many(grids[:1])["grade"] == ["easy"]


def test_cpmpy_may_put_a_partial_function_under_a_condition():
    index, other = cpmpy.intvar(-1, 3), cpmpy.intvar(0, 2)
    model = cpmpy.Model(cpmpy.AllDifferentExcept0([cpmpy.Element([0, 1, 2], index), other]))
    assert model.solveAll(solver="quandary") == 7
