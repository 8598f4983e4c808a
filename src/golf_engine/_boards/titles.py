"""Telling a title, which is skipped, from a damaged line, whose cards must not be dropped."""

import re

from golf_engine._boards.labels import PILE_NAMED
from golf_engine._boards.words import Line, Word, error_at, has_suit, without_gaps, words_in
from golf_engine._table.cards import Card, Rank

_LONG_NAMES = [name for name in PILE_NAMED if len(name) > 4]  # "Top 10" is a title
_ONE_SLIP = 0.8  # how alike a name of five letters is with one of them wrong
_CARDS_RUN_TOGETHER = re.compile(r"(?:(?:10|[2-9ATJQK])[CDHS]*+)++", re.IGNORECASE)


def refuse_damaged_label(line: Line) -> None:
    """Refuse a line such as "Tallon: KS", "Stock 16" or "Reserve: KS QD"."""
    name_ends = len(line.words)
    while name_ends and _could_follow_a_label(line.words[name_ends - 1]):
        name_ends -= 1
    name, pile = line.words[:name_ends], line.words[name_ends:]
    if not name or not pile or len(name) > 3:
        return
    text = " ".join(word.text for word in name)
    one_word, colon = len(name) == 1, text.endswith(":") and text != ":"
    misspelt = (one_word or colon) and any(map(_resembles_a_label, name))
    unheard_of = one_word and colon and any(map(has_suit, pile))
    if misspelt or unheard_of:
        why = "the labels are Waste: and Stock:, or Foundations: and Talon:"
        raise error_at(line.number, f"{text[:20]!r} is not a label; {why}")


def is_mostly_cards(line: Line, *, suits: bool) -> bool:
    """Whether most of the words are cards. Where cards have `suits`, a bare rank is a word."""
    words = without_gaps(words_in(line.text.lstrip().removeprefix(":"), line.number))
    kinds = Card if suits else (Card, Rank)
    return 2 * sum(isinstance(word.meaning, kinds) for word in words) > len(words)


def has_prose(line: Line) -> bool:
    """Whether some word is too unlike a card to be a mistyped one."""
    return any(_is_prose(word.text) for word in line.words if word.meaning is None)


def _is_prose(text: str) -> bool:
    if _CARDS_RUN_TOGETHER.fullmatch(text):
        return False
    return text.startswith("#") or len(text) > 3 or (len(text) == 3 and not text[0].isdigit())


def _could_follow_a_label(word: Word) -> bool:
    return word.meaning is not None or word.text.isdigit()


def _resembles_a_label(word: Word) -> bool:
    from difflib import get_close_matches  # here, so that the command line starts sooner

    return bool(get_close_matches(word.text.lower().strip(":="), _LONG_NAMES, cutoff=_ONE_SLIP))
