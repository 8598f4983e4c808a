"""A user's program. mypy checks each `assert_type`, and the tests also run it."""

from random import Random
from typing import assert_type

from golf_engine import (
    Card,
    Deal,
    Game,
    GameState,
    Level,
    MemoryStore,
    Move,
    PlayerView,
    Profile,
    RuleSet,
    Step,
    dumps,
    from_dict,
    loads,
    to_dict,
)
from golf_engine.experiments import PERFECT, Player, run
from golf_engine.solver import solve
from golf_engine.strategies import Lookahead, Strategy, hint


def last_move(view: PlayerView, rng: Random) -> Move:
    return view.legal_moves()[-1]


rules = RuleSet.custom("two-step", lambda top, card: abs(top - card) in (1, 2))
five = Deal.numbered(5)
state = GameState.start(Deal([[Card.parse("5C")]], five.waste, []), rules)
assert_type(state.top, Card | None)
assert_type(loads(dumps(state), GameState), GameState)
assert_type(from_dict(to_dict(state.view()), PlayerView), PlayerView)
assert_type(solve(state).moves, tuple[Move, ...])
assert_type(hint(state.view()), Move | None)

profile = Profile.open(MemoryStore())
steps: list[Step] = []
profile.subscribe(steps.append)
assert_type(loads(dumps(profile.new_game(Level.HARD)), Game), Game)
assert_type(profile.get("volume", 0.5), float)
assert_type(profile.stats(Level.HARD).win_rate, float | None)

strategies: list[Strategy] = [last_move, Lookahead(effort=0.5)]
players: dict[str, Player] = {"perfect": PERFECT, "mine": strategies[0]}
assert_type(run(rules=rules, players=players, deals=1).rows()[0]["deal"], str)
results = run(rules=[rules], players={"perfect": PERFECT, "mine": last_move}, deals=[5, five])
assert_type(results.summary(player="mine").interval, tuple[float, float])
