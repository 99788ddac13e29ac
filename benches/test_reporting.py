"""Tests of how timings become ratios, verdicts and a chart."""

import unittest
from dataclasses import replace
from xml.etree import ElementTree

import chart
from compare import Line, mean_line, row_lines
from report import ratio_text
from results import Result, Timing
from row import Command, Rival, Row, Workload

ROW = Row("r", Workload(), Command("a", "a"), [Rival(Command("b", "b"), 2)], limit=10)
STOPPED = Timing([10], 1, stopped=True)


def took(*seconds: float) -> list[Timing]:
    return [Timing([time], 1) for time in seconds]


def lines(row: Row, ours: list[Timing], theirs: list[Timing], whole: int = 0) -> list[Line]:
    size = len(ours)
    result = Result("r", "", "", size, whole or size, 5, 1, ["case"] * size, {"a": ours, "b": theirs})
    return list(row_lines(row, result))


def verdicts(row: Row, ours: list[Timing], theirs: list[Timing], whole: int = 0) -> list[str]:
    return [f"{ratio_text(line)} {line.verdict}".strip() for line in lines(row, ours, theirs, whole)]


class Reporting(unittest.TestCase):
    def test_a_ratio_is_of_medians_and_memory_is_of_the_largest_case(self) -> None:
        ours, theirs = [Timing([1, 2, 90], 70), Timing([1, 1, 1], 5)], took(6, 3)
        self.assertEqual(verdicts(replace(ROW, max_megabytes=64), ours, theirs), ["3.00× met", "MISSED"])

    def test_each_summary_of_the_cases(self) -> None:
        ours, theirs = took(1, 1, 1), took(1, 1, 27)
        self.assertEqual(verdicts(ROW, ours, theirs), ["9.66× met"])
        self.assertEqual(verdicts(replace(ROW, summary="geometric mean"), ours, theirs), ["3.00× met"])
        self.assertEqual(verdicts(replace(ROW, summary="median"), ours, theirs), ["1.00× MISSED"])

    def test_a_near_miss_does_not_round_up_to_its_target(self) -> None:
        self.assertEqual(verdicts(ROW, took(1), took(1.999)), ["1.99× MISSED"])

    def test_a_stopped_case_makes_the_ratio_a_bound_and_ours_cannot_then_win(self) -> None:
        self.assertEqual(verdicts(ROW, took(2), [STOPPED]), ["≥5.00× met"])
        self.assertEqual(verdicts(ROW, [STOPPED, *took(1, 1, 1)], took(9, 9, 9, 9)), ["≤2.76× MISSED"])
        self.assertEqual(verdicts(replace(ROW, summary="median"), [STOPPED, *took(1, 1)], took(9, 9, 9)), ["9.00× met"])

    def test_a_sample_says_so_and_may_leave_only_its_share_undecided(self) -> None:
        row, ours = replace(ROW, rivals=[], may_stop=1), [STOPPED, *took(1)]
        self.assertEqual(verdicts(row, ours, []), ["met"])
        self.assertEqual(verdicts(row, ours, [], whole=50), ["MISSED"])
        (line,) = lines(row, ours, [], whole=50)
        self.assertEqual((line.work, line.ours, line.reduced), ("sample of 2 from 50, total", "1 decided", True))

    def test_a_fill_wins_if_both_its_scores_are_no_lower_or_the_rival_has_none(self) -> None:
        ours = [Timing([1], 1, score=(50, 51)), Timing([1], 1, score=(10, 20))]
        for theirs, won, verdict in [((50, 52), 1, "MISSED"), ((51, 51), 1, "MISSED"), ((50, 51), 2, "met")]:
            count, means = lines(replace(ROW, no_lower_on=2), ours, [Timing([1], 1, score=theirs), STOPPED])[1:]
            self.assertEqual((count.ours, count.verdict), (f"no lower on {won}", verdict))
            self.assertEqual((means.work, means.ours), ("1 filled by both", "worst 50.0, mean 51.00"))

    def test_a_groups_mean_takes_the_faster_peer_and_needs_every_peer(self) -> None:
        group = [Line("x", ratio=1), Line("x", ratio=50), Line("y", ratio=9), Line("other", ratio=0.1)]
        self.assertEqual(ratio_text(mean_line("g", 2, group, ["x", "y"])), "3.00×")
        self.assertEqual(mean_line("g", 2, [*group, Line("y")], ["x", "y"]).verdict, "missing")

    def test_a_loss_is_drawn_as_long_as_the_same_win_on_the_other_side(self) -> None:
        win = Line("<win>", beside="b", ratio=4, target=2, verdict="met")
        svg = ElementTree.fromstring(chart.chart([win, win._replace(ratio=0.25, verdict="MISSED")]))
        won, lost = (bar.attrib for bar in svg if bar.get("height") == "12")
        self.assertEqual((won["fill"], lost["fill"], won["width"]), (chart.BLUE, chart.RED, lost["width"]))
        self.assertAlmostEqual(float(lost["x"]) + float(lost["width"]), float(won["x"]))
        self.assertIn("<win>", [element.text for element in svg])
