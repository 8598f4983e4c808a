"""The entry to an experiment."""

from collections.abc import Iterable
from concurrent.futures import Executor
from typing import Literal

from golf_engine._checks import instance, whole
from golf_engine._errors import GolfError
from golf_engine._experiments import plan as plans
from golf_engine._experiments.games import Failure, play_deal
from golf_engine._experiments.ledger import Ledger
from golf_engine._experiments.plan import PERFECT, Plan, Player, Several
from golf_engine._experiments.progress import Progress, reporter
from golf_engine._experiments.results import Results
from golf_engine._experiments.workers import process_pool, spread
from golf_engine._table.deals import Deal
from golf_engine._table.layouts import Layout
from golf_engine._table.rules import PRESETS, RuleSet
from golf_engine._table.shuffles import seed_text, seeded_number

_ASSUMED_WORKERS = 32  # of a caller's executor, which need not say how many it has


class ExperimentError(GolfError):
    """A player or a worker failed. `results` holds the deals that had finished."""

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
) -> Results:
    """Play every rule set, layout and player on the same deals.

    `rules`, `players` and `layouts` each take one value, several, or a dict from label to
    value. `deals` is a count of random deals drawn from `seed`, or deal numbers or Deals.
    `workers` above 1 starts a process pool; with an `executor`, it says how many workers to
    keep busy. `progress` is None for a bar where one can be shown, False, or
    `callback(done, total)`. On Ctrl-C, the KeyboardInterrupt carries `results`.
    """
    workers = whole("workers", workers, 1)
    if executor is not None:
        instance("executor", executor, Executor)
    text = seed_text(seed)
    listed = plans.list_deals(deals) if isinstance(deals, Iterable) else []
    count = len(listed) or whole("deals", deals, 1)
    plan = Plan(
        plans.label_layouts(layouts, listed),
        plans.label_rules(rules),
        plans.label_players(players),
        text,
    )
    drawn = (seeded_number(f"{text}/{index}") for index in range(count))
    ledger = Ledger(plan.cells(), listed or drawn, count)
    try:
        with reporter(progress, ledger.games) as report:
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
            start, deals = ledger.take(100)
            for index, deal in enumerate(deals, start):
                ledger.record(index, play_deal(plan, index, deal), report)
