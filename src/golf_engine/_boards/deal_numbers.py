"""Deal numbers, as people type them."""

import re

from golf_engine._checks import instance
from golf_engine._errors import FormatError
from golf_engine._saves.text import Field
from golf_engine._table.deals import FIRST_TWISTER_NUMBER, Deal
from golf_engine._table.layouts import Layout

_NUMBER = re.compile(r"#?\s*+(ms)?\s*+(\d{1,30}|\d{1,3}(?:[,_ ]\d{3}){1,9})")


def read_deal_number(text: str, *, layout: Layout = Layout()) -> Deal:
    """The deal that a person means by "1234", "#1234", "1,234" or, for KPat's, "#ms1234"."""
    instance("layout", layout, Layout)
    text = instance("text", text, str).strip()
    match, shown = _NUMBER.fullmatch(text.lower()), text[:40]
    if not match:
        raise FormatError(f"{shown!r} is not a deal number such as 1234 or #ms1234")
    number = int(re.sub(r"\D", "", match[2]))
    if not match[1] or number < FIRST_TWISTER_NUMBER:  # PySolFC shows these with "ms", in any game
        return Field(shown).build(Deal.numbered, number, layout=layout)
    if layout != Layout():
        raise FormatError(f"{shown!r} is a KPat deal number, which cannot be laid out as {layout}")
    return Field(shown).build(Deal.kpat, number)
