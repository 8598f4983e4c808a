"""Golf solitaire in a window. All of it is drawing and input; the engine does the rest.

python tk_golf.py [SAVE_FILE]
"""

import sys
import tkinter as tk
from datetime import date
from functools import partial
from tkinter import messagebox, simpledialog
from types import TracebackType

from tk_parts.felt import (
    BLUE,
    BUTTON,
    CARD_HEIGHT,
    CARD_WIDTH,
    COLUMN_GAP,
    COLUMN_TOP,
    DARK,
    FAN,
    FELT,
    FRAME,
    GOLD,
    HEIGHT,
    LEFT,
    PALE,
    PAPER,
    PILE_TOP,
    SHADE,
    WASTE_LEFT,
    WASTE_ROW,
    WIDTH,
    Action,
    Felt,
)

from golf_engine import (
    Card,
    ConflictError,
    Deal,
    Draw,
    Game,
    GameResult,
    GolfError,
    IllegalMoveError,
    Level,
    Move,
    Play,
    Profile,
    Stats,
    Status,
    Step,
)
from golf_engine.formats import read_deal_number
from golf_engine.solver import undos_to_winnable
from golf_engine.strategies import hint

LEVELS = (Level.EASY, Level.NORMAL, Level.HARD)


def clock_text(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def record_text(stats: Stats) -> str:
    if stats.win_rate is None:
        return "No games yet"
    return (
        f"Won {stats.wins}, lost {stats.losses} ({stats.win_rate:.0%})\n"
        f"Streak {stats.streak}, best {stats.best_streak}"
    )


class Golf:
    """The screens: the levels, the table, the pause and the result."""

    def __init__(self, root: tk.Tk, profile: Profile) -> None:
        self.root, self.profile, self.felt = root, profile, Felt(root)
        root.title("Golf")
        root.resizable(False, False)
        root.protocol("WM_DELETE_WINDOW", self.close)
        root.report_callback_exception = self.report
        for key, tag in {"u": "Undo", "r": "Redo", "h": "Hint", "space": "stock"}.items():
            root.bind(f"<KeyPress-{key}>", partial(self.press, tag))
        profile.subscribe(self.show_step)
        self.show_levels()

    def press(self, tag: str, event: object) -> None:
        if tag in self.felt.actions:
            self.felt.actions[tag]()

    def close(self) -> None:
        try:
            self.pause()  # saves the time since the last move
        finally:
            self.felt.clear()
            self.root.destroy()

    def pause(self) -> None:
        if self.profile.game:
            self.profile.game.pause()

    def report(self, kind: type, error: BaseException, trace: TracebackType | None) -> None:
        if not isinstance(error, GolfError):
            sys.excepthook(kind, error, trace)
            return
        messagebox.showerror("Golf", str(error))
        if isinstance(error, ConflictError):
            self.root.destroy()

    def show_levels(self) -> None:
        felt, game = self.felt, self.profile.game
        self.pause()
        felt.clear()
        for index, name in enumerate(["9S", "TH", "JC", "QD", "KS"]):
            felt.card(322 + 50 * index, 36 + 4 * (index - 2) ** 2, Card.parse(name), "")
        felt.write(WIDTH / 2, 228, "Golf", 48)
        for index, level in enumerate(LEVELS):
            x = 70 + 274 * index
            felt.box(x, 280, 252, 240, DARK, "", "")
            felt.button(x + 20, 300, 212, level.name.title(), partial(self.start, level, None))
            promise = ", always winnable" * level.winnable_only
            felt.write(x + 126, 370, level.rules.name.capitalize() + promise, 14, PALE)
            felt.write(x + 126, 418, record_text(self.profile.stats(level)), 15)
            felt.button(x + 20, 464, 102, "Today's", partial(self.start_daily, level))
            felt.button(x + 130, 464, 102, "By number", partial(self.start_numbered, level))
        if game and self.profile.can_continue:
            felt.button(WIDTH / 2 - 130, 550, 260, "Continue", partial(self.resume, game))
            note = f"A new deal counts your {game.level.name} game as a loss."
            felt.write(WIDTH / 2, 616, note, 14, PALE)

    def start(self, level: Level, deal: Deal | None, counted: bool = True) -> None:
        self.show_table(self.profile.new_game(level, deal, counted=counted))

    def start_daily(self, level: Level) -> None:
        self.start(level, level.new_deal(date.today().isoformat()))

    def start_numbered(self, level: Level) -> None:
        if text := simpledialog.askstring("Golf", "Deal number:", parent=self.root):
            self.start(level, read_deal_number(text))

    def resume(self, game: Game) -> None:
        game.resume()
        self.show_table(game)

    def show_table(self, game: Game) -> None:
        felt, state = self.felt, game.state
        felt.clear()
        self.draw_bars(game)
        for index, column in enumerate(state.columns):
            x, play = LEFT + COLUMN_GAP * index, Play(index)
            felt.box(x, COLUMN_TOP, CARD_WIDTH, CARD_HEIGHT, "", BUTTON, "")
            for depth, card in enumerate(column[:-1]):
                felt.card(x, COLUMN_TOP + FAN * depth, card, "")
            if column:
                y, tag = COLUMN_TOP + FAN * (len(column) - 1), f"column{index}"
                felt.card(x, y, column[-1], tag, GOLD if state.is_legal(play) else "")
                felt.actions[tag] = partial(self.try_move, game, play, tag)
        self.draw_stock(game)
        for index, card in enumerate(state.waste):
            tag = "top" if index == len(state.waste) - 1 else ""
            x, y = self.waste_place(index, len(state.waste))
            felt.card(x, y, card, tag, face=PAPER if y == PILE_TOP else SHADE)
        if state.status is Status.STUCK:
            self.say("No moves are left. Undo, or start a new deal.")
        elif self.profile.show_help:
            self.say(game.level.rules.description)

    def draw_bars(self, game: Game) -> None:
        felt = self.felt
        felt.create_rectangle(0, 0, WIDTH, 66, fill=DARK, width=0)
        felt.create_rectangle(0, HEIGHT - 60, WIDTH, HEIGHT, fill=DARK, width=0)
        felt.write(LEFT + 48, 33, game.level.name.title(), 22, GOLD)
        felt.write(WIDTH - 150, 33, f"Deal {game.state.deal.number or '-'}", 13, PALE)
        for index, name in enumerate(("SCORE", "TIME", "MOVES")):
            felt.write(344 + 126 * index, 17, name, 11, PALE)
            felt.write(344 + 126 * index, 42, "", 24, tag=name)
        self.tick(game)
        sound = "Sound on" if self.profile.get("sound", True) else "Sound off"
        buttons: dict[str, Action | None] = {
            "Undo": game.undo if game.can_undo else None,
            "Redo": game.redo if game.can_redo else None,
            "Hint": partial(self.advise, game),
            "Pause": partial(self.show_pause, game, "Paused"),
            "Rules": partial(self.show_pause, game, "Rules"),
            sound: partial(self.switch_sound, game),
            "New deal": self.show_levels,
        }
        for index, (text, action) in enumerate(buttons.items()):
            felt.button(LEFT + COLUMN_GAP * index, HEIGHT - 48, CARD_WIDTH, text, action)

    def draw_stock(self, game: Game) -> None:
        felt, count = self.felt, len(game.state.stock)
        felt.box(LEFT, PILE_TOP, CARD_WIDTH, CARD_HEIGHT, PAPER if count else FELT, BUTTON, "stock")
        if count:
            felt.box(LEFT + 5, PILE_TOP + 5, CARD_WIDTH - 10, CARD_HEIGHT - 10, BLUE, "", "stock")
            felt.box(LEFT + 12, PILE_TOP + 12, 72, 110, "", "#8fa8d8", "stock")
        felt.write(LEFT + CARD_WIDTH / 2, PILE_TOP + CARD_HEIGHT / 2, str(count), 34, tag="stock")
        felt.actions["stock"] = partial(self.try_move, game, Draw(), "stock")

    @staticmethod
    def waste_place(index: int, count: int) -> tuple[int, int]:
        """Every rank stays readable: a full row slides up behind the next."""
        rows_behind = (count - 1) // WASTE_ROW - index // WASTE_ROW
        return WASTE_LEFT + 25 * (index % WASTE_ROW), PILE_TOP - 34 * rows_behind

    def tick(self, game: Game) -> None:
        self.felt.itemconfigure("SCORE", text=f"{game.score.points:,}")
        self.felt.itemconfigure("TIME", text=clock_text(game.seconds))
        self.felt.itemconfigure("MOVES", text=game.move_count)
        self.felt.later("tick", partial(self.tick, game), 200)

    def say(self, text: str) -> None:
        self.felt.delete("message")
        self.felt.write(WIDTH / 2, HEIGHT - 78, text, 15, PAPER, "message")

    def ring(self) -> None:
        if self.profile.get("sound", True):
            self.root.bell()

    def switch_sound(self, game: Game) -> None:
        self.profile.set("sound", not self.profile.get("sound", True))
        self.show_table(game)

    def try_move(self, game: Game, move: Move, tag: str) -> None:
        try:
            game.apply(move)  # show_step hears of it
        except IllegalMoveError as refusal:
            self.show_table(game)
            self.say(f"{str(refusal)[0].upper()}{str(refusal)[1:]}.")
            self.felt.shake(tag)
            self.ring()

    def advise(self, game: Game) -> None:
        self.show_table(game)
        move = hint(game.state.view())
        if move is None:
            undos = undos_to_winnable(game.state)
            self.say(f"Undo {undos} to be able to win." if undos else "This deal cannot be won.")
        else:
            tag = f"column{move.column}" if isinstance(move, Play) else "stock"
            self.say(f"Try column {move.column + 1}." if isinstance(move, Play) else "Try a draw.")
            self.felt.slide(tag, [(0, dy) for dy in (-6, -4, -2, 0, 2, 4, 6) * 2])

    def show_step(self, step: Step) -> None:
        game = self.profile.game
        assert game is not None
        self.show_table(game)
        if game.result:
            self.show_result(game, game.result)
            return
        x, y, home = LEFT, PILE_TOP, "stock"
        if isinstance(step.move, Play):
            index = step.move.column
            depth = len(step.state.columns[index]) - step.undone
            x, y, home = LEFT + COLUMN_GAP * index, COLUMN_TOP + FAN * depth, f"column{index}"
        count = len(step.state.waste) + step.undone
        dx, dy = x - self.waste_place(count - 1, count)[0], y - PILE_TOP
        if not step.undone:
            self.felt.fly("top", dx, dy)
        elif home != "stock":
            self.felt.fly(home, -dx, -dy)
        else:
            self.felt.card(x, y, step.card, "returning")
            self.felt.fly("returning", -dx, -dy)
            self.felt.later("turn over", partial(self.felt.delete, "returning"), 12 * FRAME)

    def show_pause(self, game: Game, title: str) -> None:
        game.pause()
        self.felt.clear()  # the cards hide, so that thinking is not free
        text = "The clock stands still."
        if title == "Rules":
            scorer = game.level.scorer
            text = (
                "Clear the columns onto the waste. Suits never matter.\n"
                + game.level.rules.description.replace(". ", ".\n")
                + "\nClick the stock to draw. It is gone through once.\n\n"
                f"A card earns {scorer.points_per_card} points, every {scorer.penalty_seconds}"
                f" seconds cost {scorer.penalty},\nand a quick win earns a large bonus."
            )
        self.draw_panel(title, text, {"Resume": partial(self.resume, game)})

    def show_result(self, game: Game, result: GameResult) -> None:
        self.felt.actions.clear()
        text = (
            f"Score {result.score.points:,}   Time {clock_text(result.score.seconds)}\n"
            f"{result.move_count} moves, {result.stock_left} left in the stock\n\n"
            f"{game.level.name.title()}\n{record_text(self.profile.stats(game.level))}"
        )
        practise = partial(self.start, game.level, game.state.deal, counted=False)
        buttons: dict[str, Action] = {"Play again": self.show_levels, "Practise it": practise}
        self.draw_panel("You won!" if result.won else "Game over", text, buttons)
        if result.won:
            self.ring()
            self.felt.cascade(list(game.state.waste), WASTE_LEFT, COLUMN_TOP, 12, 0)

    def draw_panel(self, title: str, text: str, buttons: dict[str, Action]) -> None:
        felt = self.felt
        felt.box(WIDTH / 2 - 250, 150, 500, 330, DARK, GOLD, "panel")
        felt.write(WIDTH / 2, 200, title, 34, GOLD, "panel")
        felt.write(WIDTH / 2, 316, text, 17, tag="panel")
        for index, (label, action) in enumerate(buttons.items()):
            x = WIDTH / 2 + 10 - 100 * len(buttons) + 200 * index
            felt.button(x, 410, 180, label, action)
            felt.addtag_withtag("panel", label)


def main() -> None:
    try:
        profile = Profile.open(sys.argv[1] if len(sys.argv) > 1 else "~/.tk-golf.json")
    except GolfError as error:
        sys.exit(str(error))
    root = tk.Tk()
    Golf(root, profile)
    root.mainloop()


if __name__ == "__main__":
    main()
