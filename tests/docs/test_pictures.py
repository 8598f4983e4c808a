"""The manual's pictures of tables. `python -m tests.docs.test_pictures` draws them again."""

import pytest

from golf_engine import Deal, GameState, Level
from tests.helpers import ROOT

FOLDER = ROOT / "docs" / "pictures"
TABLES = {
    "golf.svg": (Level.HARD, 5),
    "tripeaks.svg": (Level.TRIPEAKS, 1),
    "black-hole.svg": (Level.BLACK_HOLE, 1),
}


def picture(level, number):
    return GameState.start(Deal.numbered(number, layout=level.layout), level.rules).to_svg() + "\n"


@pytest.mark.parametrize("name", TABLES)
def test_the_picture_is_up_to_date(name):
    assert (FOLDER / name).read_text() == picture(*TABLES[name]), __doc__


if __name__ == "__main__":
    for name, table in TABLES.items():
        (FOLDER / name).write_text(picture(*table), newline="\n")
