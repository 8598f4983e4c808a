"""Handing out an experiment's attempts and collecting their outcomes, in any order."""

from array import array
from collections.abc import Sequence
from itertools import islice

import attrs

from golf_engine._experiments.games import AS_FIRST, PENDING
from golf_engine._experiments.plan import Attempt, Entry, Plan, Progress, Schedule, any_twice
from golf_engine._experiments.results import Results


class Ledger:
    """Grows as attempts are handed out, by a byte for each game and a float for each measure."""

    def __init__(self, plan: Plan, schedule: Schedule) -> None:
        self._cells = plan.cells()
        self._measures = tuple(plan.measures)
        self._schedule = schedule
        self._source = schedule.attempts()
        self._entries: list[Entry] = []
        self._outcomes = bytearray()
        self._values = array("d")
        self._done = 0
        self.waiting = schedule.count * schedule.repeats
        self.games = self.waiting * len(self._cells)

    def take(self, count: int) -> tuple[int, list[Attempt]]:
        """The index of the next attempt, and up to `count` attempts from there."""
        start = len(self._outcomes) // len(self._cells)
        attempts = list(islice(self._source, count))
        games, repeats = len(attempts) * len(self._cells), self._schedule.repeats
        self._values.extend([0.0] * (games * len(self._measures)))
        self._outcomes += bytes([PENDING]) * games
        self._entries += [entry for entry, repeat in attempts if repeat % repeats == 0]
        self.waiting -= len(attempts)
        return start, attempts

    def record(
        self, start: int, outcomes: bytes | bytearray, values: Sequence[float], progress: Progress
    ) -> None:
        """Enter the games of whole attempts from index `start`."""
        game = start * len(self._cells)
        if values:  # first, since Ctrl-C may come between, and the outcome marks a game as done
            at = game * len(self._measures)
            self._values[at : at + len(values)] = array("d", values)
        self._outcomes[game : game + len(outcomes)] = outcomes
        self._done += len(outcomes)
        progress(self._done, self.games)

    def results(self) -> Results:
        """What has finished. The ledger is spent after this."""
        if self._done < self.games:
            self._drop_unfinished()
        schedule = attrs.evolve(
            self._schedule,
            entries=tuple(self._entries),
            count=len(self._entries),
            relisted=self._schedule.relisted and any_twice(self._entries),
        )
        if schedule.has_repeats:
            self._repeat_the_solvers_games(schedule)
        return Results(self._cells, self._measures, schedule, bytes(self._outcomes), self._values)

    def _drop_unfinished(self) -> None:
        """Keep the entries whose games have all finished, so that all lines stay paired.

        A deal's later entries go with an unfinished one, so that its repeats have no gap.
        """
        games = self._schedule.repeats * len(self._cells)
        floats = games * len(self._measures)
        unfinished: set[Entry] = set()
        entries, outcomes, values = [], bytearray(), array("d")
        for index, entry in enumerate(self._entries):
            its_outcomes = self._outcomes[index * games : (index + 1) * games]
            if len(its_outcomes) < games or PENDING in its_outcomes or entry in unfinished:
                unfinished.add(entry)
            else:
                entries.append(entry)
                outcomes += its_outcomes
                values += self._values[index * floats : (index + 1) * floats]
        self._entries, self._outcomes, self._values = entries, outcomes, values

    def _repeat_the_solvers_games(self, schedule: Schedule) -> None:
        width, measures = len(self._cells), len(self._measures)
        firsts: dict[Entry, int] = {}
        for index, (entry, _) in enumerate(schedule.attempts()):
            first = firsts.setdefault(entry, index)
            for cell in range(width):
                game, solved = index * width + cell, first * width + cell
                if self._outcomes[game] == AS_FIRST:
                    self._outcomes[game] = self._outcomes[solved]
                    values = self._values[solved * measures : (solved + 1) * measures]
                    self._values[game * measures : (game + 1) * measures] = values
