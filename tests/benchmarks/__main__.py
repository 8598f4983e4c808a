"""The figures in docs/performance.md. Needs Linux and the C extension."""

import argparse

from tests.benchmarks import engine, experiments, solver

PARTS = {"engine": engine, "solver": solver, "experiments": experiments}

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--peer", help="black-hole-solver's program for many boards at once")
    parser.add_argument("--deals", type=int, default=300, help="how many to solve beside the peer")
    options = parser.parse_args()
    for name, part in PARTS.items():
        if options.only in (None, name):
            part.main(options)
