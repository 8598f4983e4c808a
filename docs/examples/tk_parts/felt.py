"""A canvas that knows how cards look, and nothing of the game."""

import random
import tkinter as tk
from collections.abc import Callable
from functools import partial

from golf_engine import Card

FELT, DARK, BUTTON, GOLD = "#17694a", "#0d402e", "#25805d", "#f5c84c"
PAPER, PALE, INK, RED, BLUE = "#fffdf6", "#b7dcc9", "#20242b", "#c62f3a", "#2b4c8c"
SHADE = "#8fb5a2"
WIDTH, HEIGHT, CARD_WIDTH, CARD_HEIGHT = 940, 660, 96, 134
LEFT, COLUMN_GAP, COLUMN_TOP, FAN = 44, 126, 92, 40
PILE_TOP, WASTE_LEFT, WASTE_ROW = 430, LEFT + COLUMN_GAP, 26
FRAME = 16  # milliseconds

Action = Callable[[], object]


class Felt(tk.Canvas):
    """A canvas that can draw cards and buttons, and animate them."""

    def __init__(self, root: tk.Tk) -> None:
        super().__init__(root, width=WIDTH, height=HEIGHT, bg=FELT, highlightthickness=0)
        self.actions: dict[str, Action] = {}
        self.timers: dict[str, str] = {}
        self.bind("<Button-1>", self.click)
        self.pack()

    def clear(self) -> None:
        for timer in self.timers.values():
            self.after_cancel(timer)
        self.timers.clear()
        self.actions.clear()
        self.delete("all")

    def later(self, name: str, action: Action, delay: int = FRAME) -> None:
        if name in self.timers:
            self.after_cancel(self.timers[name])
        self.timers[name] = self.after(delay, action)

    def click(self, event: "tk.Event[tk.Canvas]") -> None:
        for item in reversed(self.find_overlapping(event.x, event.y, event.x, event.y)):
            for tag in self.gettags(item):
                if tag in self.actions:
                    self.actions[tag]()
                    return

    def box(self, x: float, y: float, w: float, h: float, fill: str, edge: str, tag: str) -> None:
        r, right, low = 16, x + w, y + h
        points = [x + r, y, right - r, y, right, y, right, y + r, right, low - r, right, low]
        points += [right - r, low, x + r, low, x, low, x, low - r, x, y + r, x, y]
        self.create_polygon(points, smooth=True, fill=fill, outline=edge, tags=[tag])

    def write(
        self, x: float, y: float, text: str, size: int, fill: str = PAPER, tag: str = ""
    ) -> None:
        font = ("Helvetica", -size, "bold" if size > 17 else "normal")
        self.create_text(x, y, text=text, font=font, fill=fill, tags=[tag], justify="center")

    def button(self, x: float, y: float, w: float, text: str, action: Action | None) -> None:
        """A button, dimmed without an action. Its tag is its text, made unique."""
        tag, main = text, w > 150
        while tag in self.actions:
            tag += "+"
        self.box(x, y, w, 44 if main else 36, GOLD if main else BUTTON if action else FELT, "", tag)
        colour = INK if main else PAPER if action else "#63a086"
        self.write(x + w / 2, y + (22 if main else 18), text, 18 if main else 15, colour, tag)
        if action:
            self.actions[tag] = action

    def card(
        self, x: float, y: float, card: Card, tag: str, glow: str = "", face: str = PAPER
    ) -> None:
        colour, rank = RED if card.suit.is_red else INK, card.rank.symbol
        if glow:
            self.box(x - 4, y - 4, CARD_WIDTH + 8, CARD_HEIGHT + 8, glow, "", tag)
        self.box(x, y, CARD_WIDTH, CARD_HEIGHT, face, "#8b958f", tag)
        self.write(x + 13, y + 19, rank, 20, colour, tag)
        self.write(x + 80, y + 18, card.suit.symbol, 20, colour, tag)
        self.write(x + 13, y + 116, card.suit.symbol, 18, colour, tag)
        self.write(x + 50, y + 76, card.suit.symbol, 54, colour, tag)

    def slide(self, tag: str, steps: list[tuple[float, float]]) -> None:
        if steps:
            self.move(tag, *steps[0])
            self.later(tag, partial(self.slide, tag, steps[1:]))

    def fly(self, tag: str, dx: float, dy: float) -> None:
        """Bring `tag` to where it was drawn, from (dx, dy) away."""
        self.move(tag, dx, dy)
        self.tag_raise(tag)
        self.slide(tag, [(-dx * share / 55, -dy * share / 55) for share in range(10, 0, -1)])

    def shake(self, tag: str) -> None:
        self.slide(tag, [(dx, 0) for dx in (5, 2, -7, -7, 7, 6, -6, -4, 4)])

    def cascade(self, cards: list[Card], x: float, y: float, dx: float, dy: float) -> None:
        """Bounce the cards off the table one by one, each leaving a trail."""
        if not -CARD_WIDTH < x < WIDTH:
            cards, x, y = cards[:-1], random.uniform(LEFT, WIDTH - 2 * LEFT), COLUMN_TOP
            dx, dy = random.choice((-1, 1)) * random.uniform(10, 18), random.uniform(-8, 4)
            self.delete(f"trail{len(cards) + 6}")
        if cards:
            self.card(x, y, cards[-1], f"trail{len(cards)}")
            self.tag_raise("panel")
            dy = -0.75 * dy if y + dy > HEIGHT - CARD_HEIGHT else dy + 2.5
            self.later("cascade", partial(self.cascade, cards, x + dx, y + dy, dx, dy))
