"""A canvas that knows how cards look, and nothing of the game."""

import random
import tkinter as tk
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from golf_engine import Card

FELT, DARK, BUTTON, GOLD = "#17694a", "#0d402e", "#25805d", "#f5c84c"
PAPER, PALE, INK, RED, BLUE = "#fffdf6", "#b7dcc9", "#20242b", "#c62f3a", "#2b4c8c"
SHADE, EDGE = "#8fb5a2", "#8b958f"
WIDTH, HEIGHT, CARD_WIDTH, CARD_HEIGHT = 940, 660, 96, 134
MARGIN = 44
FRAME = 16  # milliseconds

Action = Callable[[], object]


class Spot(NamedTuple):
    """Where a card lies: its top left corner, and its size as a share of a full one."""

    x: float
    y: float
    scale: float = 1

    def frame(self, inset: float = 0) -> tuple[float, float, float, float]:
        """The x, y, width and height of the card, less `inset` on every side."""
        inset *= self.scale
        width, height = CARD_WIDTH * self.scale, CARD_HEIGHT * self.scale
        return self.x + inset, self.y + inset, width - 2 * inset, height - 2 * inset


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
        # Whole pixels, or the edges come out ragged.
        x, y, right, low, r = map(round, (x, y, x + w, y + h, min(16, w / 5)))
        points = [x + r, y, right - r, y, right, y, right, y + r, right, low - r, right, low]
        points += [right - r, low, x + r, low, x, low, x, low - r, x, y + r, x, y]
        self.create_polygon(points, smooth=True, fill=fill, outline=edge, tags=[tag])

    def write(
        self,
        x: float,
        y: float,
        text: str,
        size: int,
        fill: str = PAPER,
        tag: str = "",
        room: int = 0,
    ) -> None:
        font = ("Helvetica", -size, "bold" if size > 17 else "normal")
        self.create_text(
            x, y, text=text, font=font, fill=fill, tags=[tag], justify="center", width=room
        )

    def button(self, x: float, y: float, w: float, text: str, action: Action | None) -> None:
        """A button, dimmed without an action. Its tag is its text, made unique."""
        tag, main = text, w > 150
        while tag in self.actions:
            tag += "+"
        self.box(x, y, w, 44 if main else 36, GOLD if main else BUTTON if action else FELT, "", tag)
        colour = INK if main else PAPER if action else "#63a086"
        self.write(x + w / 2, y + (22 if main else 18), text, 18 if main else 14, colour, tag)
        if action:
            self.actions[tag] = action

    def card(self, spot: Spot, card: Card, tag: str = "", face: str = PAPER) -> None:
        colour = RED if card.suit.is_red else INK
        sign = card.rank.symbol if card.is_joker else card.suit.symbol
        self.box(*spot.frame(), face, EDGE, tag)
        rank_size = 20 if len(card.rank.symbol) == 1 else 17  # a 10 must fit in a wide font too
        marks = [(13, 19, card.rank.symbol, rank_size), (80, 18, sign, 20), (13, 116, sign, 18)]
        if spot.scale < 1:  # a small card's corners stay readable
            marks = [(18, 21, card.rank.symbol, 26), (78, 20, sign, 25)]
        for x, y, text, size in [*marks, (50, 76, sign, 54)]:
            x_at, y_at = spot.x + x * spot.scale, spot.y + y * spot.scale
            font = ("Helvetica", -round(size * spot.scale), "bold")
            self.create_text(x_at, y_at, text=text, font=font, fill=colour, tags=[tag])

    def back(self, spot: Spot, tag: str = "") -> None:
        self.box(*spot.frame(), PAPER, EDGE, tag)
        self.box(*spot.frame(5), BLUE, "", tag)
        self.box(*spot.frame(12), "", "#8fa8d8", tag)

    def panel(self, title: str, buttons: dict[str, Action], top: int = 150) -> None:
        """A box over the table, with room for more between its title and its buttons."""
        bottom = HEIGHT - 30 - top
        self.actions.clear()
        self.box(WIDTH / 2 - 320, top, 640, bottom - top, DARK, GOLD, "panel")
        self.write(WIDTH / 2, top + 50, title, 34, GOLD, "panel")
        for index, (label, action) in enumerate(buttons.items()):
            x = WIDTH / 2 + 10 - 100 * len(buttons) + 200 * index
            self.button(x, bottom - 70, 180, label, action)
            self.addtag_withtag("panel", label)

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

    def turn_over(self, spot: Spot, tag: str, *, face_up: bool, frame: int = 0) -> None:
        """A blank stands in for the card at `tag`: it narrows, and widens on its other side."""
        blank, widths = f"turning {tag}", (0.9, 0.7, 0.4, 0.1, 0.1, 0.4, 0.7, 0.9)
        self.delete(blank)
        self.itemconfigure(tag, state="hidden" if frame < len(widths) else "normal")
        if frame < len(widths):
            x, y, width, height = spot.frame()
            narrow, has_turned = width * widths[frame], frame >= len(widths) / 2
            colour = PAPER if has_turned == face_up else BLUE
            self.box(x + (width - narrow) / 2, y, narrow, height, colour, EDGE, blank)
            self.tag_lower(blank, tag)
            self.addtag_withtag(tag, blank)  # a quick click still finds the card
            again = partial(self.turn_over, spot, tag, face_up=face_up, frame=frame + 1)
            self.later(blank, again, 2 * FRAME)

    def cascade(self, cards: list[Card], x: float, y: float, dx: float, dy: float) -> None:
        """Bounce the cards off the table one by one, each leaving a trail."""
        if not -CARD_WIDTH < x < WIDTH:
            cards, x, y = cards[:-1], random.uniform(MARGIN, WIDTH - 2 * MARGIN), 2 * MARGIN
            dx, dy = random.choice((-1, 1)) * random.uniform(10, 18), random.uniform(-8, 4)
            self.delete(f"trail{len(cards) + 6}")
        if cards:
            self.card(Spot(x, y), cards[-1], f"trail{len(cards)}")
            self.tag_raise("panel")
            dy = -0.75 * dy if y + dy > HEIGHT - CARD_HEIGHT else dy + 2.5
            self.later("cascade", partial(self.cascade, cards, x + dx, y + dy, dx, dy))
