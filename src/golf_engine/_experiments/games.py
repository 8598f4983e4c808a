"""Playing an experiment's games, here or in a worker. Each game's outcome is one byte."""

import time
import traceback
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from golf_engine._experiments.plan import Perfect, Plan
from golf_engine._search.exact.solver import Verdict, solve
from golf_engine._search.fair.strategies import Strategy
from golf_engine._table.cards import spell
from golf_engine._table.deals import Deal
from golf_engine._table.scoring import strokes
from golf_engine._table.state import GameState

PAR = 120  # a strategy's outcome is PAR plus its strokes; the solver's lie beyond any of those
WINNABLE, UNWINNABLE, UNKNOWN = 0, 250, 251
_VERDICTS = {Verdict.WINNABLE: WINNABLE, Verdict.UNWINNABLE: UNWINNABLE, Verdict.UNKNOWN: UNKNOWN}


class Failure(Exception):
    """The run cannot go on. The caller gets this message in an ExperimentError."""


class Chunk(NamedTuple):
    """A worker's report: outcomes deal by deal, and any failure with its traceback."""

    outcomes: bytes
    seconds: float
    failure: Failure | None


def won_in(outcome: int) -> bool | None:
    """Whether the game was won; None if the solver could not tell."""
    return None if outcome == UNKNOWN else outcome <= PAR


def strokes_in(outcome: int) -> int | None:
    """The game's strokes; None for the solver's verdict."""
    return outcome - PAR if WINNABLE < outcome < UNWINNABLE else None


def deal_label(deal: int | Deal, index: int) -> int | str:
    """A deal's number, or else its place among those given."""
    number = deal.number if isinstance(deal, Deal) else deal
    return f"deals[{index}]" if number is None else number


def play_chunk(plan: Plan, start: int, deals: Sequence[int | Deal]) -> Chunk:
    """Play `deals` until one fails."""
    began, outcomes, failure = time.perf_counter(), bytearray(), None
    try:
        for index, deal in enumerate(deals, start):
            outcomes += play_deal(plan, index, deal)
    except Failure as error:
        failure = Failure(str(error))  # without its cause, which may not survive the trip
        failure.add_note("".join(traceback.format_exception(error.__cause__)))
    return Chunk(bytes(outcomes), time.perf_counter() - began, failure)


def play_deal(plan: Plan, index: int, given: int | Deal) -> bytearray:
    """The outcomes of one deal, in the order of `plan.cells()`."""
    outcomes = bytearray()
    for layout_label, layout in plan.layouts.items():
        deal = given if isinstance(given, Deal) else Deal.numbered(given, layout=layout)
        for rules_label, rules in plan.rules.items():
            start = GameState.start(deal, rules)
            for player_label, player in plan.players.items():
                try:
                    if isinstance(player, Perfect):
                        outcomes.append(_VERDICTS[solve(start).verdict])
                    else:
                        outcomes.append(PAR + _play_out(start, player, plan.seed))
                except Exception as error:
                    raise Failure(
                        f"player {player_label!r} failed on deal {deal_label(given, index)}"
                        f" under rules {rules_label!r} (layout {layout_label}, seed {plan.seed}):"
                        f" {type(error).__name__}: {error}"
                    ) from error
    return outcomes


def _play_out(state: GameState, strategy: Strategy, seed: str) -> int:
    # Seeded from face-up cards only, so it holds no clue to the others, and a game can be
    # replayed by itself.
    face_up = "/".join(map(spell, (*state.face_up, state.waste)))
    rng = Random(f"{face_up}|{seed}".encode("utf-8", "surrogatepass"))
    while state.legal_moves():
        state = state.apply(strategy(state.view(), rng))
    return strokes(state.cards_left, len(state.stock))
