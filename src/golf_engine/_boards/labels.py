"""The lines that name the stock and the waste."""

import re
from typing import NamedTuple

from golf_engine._boards.words import (
    Line,
    Mark,
    Word,
    error_at,
    require_meaning,
    without_gaps,
    words_in,
)
from golf_engine._table.cards import Rank

PILE_NAMED = {
    "talon": "stock",
    "foundation": "waste",
    "stock": "stock",
    "draw": "stock",
    "waste": "waste",
    "discard": "waste",
    "top": "top",
}
_PROGRAMS_NAMES = ("talon", "foundation")

_LABEL = re.compile(rf"\b({'|'.join(PILE_NAMED)})s?(?: ?pile| card)?\s*+:", re.ASCII | re.I)
_COUNT = re.compile(r"([0-9]{1,3})( cards?)?( left)?")
_NO_CARDS = ("empty", "none")


class Label(NamedTuple):
    """A label such as "Talon:", and the words after it."""

    name: str
    line: int
    words: list[Word]

    @property
    def is_a_programs(self) -> bool:
        """Whether programs write this label. People write the others, and so do we."""
        return self.name in _PROGRAMS_NAMES


def labels_in(line: Line) -> list[Label]:
    """The labels of a line that begins with one, such as "Waste: 9D  Stock: 16"."""
    text = re.sub(r"\s", " ", line.text)
    found = list(_LABEL.finditer(text))
    if not found or words_in(text, line.number, end=found[0].start()):
        return []
    ends = [label.start() for label in found[1:]] + [len(text)]
    return [
        Label(label[1].lower(), line.number, words_in(text, line.number, label.end(), end))
        for label, end in zip(found, ends, strict=True)
    ]


def by_pile(labels: list[Label]) -> dict[str, Label]:
    """The labels of "stock", "waste" and "top", each of which may be given once."""
    piles: dict[str, Label] = {}
    for label in labels:
        pile = PILE_NAMED[label.name]
        if pile in piles:
            why = f"{label.name.title()}: appears twice"
            if label.name != piles[pile].name:
                why = f"{label.name.title()}: names the same pile as line {piles[pile].line}"
            raise error_at(label.line, why)
        piles[pile] = label
    return piles


def waste_of(piles: dict[str, Label]) -> list[Word]:
    """The waste, top card last."""
    waste, top = _cards_of(piles.get("waste")), _cards_of(piles.get("top"))
    if len(top) > 1:
        raise error_at(top[1].line, "Top takes one card; list the others after Waste:")
    if waste and top and waste[-1].meaning != top[0].meaning:
        why = f"the top card is {top[0].text}, but the waste ends in {waste[-1].text}"
        raise error_at(top[0].line, f"{why}; list the waste with its top card last")
    return waste or top


def stock_of(piles: dict[str, Label], *, suits: bool) -> list[Word]:
    """The stock, next draw first. A count stands for that many unknown cards."""
    label = piles.get("stock")
    count = label and _COUNT.fullmatch(_text_of(label))
    if not label or not count:
        return _cards_of(label)
    # Programs never write a count, so on a board without suits "Talon: 9" is a Nine.
    first, *others = label.words
    if label.is_a_programs and not suits and not others and isinstance(first.meaning, Rank):
        return [first]
    return [first._replace(meaning=Mark.UNKNOWN)] * int(count[1])


def _cards_of(label: Label | None) -> list[Word]:
    if label is None or _text_of(label) in _NO_CARDS:
        return []
    require_meaning(label.words)
    return without_gaps(label.words)


def _text_of(label: Label) -> str:
    return " ".join(word.text for word in label.words).lower()
