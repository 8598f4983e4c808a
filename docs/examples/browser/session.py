"""The page's Python half, which runs in the worker: a JSON request in, and what to show out."""

import json

from golf_engine import (
    Draw,
    FormatError,
    Game,
    GolfError,
    Level,
    MemoryStore,
    Move,
    Profile,
    Stats,
    Status,
)
from golf_engine.formats import read_deal_number
from golf_engine.solver import backend, undos_to_winnable
from golf_engine.strategies import hint

LEVELS = [value for value in vars(Level).values() if isinstance(value, Level)]
TITLES = {
    "easy": "Easy Golf",
    "normal": "Golf",
    "hard": "Hard Golf",
    "easy-tripeaks": "Easy TriPeaks",
    "tripeaks": "TriPeaks",
    "thieves": "Thieves",
    "black-hole": "Black Hole",
    "all-in-a-row": "All in a Row",
}

# Python alone searches a hundred times slower than the C.
EFFORT, MAX_NODES = (1.0, 1_000_000) if backend() == "c" else (0.01, 20_000)

Reply = dict[str, object]


class Session:
    """One player. A worker cannot reach localStorage, so each reply carries the save to keep."""

    def __init__(self) -> None:
        self.open(None)

    def answer(self, request: str) -> str:
        """Call the method that `request` names, such as `["move", "3"]`."""
        action, *arguments = json.loads(request)
        try:
            reply = getattr(self, action)(*arguments)
        except GolfError as error:
            reply = {"refusal": sentence(str(error))}
        return json.dumps({**self.describe(), **(reply or {})})

    @property
    def game(self) -> Game:
        assert self.profile.game, "the page offers moves only once there is a game"
        return self.profile.game

    def open(self, save: str | None) -> Reply | None:
        store = MemoryStore(save)
        try:
            self.store, self.profile = store, Profile.open(store)
        except FormatError as error:
            return {"damage": str(error).removeprefix("MemoryStore: ")}
        return None

    def deal(self, name: str, number: str) -> None:
        level = Level.named(name)
        deal = read_deal_number(number, layout=level.layout) if number.strip() else None
        self.profile.new_game(level, deal)

    def deal_again(self) -> None:
        self.profile.new_game(self.game.level)

    def move(self, text: str) -> None:
        self.game.apply(Move.parse(text))

    def undo(self) -> None:
        self.game.undo()

    def redo(self) -> None:
        self.game.redo()

    def pause(self) -> None:
        self.game.pause()

    def resume(self) -> None:
        self.game.resume()

    def give_up(self) -> None:
        self.game.give_up()

    def tick(self) -> None:
        self.profile.save()  # so that the page can keep the time if it is closed

    def hint(self) -> Reply:
        state = self.game.state
        if move := hint(state.view(), effort=EFFORT):
            words = "Try a draw." if isinstance(move, Draw) else "Try the marked card."
            return {"picture": state.to_svg(marked=[move]), "advice": words}
        if undos := undos_to_winnable(state, max_nodes=MAX_NODES):
            moves = "1 move" if undos == 1 else f"{undos} moves"
            return {"advice": f"Undo {moves}, and this deal can still be won."}
        return {"advice": "No way to win this deal was found, even from the start."}

    def describe(self) -> Reply:
        levels = [choice(level, self.profile.stats(level)) for level in LEVELS]
        reply: Reply = {"save": self.store.read(), "levels": levels}
        if game := self.profile.game:
            reply |= {
                "phase": phase(game),
                "level": game.level.name,
                "title": TITLES.get(game.level.name, game.level.name),
                "picture": game.state.to_svg(),
                "advice": advice(game, self.profile.show_help),
                "meters": {"Score": f"{game.score.points:,}", "Time": clock(game.seconds)},
                "can_undo": game.can_undo,
                "can_redo": game.can_redo,
                "result": result(game),
                "record": record(self.profile.stats(game.level)),
            }
        return reply


def phase(game: Game) -> str:
    if game.result:
        return "won" if game.result.won else "lost"
    return "paused" if game.paused else game.state.status


def advice(game: Game, show_help: bool) -> str:
    if phase(game) == Status.STUCK:
        return "No moves are left. Undo, ask for a hint, or give up."
    wanted = not game.result and (show_help or not game.move_count)
    return game.level.rules.description if wanted else ""


def choice(level: Level, stats: Stats) -> dict[str, str]:
    extras = {
        "face down": level.layout.face_down,
        "jokers": level.layout.jokers,
        "always winnable": level.winnable_only,
    }
    return {
        "name": level.name,
        "title": TITLES[level.name],
        "about": ", ".join([level.rules.name, *(text for text, has in extras.items() if has)]),
        "record": f"won {stats.wins} of {stats.played}" if stats.played else "",
    }


def result(game: Game) -> dict[str, str]:
    return {
        "Score": f"{game.score.points:,}",
        "Time": clock(game.seconds),
        "Moves": str(game.move_count),
        "Strokes": str(game.score.strokes),
    }


def record(stats: Stats) -> dict[str, str]:
    return {
        "Won": f"{stats.wins} of {stats.played}",
        "Streak": str(stats.streak),
        "Best score": "none" if stats.best_points is None else f"{stats.best_points:,}",
        "Best time": "none" if stats.best_seconds is None else clock(stats.best_seconds),
    }


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
