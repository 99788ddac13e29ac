"""The Challenge's pairwise score, and the check that no two answers contradict each other."""

from collections.abc import Sequence

from optimisation.challenge import Outcome


def quality(outcome: Outcome) -> tuple[bool, bool, int]:
    """Greater is better."""
    sign = -1 if outcome.goal == "minimize" else 1
    return outcome.is_proved, outcome.is_solved, sign * (outcome.objective or 0)


def points(ours: Outcome, theirs: Outcome) -> float | None:
    """Our share of an instance's point. Nobody scores where neither found anything."""
    if not any(outcome.is_solved or outcome.is_proved for outcome in (ours, theirs)):
        return None
    if quality(ours) != quality(theirs):
        return float(quality(ours) > quality(theirs))
    return theirs.seconds / (ours.seconds + theirs.seconds) if ours.is_proved else 0.5


def share(ours: Sequence[Outcome], theirs: Sequence[Outcome]) -> float:
    scored = [point for pair in zip(ours, theirs) if (point := points(*pair)) is not None]
    return sum(scored) / len(scored) if scored else 0.0


def contradicts(one: Outcome, other: Outcome) -> bool:
    """Whether either has a solution that the other proved there cannot be."""
    return any(a.is_proved and b.is_solved and quality(b)[1:] > quality(a)[1:] for a, b in ((one, other), (other, one)))
