"""What a player aims at. To the fair searches, a goal is only what each end of a game is worth."""

from typing import Literal, NamedTuple, get_args

from golf_engine._search.encoding import Problem

Goal = Literal["win", "strokes"]


def check_goal(goal: str) -> Goal:
    """Return `goal`, if it is one."""
    if goal not in get_args(Goal):
        raise ValueError(f"goal must be 'win' or 'strokes', not {goal!r}")
    return "win" if goal == "win" else "strokes"


class Payoff(NamedTuple):
    """A game's *worth*, an integer that is never negative. More is better."""

    cleared: int
    per_card: int  # less for each card left on the table
    per_draw: int  # more for each card left in the stock, once the table is cleared

    def worth_at_end(self, cards_left: int, draws_left: int) -> int:
        """The worth of a game that has ended so."""
        if cards_left:
            return max(0, self.cleared - cards_left * self.per_card)
        return self.cleared + draws_left * self.per_draw

    def meaning(self, worth: float) -> float:
        """A mean worth as a chance of a win, or as strokes."""
        return (self.cleared - worth) / self.per_card if self.per_draw else worth / self.cleared


def payoff_for(goal: Goal, problem: Problem, most: int, weights: bytes = b"") -> Payoff:
    """The payoff under which no game is worth over `most`. A card counts as its weight, or as 1."""
    if goal == "win":
        return Payoff(cleared=most, per_card=most, per_draw=0)
    weight = sum(weights) or len(problem.cards)
    of_a_draw = weight // len(problem.cards)
    stroke = most // (weight + of_a_draw * problem.draws)
    return Payoff(cleared=stroke * weight, per_card=stroke, per_draw=stroke * of_a_draw)
