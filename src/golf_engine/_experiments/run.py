"""The entry to an experiment."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Literal

from golf_engine._checks import LARGEST, function, instance, integer, whole
from golf_engine._errors import GolfError
from golf_engine._experiments import plan as plans
from golf_engine._experiments.games import Failure, play_attempt
from golf_engine._experiments.ledger import Ledger
from golf_engine._experiments.plan import PERFECT, Measure, Plan, Player, Progress, Several
from golf_engine._experiments.results import Results
from golf_engine._experiments.workers import process_pool, spread
from golf_engine._search.exact.solver import DEFAULT_NODES
from golf_engine._table.deals import Deal, seed_text
from golf_engine._table.layouts import Layout
from golf_engine._table.rules import PRESETS, RuleSet

_ASSUMED_WORKERS = 32  # of a caller's executor, which need not say how many it has


class ExperimentError(GolfError):
    """A player, a measure or a worker failed. `results` holds the deals that had finished."""

    def __init__(self, message: str, results: Results) -> None:
        super().__init__(message, results)  # pickle rebuilds an error from these
        self.results = results

    def __str__(self) -> str:
        return str(self.args[0])


def run(
    *,
    rules: Several[RuleSet] = PRESETS,
    players: Several[Player] = PERFECT,
    layouts: Several[Layout] | None = None,
    deals: int | Iterable[int | str | Deal] = 10_000,
    seed: int | str = 0,
    workers: int = 1,
    executor: Executor | None = None,
    progress: Progress | Literal[False] | None = None,
    repeats: int = 1,
    measures: Mapping[str, Measure] | None = None,
    best: bool = False,
    max_nodes: int = DEFAULT_NODES,
) -> Results:
    """Play every rule set, layout and player on the same deals.

    `rules`, `players` and `layouts` each take one value, several, or a dict from label to
    value; for mypy, annotate a mixed list of players as `list[Player]`. `deals` is a count of
    random deals drawn from `seed`, or deal numbers or Deals. A count or a range may be of any
    size, and a deal that is listed again goes on with its next repeats.

    `workers` above 1 starts a process pool; with an `executor`, it says how many workers to
    keep busy, in place of 32. `progress` is None for a bar where one can be shown, False, or
    `callback(done, total)`, in games. On Ctrl-C, the KeyboardInterrupt carries `results`, which
    typed code reads with `getattr`; on Windows, workers that are starting may print tracebacks.

    Each strategy plays each deal `repeats` times, each time with another generator. `measures`
    maps names to functions from a game's final GameState to a number. With `best`, PERFECT
    finds the fewest strokes, and is measured too; `max_nodes` is its budget for each deal.
    """
    workers = whole("workers", workers, 1)
    if executor is not None:
        instance("executor", executor, Executor)
    text = seed_text(seed)
    schedule = plans.schedule_of(deals, repeats, text)
    plan = Plan(
        layouts=plans.label_layouts(layouts, schedule.own_layouts()),
        rules=plans.label_rules(rules),
        players=plans.label_players(players),
        measures=plans.check_measures(measures),
        seed=text,
        best=instance("best", best, bool),
        max_nodes=whole("max_nodes", min(integer("max_nodes", max_nodes), LARGEST), 1),
    )
    ledger = Ledger(plan, schedule)
    try:
        with _reporter(progress, ledger.games) as report:
            _play(plan, ledger, report, workers, executor)
    except Failure as failure:
        error = ExperimentError(str(failure), ledger.results())
        for note in getattr(failure, "__notes__", ()):
            error.add_note(note)
        raise error from failure.__cause__
    except KeyboardInterrupt as interrupt:
        vars(interrupt)["results"] = ledger.results()
        raise
    return ledger.results()


def _play(
    plan: Plan, ledger: Ledger, report: Progress, workers: int, executor: Executor | None
) -> None:
    if executor is not None:
        busy = workers if workers > 1 else _ASSUMED_WORKERS
        spread(plan, ledger, report, executor, busy, own=False)
    elif workers > 1:
        workers = min(workers, ledger.waiting)
        with process_pool(plan, workers) as pool:
            spread(plan, ledger, report, pool, workers, own=True)
    else:
        while ledger.waiting:
            start, attempts = ledger.take(100)
            for index, attempt in enumerate(attempts, start):
                outcomes, values = play_attempt(plan, attempt)
                ledger.record(index, outcomes, values, report)


@contextmanager
def _reporter(progress: Progress | Literal[False] | None, total: int) -> Iterator[Progress]:
    """The callback to use: the caller's, one that draws a bar, or one that does nothing."""
    watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if progress is not None and progress is not False:
        function("progress, unless None or False,", progress)
        yield progress
    elif progress is None and watched and find_spec("tqdm"):
        from tqdm import tqdm  # tqdm.auto warns in a notebook that lacks ipywidgets

        with tqdm(total=total, unit=" games", leave=False) as bar:
            yield lambda done, total: bar.update(done - bar.n)
    else:
        yield lambda done, total: None
