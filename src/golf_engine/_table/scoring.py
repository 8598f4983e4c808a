"""Points and strokes."""

import attrs

from golf_engine._checks import LARGEST, instance, real, validator, whole
from golf_engine._table.state import GameState

_MOST = 10**12  # keeps every total within what a save can hold


def strokes(cards_left: int, stock_left: int) -> int:
    """One for each card left in the columns; after a win, -1 for each left in the stock."""
    return cards_left or -stock_left


@attrs.frozen(kw_only=True)
class Score:
    """A score at one moment: `points` is `card_points - time_penalty`, at least 0, plus the bonus.

    `most_played` is the most cards that have been out of the columns at once.
    """

    points: int = attrs.field(init=False)
    card_points: int = attrs.field(validator=validator(whole, 0, LARGEST // 2))
    time_penalty: int = attrs.field(validator=validator(whole))
    time_bonus: int = attrs.field(validator=validator(whole, 0, _MOST))
    strokes: int = attrs.field(validator=validator(whole, -LARGEST))
    seconds: float = attrs.field(validator=validator(real))
    most_played: int = attrs.field(validator=validator(whole))

    def __attrs_post_init__(self) -> None:
        points = max(0, self.card_points - self.time_penalty) + self.time_bonus
        object.__setattr__(self, "points", points)


@attrs.frozen(kw_only=True)
class Scorer:
    """How points are earned and lost. Time only ever costs points that were earned."""

    points_per_card: int = attrs.field(default=10, validator=validator(whole, 0, _MOST))
    penalty: int = attrs.field(default=30, validator=validator(whole, 0, _MOST))
    penalty_seconds: int = attrs.field(default=30, validator=validator(whole, 1, _MOST))
    win_bonus: int = attrs.field(default=600_000, validator=validator(whole, 0, _MOST))

    def score(
        self, state: GameState, seconds: float = 0, *, previous: Score | None = None
    ) -> Score:
        """The score of `state`, `seconds` after the deal.

        `previous` is the score at the last move. Without it, the cards count as played
        before any time was charged.
        """
        played = instance("state", state, GameState).cards_played
        seconds = real("seconds", seconds)
        charged, since, most = 0, 0.0, played
        if previous is not None:
            instance("previous", previous, Score)
            charged, since, most = previous.time_penalty, previous.seconds, previous.most_played
        if seconds < since:
            raise ValueError(f"seconds ({seconds}) must not be before previous.seconds ({since})")
        marks = int(seconds) // self.penalty_seconds - int(since) // self.penalty_seconds
        left = state.cards_left
        return Score(
            card_points=played * self.points_per_card,
            time_penalty=min(charged + marks * self.penalty, penalty_cap(self, most)),
            time_bonus=0 if left else self.win_bonus // max(1, int(seconds)),
            strokes=strokes(left, len(state.stock)),
            seconds=seconds,
            most_played=max(most, played),
        )


def penalty_cap(scorer: Scorer, most_played: int) -> int:
    """The most that time can have cost: the plain worth of the cards that were played."""
    return most_played * scorer.points_per_card
