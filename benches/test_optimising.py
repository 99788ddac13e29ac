"""Tests of the Challenge's score, of what is kept between runs, and of the job shops' judge."""

import tempfile
import unittest
from pathlib import Path

from optimisation import job_shops
from optimisation.challenge import Instance, Outcome
from optimisation.contest import MATCHES, Contest, keep_if_current
from optimisation.score import contradicts, points, share
from optimisation.timed import each_instance, timed_rows
from results import Result, Timing
from row import BenchError


def best(objective: int, goal: str = "minimize") -> Outcome:
    return Outcome(goal, is_solved=True, objective=objective, seconds=10)


def optimum(objective: int, seconds: float = 1, goal: str = "minimize") -> Outcome:
    return Outcome(goal, is_solved=True, is_proved=True, objective=objective, seconds=seconds)


NOTHING, NOT_FLATTENED, REFUTED = Outcome("minimize", seconds=10), Outcome(), Outcome("minimize", False, True, None, 1)


class Score(unittest.TestCase):
    def test_a_proof_wins_and_then_the_better_objective(self) -> None:
        for winner, loser in [
            (optimum(5, 9), best(5)),
            (best(4), best(5)),
            (best(5, "maximize"), best(4, "maximize")),
            (best(5), NOTHING),
            (best(-5, "maximize"), NOT_FLATTENED),
            (REFUTED, NOTHING),
        ]:
            self.assertEqual((points(winner, loser), points(loser, winner)), (1, 0))

    def test_equal_results_split_the_point_by_time_only_if_both_finished(self) -> None:
        self.assertEqual(points(optimum(5, 1), optimum(5, 3)), 0.75)
        self.assertEqual(points(best(5), best(5)), 0.5)

    def test_an_instance_on_which_neither_found_anything_does_not_count(self) -> None:
        self.assertEqual(share([best(4), NOTHING, best(5)], [best(5), NOT_FLATTENED, best(5)]), 0.75)

    def test_a_solution_contradicts_a_proof_that_there_is_none_so_good(self) -> None:
        for one, other in [(optimum(5), best(4)), (REFUTED, best(9)), (optimum(5), optimum(6))]:
            self.assertTrue(contradicts(one, other) and contradicts(other, one))
        for one, other in [(optimum(5), best(6)), (REFUTED, NOTHING), (best(4), best(5)), (optimum(5), optimum(5))]:
            self.assertFalse(contradicts(one, other) or contradicts(other, one))


class Table(unittest.TestCase):
    def verdicts(self, theirs: Outcome, check: bool | None) -> list[str]:
        contest = Contest([Instance("i", ())], {}, Path(), 10, checks={("quandary-1", "i"): check})
        contest.outcomes = {"quandary-1": {"i": optimum(5)}, "cp-sat-1": {"i": theirs}}
        return [line.verdict for line in contest.lines(MATCHES[:2])]

    def test_a_missing_peer_is_reported_and_a_fault_fails(self) -> None:
        self.assertEqual(self.verdicts(best(6), None), ["met", "met", "missing", "met"])
        self.assertEqual(self.verdicts(optimum(5), True), ["MISSED", "met", "missing", "met"])
        self.assertEqual(self.verdicts(best(4), True)[-1], "FAILED")
        self.assertEqual(self.verdicts(best(6), False)[-1], "FAILED")

    def test_the_worst_instance_is_named_and_so_is_each_that_misses(self) -> None:
        timings = {"quandary": [Timing([time], 1) for time in (1, 4, 3)], "gecode": [Timing([1], 1)] * 3}
        lines = each_instance(timed_rows(None, 60)[-1], Result("r", "m", cases=["a", "b", "c"], timings=timings))
        self.assertEqual([(line.work, line.verdict) for line in lines], [("the worst: b", "MISSED"), ("c", "MISSED")])


class Files(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def written(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    def test_the_outcomes_of_another_build_are_dropped(self) -> None:
        for build, again, is_kept in [("a", False, False), ("a", False, True), ("a", True, False), ("b", False, False)]:
            outcome = self.written("i.json", "{}")
            keep_if_current(self.folder, [self.written("program", build)], again)
            self.assertEqual(outcome.exists(), is_kept)

    def test_a_job_shop_is_read_from_either_form(self) -> None:
        data = "n_jobs = 2; n_machines = 2; % two\njob_task_machine = array2d(j, t, [0, 1, 1, 0]);"
        for file in (
            self.written("shop", "# two\n2 2\n0 3 1 2\n1 4 0 2\n"),
            self.written("shop.dzn", f"{data} job_task_duration = array2d(j, t, [3, 2, 4, 2]);"),
        ):
            self.assertEqual(job_shops.read_jobs(file), [[(0, 3), (1, 2)], [(1, 4), (0, 2)]])

    def test_a_schedule_with_an_overlap_is_refused(self) -> None:
        jobs = [[(0, 3), (1, 2)], [(1, 4), (0, 2)]]
        self.assertEqual(job_shops.judge(jobs, self.written("out", "0 4/0 5\n"), "").key, "7")
        for wrong in ("0 3/0 4", "0 4/0 3", "-1 4/0 4", "0 4", "unknown"):
            self.assertRaises(BenchError, job_shops.judge, jobs, self.written("out", wrong), "")
