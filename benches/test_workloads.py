"""Tests that inputs are what they claim to be, and that wrong answers to them are caught."""

import random
import shutil
import tempfile
import unittest
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from row import Answer, BenchError, Setup
from workloads import constructing, crosswords, generated, hard_sudoku, minizinc, quasigroups
from workloads.flatten import GECODE, MODELS, flatten
from workloads.latin import latin_units, sudoku_units, sudoku_values, verify_completion
from workloads.sudoku_sets import SudokuStream, shuffled

SOLVED = "".join("123456789"[(3 * row + row // 3 + column) % 9] for row in range(9) for column in range(9))
MINIMAL = "8.49.........3....7..5.1.2.1...2.........745...9..467...5.8..........18.3...69..7"
needs_minizinc = unittest.skipUnless(shutil.which("minizinc") and shutil.which("fzn-gecode"), "needs MiniZinc")


class Workloads(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.setup = Setup({GECODE: ["fzn-gecode"]}, Path(scratch.name), Path(scratch.name))

    def file(self, name: str, text: str) -> Path:
        path = self.setup.data / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def judged(self, judge: Callable[[Path, str], Answer], right: str, wrong: dict[str, str]) -> Answer:
        """Each wrong output must be refused with its message, and the right one accepted."""
        for output, message in wrong.items():
            with self.subTest(output), self.assertRaisesRegex(BenchError, message):
                judge(self.file("output", output), GECODE)
        return judge(self.file("output", right), GECODE)

    def test_a_shuffle_keeps_a_grid_valid_and_changes_it(self) -> None:
        grids = {shuffled(f"{SOLVED}\n".encode(), random.Random(seed)).decode().strip() for seed in range(50)}
        self.assertEqual(len(grids), 50)
        for grid in grids:
            verify_completion([0] * 81, sudoku_values(grid), sudoku_units(9))

    def test_an_exact_number_of_puzzles_cuts_the_last_copy(self) -> None:
        self.file("sudoku/sets/easy.txt", f"{SOLVED}\n" * 3)
        (case,) = SudokuStream("easy", 7).prepare(self.setup, 1).cases
        self.assertEqual((case.puzzles, len(Path(str(case.values["input"])).read_text().split())), (7, 7))

    def test_a_sample_is_evenly_spread_and_never_more_than_the_whole(self) -> None:
        self.assertEqual(replace(self.setup, sample=5).spread(range(50)), [5, 15, 25, 35, 45])
        self.assertEqual(replace(self.setup, sample=5).spread(range(3)), [0, 1, 2])

    def test_a_big_grid_must_keep_its_givens_and_its_boxes(self) -> None:
        wrong = {"1234234134124123": "lacks a value", "2134341212434321": "changes a given", "none": "4 cells"}
        self.judged(partial(hard_sudoku.judge_grids, ["1" + "." * 15]), "1234341221434321", wrong | {"": "0 answers"})

    def test_a_generated_puzzle_must_be_unique_and_minimal(self) -> None:
        wrong = {MINIMAL.replace("1", ".").replace("2", "."): "exactly one", SOLVED: "does not need", "": "expected"}
        self.judged(partial(generated.judge, 1), MINIMAL, wrong)

    def test_quasigroup_holes_are_even_and_cut_from_a_latin_square(self) -> None:
        given = quasigroups.with_holes(30, 11, random.Random(1))
        self.assertEqual({line.count(0) for line in [*given, *zip(*given)]}, {11})
        square = quasigroups.latin_square(30, random.Random(1))
        verify_completion(sum(given, []), sum(square, []), latin_units(30))
        wrong = {"[1, 2, 1, 2]": "lacks a value", "=====UNSATISFIABLE=====": "0 cells"}
        self.judged(partial(quasigroups.judge, [[1, 0], [0, 0]]), "x = array2d(1..2, 1..2, [1, 2, 2, 1]);", wrong)

    def test_a_fill_in_must_use_each_word_as_often_as_it_is_listed(self) -> None:
        self.file("grid.words", "01\n01\n10\n10\n")
        judge = partial(crosswords.judge_fill_in, self.file("grid.txt", "__\n__\n"))
        self.judged(judge, "01/10", {"01/01": "exactly the words", "none": "not a fill"})

    def test_a_dictionary_fill_has_the_shape_and_listed_words_once_each(self) -> None:
        scores = crosswords.read_scores(self.file("list", "cat;60\nCAT;10\ncow\ncab;0\n"))
        judge = partial(crosswords.judge_fill, self.file("grid", "...\n.##\n.##\n"), scores)
        wrong = {"CAT/A##/T##": "2 times", "CAT/A##/B##": "CAB is not", "CAT/O#X/W##": "not a fill", "": "not a fill"}
        self.assertEqual(self.judged(judge, "cat\no##\nw##\n", wrong), Answer("filled", (50, 55)))

    def test_all_fills_are_the_same_in_either_programs_layout(self) -> None:
        judge = partial(constructing.judge_all, "../.?")
        ours = self.judged(judge, "ab/c?\nba/c?\n", {"ab/c?\nab/c?\n": "twice"})
        theirs = "--- Solution 1 ---\nBA\nC*\n\n--- Solution 2 ---\nAB\nCD\n"
        self.assertEqual(self.judged(judge, theirs, {}), ours)
        self.assertNotEqual(self.judged(judge, theirs.replace("AB", "AA"), {}), ours)

    def test_a_slots_words_are_listed_fit_and_come_best_first(self) -> None:
        judge = partial(constructing.judge_words, "C..", {"CAT": 60, "COW": 50, "DOG": 50})
        self.judged(judge, "cat\ncow\n", {"cow\ncat\n": "best first", "dog\n": "DOG", "": "no word"})

    def test_an_enumeration_must_be_whole_and_without_repeats_in_any_order(self) -> None:
        one, two, end = "x = [1, 2];\n----------\n", "x = [2,1];\n----------\n", "==========\n"
        judge = partial(minizinc.judge_all, 2)
        answer = self.judged(judge, one + two + end, {one + one + end: "1 different", one + two: "and ''"})
        self.assertEqual(self.judged(judge, two + one.replace(" ", "") + end, {}), answer)
        self.assertNotEqual(self.judged(judge, one + two.replace("2", "3") + end, {}), answer)

    @needs_minizinc
    def test_an_instance_needs_the_known_optimum_proved_by_a_real_solution(self) -> None:
        model = [self.file("m.mzn", "var 1..9: x; var 1..9: y; constraint x * y = 12; solve minimize x;")]
        judge = partial(minizinc.judge_instance, self.setup, model, flatten(self.setup, "m", model, [GECODE]), "opt=2")
        said = "x = {};\ny = {};\n----------\n{}".format
        wrong = {said(2, 5, "=" * 10): "does not satisfy", said(3, 4, "=" * 10): "opt=3", said(2, 6, ""): "best=2"}
        self.assertEqual(self.judged(judge, said(2, 6, "=" * 10), wrong | {"": "nothing"}).key, "opt=2")

    @needs_minizinc
    def test_globals_reach_gecode_whole(self) -> None:
        extra = """include "globals.mzn"; array[1..4] of var 1..4: a; array[1..4] of var 0..4: b;
            constraint table(a, [|2, 4, 1, 3|3, 1, 4, 2|]) /\\ inverse(q, a) /\\ circuit(a) /\\ count(a, b[1], b[2]);
            constraint regular(a, 1, 4, [|1, 1, 1, 1|], 1, {1}) /\\ lex_less(a, q);
            constraint global_cardinality(a, 1..4, b);"""
        model: list[str | Path] = [MODELS / "queens.mzn", self.file("extra.mzn", extra), "-D", "n=4"]
        lines = flatten(self.setup, "m", model, [GECODE])[GECODE].read_text().splitlines()
        used = {line.split()[1].partition("(")[0] for line in lines if line.startswith("constraint")}
        whole = {"all_different_int", "inverse_offsets", "count", "array_int_lt"}
        whole |= {f"gecode_{name}" for name in ("table_int", "regular", "circuit", "global_cardinality")}
        self.assertEqual(used - {"int_lin_eq"}, whole)
