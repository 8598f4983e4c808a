"""The solver and the simple strategies under the three presets, as a table and a plot.

python win_rates.py [DEALS [PICTURE]]
"""

import os
import sys

from golf_engine.experiments import PERFECT, run
from golf_engine.strategies import Casual, first_fit, guide, longest_run, random_move

if __name__ == "__main__":
    results = run(
        players=[PERFECT, guide, longest_run, Casual(), first_fit, random_move],
        deals=int(sys.argv[1]) if len(sys.argv) > 1 else 100,
        workers=os.cpu_count() or 1,
    )
    print(results)
    results.plot().savefig(sys.argv[2] if len(sys.argv) > 2 else "win-rates.png", dpi=110)
