"""Experiments: from the arguments of `run`, through workers, to results."""
