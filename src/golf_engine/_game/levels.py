"""Levels: the rules, the table and the scoring that a player chooses together."""

from __future__ import annotations

from typing import ClassVar

import attrs

from golf_engine._checks import instance, label, validator
from golf_engine._errors import InvalidDealError
from golf_engine._game import words
from golf_engine._search.exact.solver import DEFAULT_NODES, Verdict, solve
from golf_engine._table.deals import Deal
from golf_engine._table.layouts import Layout
from golf_engine._table.rules import RuleSet
from golf_engine._table.scoring import Scorer
from golf_engine._table.shuffles import seed_text
from golf_engine._table.state import GameState

_TRIES_FOR_A_FIRST_MOVE = 10
_MOST_TRIES = 1_000
_MOST_NODES = 5 * DEFAULT_NODES


@attrs.frozen(repr=False)
class Level:
    """A way to play. A player's record is kept under its `name`.

    `layout` shapes the deals that the level supplies; a deal given to a Game is played as it is.
    """

    EASY: ClassVar[Level]
    NORMAL: ClassVar[Level]
    HARD: ClassVar[Level]
    EASY_TRIPEAKS: ClassVar[Level]
    TRIPEAKS: ClassVar[Level]
    THIEVES: ClassVar[Level]
    BLACK_HOLE: ClassVar[Level]
    ALL_IN_A_ROW: ClassVar[Level]

    name: str = attrs.field(validator=validator(label))
    rules: RuleSet = attrs.field(validator=validator(instance, RuleSet))
    winnable_only: bool = attrs.field(
        default=False, kw_only=True, validator=validator(instance, bool)
    )
    layout: Layout = attrs.field(
        default=Layout(), kw_only=True, validator=validator(instance, Layout)
    )
    allow_undo: bool = attrs.field(default=True, kw_only=True, validator=validator(instance, bool))
    scorer: Scorer = attrs.field(
        default=Scorer(), kw_only=True, validator=validator(instance, Scorer)
    )

    @staticmethod
    def all() -> tuple[Level, ...]:
        """The eight levels that come with the package, Golf's three first."""
        return tuple(_TITLES)

    @staticmethod
    def named(name: str) -> Level:
        """One of the levels that come with the package, such as "hard" or "Black Hole"."""
        wanted = "-".join(instance("name", name, str).lower().replace("_", " ").split())
        if wanted not in _NAMED:
            raise ValueError(f"no level is named {name[:40]!r}; choose from {', '.join(_NAMED)}")
        return _NAMED[wanted]

    @property
    def title(self) -> str:
        """What a menu calls it, such as "Easy Golf". A level of your own goes by its name."""
        return _TITLES.get(self, self.name)

    @property
    def summary(self) -> str:
        """One short line for a menu, in a player's words."""
        return words.summary(
            self.layout, self.rules, winnable_only=self.winnable_only, allow_undo=self.allow_undo
        )

    @property
    def help(self) -> tuple[str, ...]:
        """Four paragraphs for a player: the goal, what fits, the stock and undo, and the score.

        The second is short enough for a line of help under the table.
        """
        return (
            words.goal(self.layout, winnable_only=self.winnable_only),
            words.plays(self.layout, self.rules),
            words.other_moves(self.layout, self.rules, allow_undo=self.allow_undo),
            words.score(self.layout, self.scorer),
        )

    def new_deal(self, seed: int | str | None = None) -> Deal:
        """A random deal, proved winnable where the level promises it.

        A seed such as "2026-12-25" gives everyone the same deal. Without one, it tries a few
        times for a deal that has a first move. Raises InvalidDealError after 1,000 deals, or 50
        million nodes of search, without the win that the level promises.
        """
        for _ in range(_TRIES_FOR_A_FIRST_MOVE if seed is None else 1):
            deal = self._seeded_deal(seed_text(seed))
            if deal.stock or GameState.start(deal, self.rules).legal_moves():
                break
        return deal

    def _seeded_deal(self, text: str) -> Deal:
        tries = nodes = 0
        while tries < _MOST_TRIES and nodes < _MOST_NODES:
            deal = Deal.random(f"{text}/{tries}" if tries else text, layout=self.layout)
            if not self.winnable_only:
                return deal
            solution = solve(GameState.start(deal, self.rules))
            if solution.verdict is Verdict.WINNABLE:
                return deal
            tries += 1
            nodes += solution.nodes
        raise InvalidDealError(
            f"level {self.name!r} takes only winnable deals, but none of {tries:,} was proved"
            f" winnable under {self.rules.name} rules on {self.layout};"
            " ease the rules or drop winnable_only"
        )

    def __repr__(self) -> str:
        return f"<Level {self.name}: {self.rules.name}, {self.layout}>"


def admit(level: Level, deal: Deal) -> Deal:
    """Return `deal`, unless it would break the level's promise."""
    if level.winnable_only:
        verdict = solve(GameState.start(deal, level.rules)).verdict
        if verdict is not Verdict.WINNABLE:
            which = "this deal" if deal.number is None else f"deal {deal.number}"
            why = "cannot be won" if verdict is Verdict.UNWINNABLE else "was not proved winnable"
            raise InvalidDealError(f"{which} {why}, and level {level.name!r} promises a win")
    return deal


Level.EASY = Level("easy", RuleSet.WRAP_AROUND, winnable_only=True)
Level.NORMAL = Level("normal", RuleSet.QUEEN_ON_KING)
Level.HARD = Level("hard", RuleSet.STRICT)

Level.TRIPEAKS = Level(
    "tripeaks",
    RuleSet.WRAP_AROUND,
    layout=Layout.TRIPEAKS,
    scorer=Scorer(
        points_per_card=1,
        run_points=1,
        peak_points=(15, 15, 30),
        draw_penalty=5,
        penalty=0,
        win_bonus=0,
    ),
)
Level.EASY_TRIPEAKS = attrs.evolve(
    Level.TRIPEAKS,
    name="easy-tripeaks",
    winnable_only=True,
    layout=attrs.evolve(Layout.TRIPEAKS, face_down=False),
)
Level.THIEVES = Level("thieves", RuleSet.QUEEN_ON_KING, layout=Layout(jokers=2))
Level.BLACK_HOLE = Level("black-hole", RuleSet.WRAP_AROUND, layout=Layout.BLACK_HOLE)
Level.ALL_IN_A_ROW = Level(
    "all-in-a-row", RuleSet.WRAP_AROUND.with_free_start(), layout=Layout.ALL_IN_A_ROW
)

_TITLES = {
    Level.EASY: "Easy Golf",
    Level.NORMAL: "Normal Golf",
    Level.HARD: "Hard Golf",
    Level.EASY_TRIPEAKS: "Easy TriPeaks",
    Level.TRIPEAKS: "TriPeaks",
    Level.THIEVES: "Thieves",
    Level.BLACK_HOLE: "Black Hole",
    Level.ALL_IN_A_ROW: "All in a Row",
}
_NAMED = {level.name: level for level in _TITLES}
