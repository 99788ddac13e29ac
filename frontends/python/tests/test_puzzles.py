import pickle
import xml.dom.minidom
from pathlib import Path

import pytest

import quandary as q

SAMPLES = Path("examples/puzzles")


def is_sudoku_solution(puzzle, solution):
    units = [range(at * 9, at * 9 + 9) for at in range(9)] + [range(at, 81, 9) for at in range(9)]
    units += [[cell for cell in range(81) if (cell // 27, cell % 9 // 3) == divmod(at, 3)] for at in range(9)]
    is_kept = all(given in (".", value) for given, value in zip(puzzle, solution))
    return is_kept and all({solution[cell] for cell in unit} == set("123456789") for unit in units)


def test_one_call_solves_a_line_or_any_other_text(sudoku):
    line = sudoku.convert("line").strip()
    assert is_sudoku_solution(line, q.solve(line))
    for text in (line.replace(".", "0"), f" {line}\r\n", str(sudoku), sudoku.convert("ipuz")):
        assert q.solve(text) == q.solve(line)
    assert q.solve("11" + "." * 79) is None


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("sudoku-killer.txt", {}),
        ("sudoku-jigsaw.txt", {}),
        ("crossword.txt", {}),
        ("crossword-grid.txt", {"dictionary": SAMPLES / "crossword-grid.dict"}),
        ("australia.col", {"colours": 3}),
        ("zebra.fzn", {}),
    ],
)
def test_each_kind_is_solved_and_survives_pickling(name, flags):
    puzzle = q.read(SAMPLES / name, **flags)
    copy = pickle.loads(pickle.dumps(puzzle))
    assert copy == puzzle and copy.solve() and pickle.loads(pickle.dumps(puzzle.solve())) == copy.solve()


def test_the_steps_lead_to_the_solution(sudoku):
    cells = list(sudoku.convert("line").strip())
    for placed in (placed for step in sudoku.steps() for placed in step.place):
        cells[int(placed[1]) * 9 + int(placed[3]) - 10] = placed[5]
    solution = "".join(cells)
    assert sudoku.check(solution).status == "correct" and sudoku.hint(solution) is None
    assert not sudoku.check(solution[::-1]) and "wrong" in sudoku.hint(solution[::-1]).text


def test_a_puzzle_without_one_solution_has_no_rating():
    with pytest.raises(ValueError, match="several solutions"):
        q.Puzzle("." * 81).rate()


def test_generating_repeats_by_seed():
    killer = q.generate("sudoku", seed=3, with_="killer", size=6)
    assert killer == q.generate("sudoku", seed=3, with_="killer", size=6) and killer.check().status == "unique"
    assert q.generate("sudoku") != q.generate("sudoku")


def test_converting_keeps_the_puzzle_or_refuses(sudoku):
    assert q.Puzzle(q.read(SAMPLES / "crossword.txt").to_bytes("puz")).solve().solution.startswith("COMPASS/")
    assert sudoku.to_bytes("pdf").startswith(b"%PDF")
    with pytest.raises(ValueError, match="cage"):
        q.read(SAMPLES / "sudoku-killer.txt").convert("line")


def test_a_file_of_several_puzzles_is_read_only_as_such():
    assert [bool(puzzle.check()) for puzzle in q.read_all(SAMPLES / "sudoku-batch.txt")] == [True] * 5
    with pytest.raises(ValueError, match="several puzzles"):
        q.read(SAMPLES / "sudoku-batch.txt")


def test_an_error_names_its_place_in_any_process():
    with pytest.raises(q.InputError) as caught:
        q.Puzzle("1 2 3 4\n3 4 1 2\n2 1 % 3\n4 3 2 1", kind="sudoku")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.line, error.column) == (3, 5) and str(error).startswith("<text>:3:5: ")


def test_results_draw_themselves(sudoku):
    for drawn in (sudoku, sudoku.solve()):
        texts = xml.dom.minidom.parseString(drawn._repr_svg_()).getElementsByTagName("text")
        assert len(texts) == (25 if drawn is sudoku else 81)
    steps = sudoku.steps()
    assert steps[3].text in steps[3]._repr_html_() and steps[4].text not in steps[3]._repr_html_()
    assert steps._repr_html_().count("&lt;svg") >= len(steps)
    assert sudoku.hint().text in sudoku.hint()._repr_html_()


def test_a_comparison_has_a_row_for_each_run():
    comparison = q.compare(kind="queens", size=range(4, 7), preset=["mac", "backtracking"])
    assert comparison.to_frame().groupby("configuration").size().to_dict() == {"backtracking": 3, "mac": 3}
    assert "&lt;svg" in comparison._repr_html_()
