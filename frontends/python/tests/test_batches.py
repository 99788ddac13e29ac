from pathlib import Path

import numpy
import pytest
from test_puzzles import is_sudoku_solution

import quandary as q

LINES = q.generate_many("sudoku", 300, seed=1)


def as_array(lines, kind="uint8"):
    return numpy.array([[int(cell) for cell in line.replace(".", "0")] for line in lines], kind)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("kind", ["uint8", "int16", "int64"])
def test_an_array_and_a_list_get_the_same_right_answers(kind, threads):
    solutions = q.solve_many(LINES, threads=threads)["solution"]
    assert all(is_sudoku_solution(*pair) for pair in zip(LINES, solutions, strict=True))
    turned = as_array(LINES, kind).reshape(-1, 9, 9).transpose(0, 2, 1)
    found = q.solve_many(turned, threads=threads)["solution"]
    assert (found.transpose(0, 2, 1).reshape(-1, 81) == as_array(solutions)).all()


def test_each_row_of_an_array_has_its_own_status():
    grids = as_array([LINES[0], "." * 81, "11" + "." * 79, *LINES[:3]], "int64")
    grids[3, 0], grids[4, 0], grids[5, 0] = 10, -1, 256
    batch = q.check_many(grids)
    assert batch.to_frame()["status"].tolist() == ["unique", "multiple", "none", "invalid", "invalid", "invalid"]
    assert batch["solution"][0].all() and not batch["solution"][1:].any()
    assert q.solve_many(grids[1:2], max_decisions=1)["status"].tolist() == ["unknown"]


def test_rules_and_other_sizes_apply_to_an_array():
    grid = q.solve_many(numpy.zeros((1, 6, 6), int), rules="diagonal")["solution"][0]
    assert set(grid.diagonal()) == set(grid[::-1].diagonal()) == set(range(1, 7))


@pytest.mark.parametrize("array", [numpy.zeros(81, int), numpy.zeros((2, 80), int), numpy.zeros((2, 81))])
def test_an_array_that_holds_no_sudokus_is_refused(array):
    with pytest.raises((ValueError, TypeError), match="expected"):
        q.solve_many(array)


def test_results_keep_their_places_whatever_a_list_holds():
    crossword = Path("examples/puzzles/crossword.txt").read_text()
    for odd, status in (("", "invalid"), ("# a note", "invalid"), ("12x", "invalid"), (crossword, "unique")):
        batch = q.check_many([LINES[0], odd, "." * 81])
        assert batch["status"] == ["unique", status, "multiple"] and len(batch.errors) == (status == "invalid")


def test_ratings_are_those_of_each_puzzle_alone():
    frame = q.rate_many(LINES[:5]).to_frame()
    assert frame["rating"].tolist() == [q.Puzzle(line).rate().rating for line in LINES[:5]]
