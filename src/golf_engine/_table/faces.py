"""Single cards in SVG, each drawn from (0, 0).

Symbols are paths, so that no font can turn them into emoji. Nothing has an id or a style sheet,
so that any number of pictures can share a page.
"""

from functools import cache

from golf_engine._table.cards import Card, Rank, Suit

WIDTH, HEIGHT = 64, 90
INDEX_HEIGHT = 28  # the strip at the top that tells a card's rank and suit
OUTLINE = f'width="{WIDTH}" height="{HEIGHT}" rx="6"'

_RED, _BLACK, _GOLD, _BLUE = "#c4202c", "#1c2230", "#dca62b", "#27498c"
_PAPER, _PAPER_IN_SHADE, _EDGE = "#fffefa", "#e4e6df", "#5d6f66"

# Each path fills a square of 20 around the origin.
_STAR = "M0-10 2.6-3.2 10-2.8 4.3 1.9 6.2 9 0 5-6.2 9-4.3 1.9-10-2.8-2.6-3.2z"
_SUITS = {
    Suit.CLUBS: "M-3.3-2.1a4.7 4.7 0 1 1 6.6 0A4.7 4.7 0 1 1 1 4Q1.2 8 4 10h-8Q-1.2 8-1 4"
    "A4.7 4.7 0 1 1-3.3-2.1z",
    Suit.DIAMONDS: "M0-10Q3.5-4.5 8 0 3.5 4.5 0 10-3.5 4.5-8 0-3.5-4.5 0-10z",
    Suit.HEARTS: "M0 10C-3 5-9.5 1-9.5-4.2-9.5-10.5-1.5-11 0-5 1.5-11 9.5-10.5"
    " 9.5-4.2 9.5 1 3 5 0 10z",
    Suit.SPADES: "M0-10C3-5.5 9-2.5 9 2.2 9 7 3 7.5 1 4Q1.2 8 4 10h-8Q-1.2 8-1 4"
    "C-3 7.5-9 7-9 2.2-9-2.5-3-5.5 0-10z",
}
_COURT = {  # a shield, a tiara and a crown
    Rank.JACK: "M0-10Q4-7.5 8-8V0Q8 6.5 0 10-8 6.5-8 0V-8Q-4-7.5 0-10z",
    Rank.QUEEN: "M-7 8-10-4Q-6 2-4.5-6-2 1 0-9 2 1 4.5-6 6 2 10-4L7 8Q0 10-7 8z",
    Rank.KING: "M-8 9-10-5-4.5-1-1-5V-7H-3V-9H-1V-11H1V-9H3V-7H1V-5L4.5-1 10-5 8 9z",
}


def _shape(path: str, x: float, y: float, scale: float, fill: str) -> str:
    return f'<path d="{path}" transform="translate({x} {y})scale({scale})" fill="{fill}"/>'


def _blank(paper: str) -> str:
    return f'<rect {OUTLINE} fill="{paper}" stroke="{_EDGE}"/>'


BACK = (
    f'{_blank(_PAPER)}<rect x="4" y="4" width="56" height="82" rx="3" fill="{_BLUE}"/>'
    '<path d="M8 8h48v74H8zM32 12l20 33-20 33-20-33zM32 24l13 21-13 21-13-21z'
    'M8 26 19 8M56 26 45 8M8 64l11 18M56 64 45 82" fill="none" stroke="#8fa9dc"/>'
)


@cache
def face(card: Card, exposed: bool) -> str:
    """The card face up. One that is not exposed lies in shade."""
    ink = _RED if card.suit.is_red else _BLACK
    if card.is_joker:
        index = _shape(_STAR, 15, 15, 1, ink) + _shape(_STAR, 50, 15, 0.6, _GOLD)
        middle = _shape(_STAR, 32, 50, 1.9, ink) + _shape(_STAR, 32, 50, 0.8, _GOLD)
        middle += f'<text x="32" y="82" font-size="12" fill="{ink}">JOKER</text>'
    else:
        suit = _SUITS[card.suit]
        index = (
            f'<text x="5" y="23" font-size="23" letter-spacing="-2" text-anchor="start"'
            f' fill="{ink}">{card.rank.symbol}</text>{_shape(suit, 50, 14.5, 0.9, ink)}'
        )
        if emblem := _COURT.get(card.rank):
            middle = _shape(emblem, 32, 58, 2.4, _GOLD) + _shape(suit, 32, 63.5, 0.9, ink)
        else:
            middle = _shape(suit, 32, 58, 2.1, ink)
    return _blank(_PAPER if exposed else _PAPER_IN_SHADE) + index + middle


@cache
def spoken(card: Card) -> str:
    """What a screen reader says, such as "Ten of hearts"."""
    if card.is_joker:
        return "Red joker" if card.suit.is_red else "Black joker"
    return f"{card.rank.name} of {card.suit.name}".capitalize()
