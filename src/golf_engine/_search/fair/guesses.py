"""Guessing the chance of a win where a run stops. c/guesses.h is the twin of this file.

The guess is a logistic regression: a weighted sum of what can be counted gives the log of the odds.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import isqrt
from operator import mul
from typing import NamedTuple

from golf_engine._search.encoding import RANKS
from golf_engine._search.fair.futures import Future, Futures, RankCounts, one_of
from golf_engine._search.fair.prospects import ONE, SHARE
from golf_engine._search.slack import SETS
from golf_engine._table.cards import Rank

HALVING = 256  # logarithms are to base 2, in these steps
DOUBLING = 2**16  # of the odds, in a score
_SUREST = 24  # doublings of the odds either way; only search makes a result certain
EARLY = 24  # with more draws left than this, the weights change no more
_SINGLE_RANKS = len(Rank)  # the first sets of a Slack
_EVEN_RANKS = int.from_bytes(b"\x0f" * (RANKS // 2))
_WHOLE_COUNT = 0b1111
_SLACKS = 5  # with more slack, a rank is no worry

FEATURES = (
    "constant",
    "draws left",
    "halvings of the prospect",
    "cards left",
    "cards outside the window",
    "share of unseen cards that an exposed card fits",
    "exposed ranks that an exposed card fits",
    *(f"ranks on the table with a slack of {slack}" for slack in range(_SLACKS)),
)


class Weights(NamedTuple):
    """What each of the FEATURES adds to the score: `always + late / sqrt(draws left + 1)`."""

    discount: int  # of a draw in the prospects, out of SHARE; from 190 to 220 all fit about as well
    always: tuple[int, ...]
    late: tuple[int, ...]


class Scoring(NamedTuple):
    """Weights as the searches take them: a row of FEATURES for each number of draws to EARLY."""

    discount: int
    rows: tuple[int, ...]


@lru_cache(maxsize=16)
def scoring_of(weights: Weights) -> Scoring:
    """Work out the rows."""
    if len(weights.always) != len(FEATURES):
        raise ValueError("weights.py needs a pair for each feature; (0, 0) will do until fitted")
    rows = []
    for draws in range(EARLY + 1):
        root = isqrt((draws + 1) * SHARE**2)
        pairs = zip(weights.always, weights.late, strict=True)
        rows += [always + late * SHARE // root for always, late in pairs]
    return Scoring(weights.discount, tuple(rows))


def halvings(chance: int) -> int:
    """How often ONE must be halved to give `chance`, in HALVINGs; straight between powers of 2."""
    whole = chance.bit_length() - 1
    return (ONE.bit_length() - whole) * HALVING - (chance * HALVING >> whole)


class Guesser:
    """Guesses for the futures of one view."""

    def __init__(self, futures: Futures, prospects: Sequence[int], scoring: Scoring) -> None:
        self.futures, self.prospects = futures, prospects
        self.tops_for = [sum(map(one_of, tops)) for tops in futures.tops_for]
        width = len(FEATURES)
        self.rows = [scoring.rows[at : at + width] for at in range(0, len(scoring.rows), width)]

    def guess(self, future: Future) -> int:
        """The chance of a win after stopping at `future`, above 0 and below ONE."""
        weights = self.rows[min(future.draws, EARLY)]
        return _chance_of(sum(map(mul, weights, self.features(future))))

    def features(self, future: Future) -> list[int]:
        """The value of each of the FEATURES."""
        shown = tops = 0  # one of each exposed rank, and of each rank that those fit on
        cards = future.exposed
        while cards:
            card = self.futures.table.cards[(cards & -cards).bit_length() - 1]
            cards ^= card.bit
            shown |= 1 << 4 * card.rank
            tops |= self.tops_for[card.rank]
        useful = _total(future.unseen & tops * _WHOLE_COUNT)

        by_slack = [0] * _SLACKS
        known = future.known
        for byte in future.slack.to_bytes(SETS, "little")[:_SINGLE_RANKS]:
            known >>= 4
            if known & 15 and byte < 128 + _SLACKS:
                by_slack[byte - 128 if byte > 128 else 0] += 1
        return [
            1,
            future.draws,
            halvings(self.prospects[future.index_in_window] or 1),
            future.left,
            future.outside,
            useful * SHARE // (future.draws + future.face_down),
            (shown & tops).bit_count(),
            *by_slack,
        ]


def _total(counts: RankCounts) -> int:
    return ((counts & _EVEN_RANKS) + (counts >> 4 & _EVEN_RANKS)) % 255  # the sum of its bytes


def _chance_of(score: int) -> int:
    score = min(max(score, -_SUREST * DOUBLING), _SUREST * DOUBLING) + _SUREST * DOUBLING
    doublings, part = divmod(score, DOUBLING)
    odds = ((DOUBLING + part) // 2 << doublings) * ONE // (DOUBLING // 2 << _SUREST)  # times ONE
    return ONE - ONE * ONE // (odds + ONE)
