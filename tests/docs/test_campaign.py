import sys
from itertools import pairwise

import pytest

from golf_engine import Level
from golf_engine.experiments import run
from golf_engine.strategies import Casual
from tests.helpers import ROOT, output_of


@pytest.mark.heavy
def test_on_fresh_seeds_each_ten_levels_are_won_less_often_than_the_ten_before():
    script = ROOT / "docs" / "examples" / "campaign.py"
    lines = output_of([sys.executable, script, "tripeaks", "120", "30"]).splitlines()[1:]
    deals = [int(line.split()[1]) for line in lines]
    assert len(deals) == len(set(deals)) == 50
    table = {"rules": Level.TRIPEAKS.rules, "layouts": Level.TRIPEAKS.layout}
    won = run(players=Casual(), deals=deals, repeats=50, seed="fresh", **table).columns()["won"]
    blocks = [sum(won[start : start + 500]) for start in range(0, 2500, 500)]
    assert all(easier > harder for easier, harder in pairwise(blocks)), blocks
