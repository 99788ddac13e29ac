"""Tests of running, saving and merging rows, with shell commands in place of solvers."""

import contextlib
import io
import json
import sys
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path

import run
from measure import measure
from results import Result
from row import BenchError, Command, Rival, Row, Setup
from test_workloads import needs_minizinc
from workloads.sudoku_sets import SudokuSet

SOLVED = bytes(b"123456789"[(3 * row + row // 3 + column) % 9] for row in range(9) for column in range(9)) + b"\n"
ECHO = """sh -c 'cat "$2"' sh"""  # stands in for `quandary check FILE ...`
#: Stands in for a `fzn-quandary` that fails unless the model has the constraint of its own build.
FLATZINC = """#!/bin/sh
[ "$1" = --register ] && exec cp {folder}/quandary.msc "$2"
grep -q "constraint {build}" "$4" && echo =====UNSATISFIABLE=====
"""


class Running(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.data = Path(scratch.name)
        (self.data / "sudoku/sets").mkdir(parents=True)
        for name in ("easy", "17clue"):
            (self.data / f"sudoku/sets/{name}.txt").write_bytes(SOLVED * 3)

    def bench(self, *args: str | Path, row: str = "sudoku/easy") -> tuple[int, str]:
        said = io.StringIO()
        with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
            status = run.main([row, "--data", str(self.data), "--seconds", "0", "--quandary", ECHO, *map(str, args)])
        return status, said.getvalue()

    def beside_cat(self, rival: Command, program: list[str], limit: int | None = None, runs: int = 1) -> Result:
        row = Row("r", SudokuSet("easy"), Command("pipe", "cat", (), piped=True), [Rival(rival)], limit=limit)
        setup = Setup({"cat": ["cat"], rival.program: program}, self.data, self.data)
        return measure(row, replace(setup, runs=runs, seconds=0))

    def test_a_missing_peer_is_reported_and_the_rest_are_timed(self) -> None:
        status, said = self.bench("--peer", "tdoku=cat", "--peer", "sudoku-crate=./absent")
        self.assertEqual(status, 0)
        self.assertRegex(said, r"\| sudoku-crate .*\| missing")
        self.assertRegex(said, r"\| tdoku .* MB +\| [\d.]+× ")
        self.assertRegex(self.bench("--peer", "tdoku=cat", "--peer", "tdoku=")[1], r"\| tdoku .*\| missing")
        self.assertEqual(self.bench("--strict")[0], 1)

    def test_another_build_takes_the_place_of_the_peers(self) -> None:
        other = self.data / "quandary"
        other.write_text('#!/bin/sh\ncat "$2"\n')
        other.chmod(0o755)
        status, said = self.bench("--beside", self.data, "--peer", "tdoku=cat")
        self.assertEqual(status, 0)
        self.assertRegex(said, r"\| other build .* MB +\| [\d.]+× +\| 0.95×")
        self.assertNotIn("tdoku", said)

    @needs_minizinc
    def test_each_build_gets_a_model_that_its_own_library_flattened(self) -> None:
        (self.data / "m.mzn").write_text('include "own.mzn"; var 1..2: x; constraint own(x); solve satisfy;')
        (self.data / "minizinc").mkdir()
        (self.data / "minizinc/instances.tsv").write_text("model\tdata\tresult\nm.mzn\t-\tUNSAT\n")
        for build in ("new", "old"):
            folder = self.data / build
            folder.mkdir()
            (folder / "own.mzn").write_text(f"predicate {build}(var int: x); predicate own(var int: x) = {build}(x);")
            solver = {"id": build, "name": build, "version": "1", "mznlib": str(folder), "executable": "true"}
            (folder / "quandary.msc").write_text(json.dumps(solver))
            (folder / "fzn-quandary").write_text(FLATZINC.format(folder=folder, build=build))
            (folder / "fzn-quandary").chmod(0o755)
        builds = ("--fzn-quandary", self.data / "new/fzn-quandary", "--beside", self.data / "old")
        status, said = self.bench(*builds, "--minizinc-models", self.data, "--peer", "gecode=", row="minizinc")
        self.assertEqual(status, 0, said)
        self.assertRegex(said, r"\| other build .* MB +\| [\d.]+× +\| 0.95×")

    def test_a_peer_that_is_wrong_fails_or_hangs_is_not_timed(self) -> None:
        for command, message in [
            ("sed s/1/2/", "differ from those of tdoku"),
            ("head -n 1", "1 lines of answers for 3 puzzles"),
            ("sh -c 'exit 7'", "exited with 7"),
            ("sh -c 'sleep 60'", "was stopped"),
        ]:
            status, said = self.bench("--peer", f"tdoku={command}", "--timeout", "2")
            self.assertEqual(status, 2)
            self.assertIn(message, said)
            self.assertNotIn("×", said)

    def test_a_pipe_carries_the_same_input_and_memory_is_each_commands_own(self) -> None:
        hog = [sys.executable, "-c", "import sys; held = b'x' * 80_000_000; print(open(sys.argv[1]).read(), end='')"]
        timings = self.beside_cat(Command("hog", "hog"), hog).timings
        self.assertLess(timings["pipe"][0].megabytes, 8)
        self.assertGreater(timings["hog"][0].megabytes, 80)

    def test_a_command_that_cannot_start_is_an_error(self) -> None:
        with self.assertRaisesRegex(BenchError, "x on easy: exited with 127"):
            self.beside_cat(Command("x", "x"), ["./absent"])

    def test_a_case_at_the_limit_counts_as_the_limit_and_is_not_run_again(self) -> None:
        timings = self.beside_cat(Command("x", "x"), ["sh", "-c", "while :; do :; done"], limit=1, runs=3).timings
        self.assertEqual((timings["x"][0].seconds, timings["x"][0].stopped), ([1], True))
        self.assertEqual((len(timings["pipe"][0].seconds), timings["pipe"][0].stopped), (3, False))

    def test_a_self_timed_peer_must_give_its_time(self) -> None:
        rival = Command("x", "x", self_timed=True)
        timings = self.beside_cat(rival, ["sh", "-c", 'cat "$0"; echo seconds=7.5 >&2'], runs=2).timings
        self.assertEqual(timings["x"][0].seconds, [7.5, 7.5])
        with self.assertRaisesRegex(BenchError, "did not print its time"):
            self.beside_cat(rival, ["cat"])

    def test_saved_results_merge_and_the_later_one_of_a_row_wins(self) -> None:
        first, second = self.data / "first.json", self.data / "second.json"
        self.bench("--save", first, "--runs", "1")
        self.bench("--save", first, "--runs", "2", row="sudoku/17clue")
        self.bench("--save", second, "--peer", "tdoku=false")
        status, said = self.bench("--load", first, row="sudoku")
        self.assertEqual(status, 0)
        self.assertRegex(said, r"(?s)easy +\| 3, 1 run .*unbiased [ |]+ not run.*17clue +\| 3, 2 runs")
        status, said = self.bench("--load", first, "--load", second, row="sudoku")
        self.assertEqual(status, 2)
        self.assertRegex(said, r"(?s)easy [ |]+ FAILED.*17clue +\| 3, 2 runs")

    def test_results_of_another_machine_or_a_damaged_file_are_refused_and_kept(self) -> None:
        path = self.data / "saved.json"
        for text, message in [('[{"row": "a", "machine": "b"}]', "different machines"), ("[1", "saved results")]:
            path.write_text(text)
            status, said = self.bench("--save", path)
            self.assertEqual(status, 2)
            self.assertIn(message, said)
            self.assertIn(text[:2], path.read_text())
            self.assertNotIn("easy", path.read_text())

    def test_the_table_replaces_only_the_marked_part_of_a_page(self) -> None:
        page = self.data / "page.md"
        page.write_text("above\n<!-- results -->\nstale\n<!-- end of results -->\nbelow\n")
        for _ in range(2):
            self.bench("--markdown", page, "--chart", self.data / "chart.svg")
        self.assertRegex(page.read_text(), r"(?s)^above\n<!-- results -->\n!\[.*\]\(chart.svg\).*\|\n<!--.*>\nbelow\n$")
        self.assertEqual((page.read_text().count("| Row"), page.read_text().count("stale")), (1, 0))
        page.write_text("no markers")
        self.assertEqual((self.bench("--markdown", page)[0], page.read_text()), (2, "no markers"))
