"""Guessing the chance of a win where a run stops. c/guesses.h is the twin of this file.

The guess is a logistic regression: a weighted sum of what can be counted gives the log of the odds.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from golf_engine._search.encoding import FACE_DOWN, RANKS
from golf_engine._search.fair.futures import Future, Futures, RankCounts, one_of
from golf_engine._search.fair.prospects import ONE, SHARE
from golf_engine._table.cards import Rank

HALVING = 256  # logarithms are to base 2, in these steps
DOUBLING = 2**16  # of the odds, in a score
_SUREST = 24  # doublings of the odds either way; only search makes a result certain
_MOST_DRAWS = 108
_SLACKS = 5  # with more cards to spare, a rank is no worry


class Weights(NamedTuple):
    """What each thing adds to the score, in DOUBLINGs. See tests/fitting.py.

    With `d` draws left and a prospect of `2 ** -h`, the first six weigh `1`, `d` and `h`, and
    then the same divided by the square root of `d + 1`, since short games are more decided.
    """

    discount: int  # of a draw in the prospects, out of SHARE; chosen, not fitted
    constant: int
    draw: int
    halving: int
    constant_late: int
    draw_late: int
    halving_late: int
    card: int  # on the table
    card_outside: int  # the window
    card_face_down: int
    card_turning_up: int
    useful_draws: int  # times the share of unseen cards that an exposed card fits
    linked_rank: int  # exposed, with another exposed card that fits it
    slack_0: int  # for each rank on the table with no card to spare,
    slack_1: int  # with one, and so on
    slack_2: int
    slack_3: int
    slack_4: int


class Scoring(NamedTuple):
    """Weights in the form that the searches take."""

    discount: int
    by_draws: tuple[int, ...]
    per_halving_step: tuple[int, ...]  # also by draws
    per_thing: tuple[int, ...]  # in the order of Guesser.count_things


@lru_cache(maxsize=16)
def scoring_of(weights: Weights) -> Scoring:
    """Work out beforehand all that depends on the number of draws alone."""
    w = weights
    by_draws, per_step = [], []
    for draws in range(_MOST_DRAWS + 1):
        root = isqrt((draws + 1) * SHARE**2)
        late = (w.constant_late + w.draw_late * draws) * SHARE // root
        by_draws.append(w.constant + w.draw * draws + late)
        per_step.append((w.halving + w.halving_late * SHARE // root) // HALVING)
    things = w.card, w.card_outside, w.card_face_down, w.card_turning_up
    things_shown = w.useful_draws // SHARE, w.linked_rank
    return Scoring(
        w.discount, tuple(by_draws), tuple(per_step), things + things_shown + w[-_SLACKS:]
    )


def halvings(chance: int) -> int:
    """How often ONE must be halved to give `chance`, in HALVINGs; straight between powers of 2."""
    whole = chance.bit_length() - 1
    return (ONE.bit_length() - whole) * HALVING - (chance * HALVING >> whole)


class Guesser:
    """Guesses for the futures of one view."""

    def __init__(self, futures: Futures, prospects: Sequence[int], scoring: Scoring) -> None:
        self.futures, self.prospects, self.scoring = futures, prospects, scoring
        self.tops_for = [sum(map(one_of, tops)) for tops in futures.tops_for]

    def guess(self, future: Future) -> int:
        """The chance of a win after stopping at `future`, above 0 and below ONE."""
        scoring = self.scoring
        score = scoring.by_draws[future.draws]
        score += scoring.per_halving_step[future.draws] * self.prospect_halvings(future)
        score += sum(map(int.__mul__, scoring.per_thing, self.count_things(future)))
        return _chance_of(score)

    def prospect_halvings(self, future: Future) -> int:
        """The lower this is, the fewer draws the cards left should need."""
        return halvings(self.prospects[future.index_in_window] or 1)

    def count_things(self, future: Future) -> list[int]:
        """What Weights weighs, from `card` on."""
        cards, exposed = self.futures.table.cards, future.exposed
        shown = useful = turning_up = 0  # the first two have a 1 for each such rank
        while exposed:
            card = cards[(exposed & -exposed).bit_length() - 1]
            exposed ^= card.bit
            shown |= 1 << 4 * card.rank
            useful |= self.tops_for[card.rank]
            turning_up += card.rank == FACE_DOWN
        useful_draws = (
            _total(future.unseen & useful * 15) * SHARE // (future.draws + future.face_down)
        )

        by_slack = [0] * (_SLACKS + 1)
        known, slack = future.known, future.slack % 256 ** len(Rank)
        for spare in slack.to_bytes(len(Rank), "little"):  # the first sets are the single ranks
            known >>= 4
            if known & 15:
                by_slack[min(max(spare - 128, 0), _SLACKS)] += 1
        cards_counted = [future.left, future.outside, future.face_down, turning_up]
        return [*cards_counted, useful_draws, (shown & useful).bit_count(), *by_slack[:_SLACKS]]


def _total(counts: RankCounts) -> int:
    every_other = int.from_bytes(b"\x0f" * (RANKS // 2))
    return ((counts & every_other) + (counts >> 4 & every_other)) % 255


def _chance_of(score: int) -> int:
    score = min(max(score, -_SUREST * DOUBLING), _SUREST * DOUBLING) + _SUREST * DOUBLING
    doublings, part = divmod(score, DOUBLING)
    odds = ((DOUBLING + part) // 2 << doublings) * ONE // (DOUBLING // 2 << _SUREST)  # times ONE
    return ONE - ONE * ONE // (odds + ONE)
