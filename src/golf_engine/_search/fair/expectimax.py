"""The chance of a win after each move. c/expectimax.c is the twin of this file.

A *stop* is a point of a run where chance comes in: the player may draw there, or a card turns up.
A stop's chance is first guessed (guesses.py). One that matters is then *weighed*: for each rank
that could come, the best stop of the run that follows, times the odds of that rank.

What matters is decided by `depth`, an allowance in halvings that a line spends as it goes. Say a
move starts with 9. A draw that has a chance of 1 in 8 costs 3. A stop after it with half the chance
of its best rival costs 4. That stop is weighed only if the 2 left exceed the halvings of its own
chance, that is, if its chance is above 1 in 4. Each pass starts with a larger allowance, until
nothing is guessed any more or another pass would not pay.
"""

from contextlib import suppress

from golf_engine._search.encoding import DRAW_CODE, FACE_DOWN, Problem
from golf_engine._search.fair.futures import MOST_IN_A_RUN, Future, Futures, count_of
from golf_engine._search.fair.guesses import HALVING, Guesser, Scoring, halvings
from golf_engine._search.fair.prospects import ONE, find_prospects
from golf_engine._search.fair.window import Window
from golf_engine._search.slack import ZERO

# A stop with half the chance of its best rival loses this many halvings. The choice at hand is
# looked at closely. Later ones only need to be about right, for the sake of their value.
_DOUBT_NOW, _DOUBT_LATER = 1, 4
_FIRST_STEP = HALVING  # the depth that a pass adds
_NEARLY_AS_DEEP = HALVING // 2  # not worth weighing a stop again for
_CLEAR_CHOICE_SHARE = 8  # where one move is clearly best, the budget is divided by this
_LONGEST_STEP = 1024 * HALVING  # keeps depths within an int in C
_EXACT, _GUESSED = 2**30, -(2**30)  # depths
_LEAST = 1  # the smallest chance that is not a certain loss
_MEMO_BITS = 15

Stop = tuple[Future, int, int]  # with its chance so far, and the depth that this was found at


class _Spent(Exception):
    """The budget has run out."""


def weigh_moves(
    problem: Problem, window: Window, scoring: Scoring, moves: bytes, budget: int
) -> tuple[tuple[int, ...], bool]:
    """The chance after each of the legal `moves`, out of ONE, and whether all are exact.

    0 and ONE always are. `budget` counts positions. The first pass is finished whatever it costs.
    """
    search = _Search(problem, window, scoring)
    chances = [search.after_move(move, 0) for move in moves]
    search.budget = budget
    depth, step, last_work = halvings(max(*chances, 1)), _FIRST_STEP, 0
    with suppress(_Spent):
        while search.guesses and search.work < _work_for_another_pass(chances, budget):
            depth += step
            search.guesses, work_before = 0, search.work
            best = halvings(max(*chances, 1))
            behind = [halvings(max(chance, 1)) - best for chance in chances]
            chances = [
                search.after_move(move, depth - _DOUBT_NOW * gap)
                for move, gap in zip(moves, behind, strict=True)
            ]
            work = search.work - work_before
            # Near the end only the most unlikely lines are left, and small steps reach none.
            hardly_grew = 4 * work < 5 * last_work
            step = min(2 * step, _LONGEST_STEP) if hardly_grew else _FIRST_STEP
            last_work = work
        return tuple(chances), not search.guesses
    return tuple(chances), False


def _work_for_another_pass(chances: list[int], budget: int) -> int:
    """A pass takes about as much work as all before it, and is of no use unless it ends."""
    # Moves of equal chance nearly always lead to the same stop, so they are no rivals.
    best, second, *_ = [*sorted(set(chances), reverse=True), 0]
    is_clear = 2 * best * (ONE - second) > 3 * second * (ONE - best)  # at odds half as good again
    return budget // (2 * _CLEAR_CHOICE_SHARE if is_clear else 2)


class _Search:
    def __init__(self, problem: Problem, window: Window, scoring: Scoring) -> None:
        self.futures = Futures(problem, window)
        self.table = self.futures.table
        prospects = find_prospects(problem, window, scoring.discount)
        self.guesser = Guesser(self.futures, prospects, scoring)
        self.memo: dict[int, tuple[int, int, int]] = {}  # by slot: a key, its chance and depth
        self.work, self.budget = 0, 2**62
        self.guesses = 0  # how often an inexact chance has been used

    def after_move(self, move: int, depth: int) -> int:
        """The chance after one of the view's own moves."""
        start = self.futures.start
        if move == DRAW_CODE:
            return self.mean_over_ranks(start, depth, _LEAST, turns_up=False)
        card = self.table.exposed_card(move)
        return self.best_stop(self.futures.after_play(start, card), depth, _DOUBT_NOW, _LEAST)

    def best_stop(self, future: Future, depth: int, doubt: int, prior: int) -> int:
        """The chance at `future`, for a player who ends the run at its best stop.

        Where the run is too large to see whole, the chance thought before, `prior`, still stands.
        """
        run = self.futures.run_from(future)
        self.work += len(run)
        stops = [stop for stop in map(self.as_stop, run) if stop]
        if self.work > self.budget:
            raise _Spent
        most = max((chance for _, chance, _ in stops), default=0)
        if most == ONE:
            return ONE
        is_cut_short = len(run) == MOST_IN_A_RUN
        best = prior if is_cut_short else 0
        self.guesses += is_cut_short
        for stop, chance, known_depth in stops:
            own_depth = depth - doubt * (halvings(chance) - halvings(most))
            matters, is_known = (
                own_depth > halvings(chance),
                own_depth <= known_depth + _NEARLY_AS_DEEP,
            )
            if matters and not is_known:
                chance = self.weigh(stop, own_depth, chance)
            elif known_depth != _EXACT:
                self.guesses += 1
            best = max(best, chance)
        return best

    def weigh(self, stop: Future, depth: int, prior: int) -> int:
        """The chance at `stop`, from all that can come next."""
        key, guesses = self.futures.memo_key(stop), self.guesses
        chance = self.mean_over_ranks(stop, depth, prior, bool(self.futures.turning_up(stop)))
        self.memo[key >> 64 - _MEMO_BITS] = key, chance, depth if self.guesses > guesses else _EXACT
        return chance

    def mean_over_ranks(self, stop: Future, depth: int, prior: int, turns_up: bool) -> int:
        """The mean chance after a draw, or else after a card turns up."""
        total, unseen = 0, stop.draws + stop.face_down
        for rank in range(1, FACE_DOWN):
            if not (count := count_of(stop.unseen, rank)):
                continue
            own_depth = depth - (halvings(count) - halvings(unseen))  # those of count / unseen
            if turns_up:
                with self.futures.after_turn_up(stop, rank) as after:
                    total += count * self.best_stop(after, own_depth, _DOUBT_LATER, prior)
            else:
                after = self.futures.after_draw(stop, rank)
                total += count * self.best_stop(after, own_depth, _DOUBT_LATER, prior)
        return max(total // unseen, _LEAST) if total else 0

    def as_stop(self, future: Future) -> Stop | None:
        """What is known of stopping at `future`; None where that is not allowed or cannot win."""
        if not future.left:
            return future, ONE, _EXACT
        turns_up = self.futures.turning_up(future)
        if not (self.may_turn_up(future) if turns_up else self.may_draw(future)):
            return None
        key = self.futures.memo_key(future)
        known_key, chance, depth = self.memo.get(key >> 64 - _MEMO_BITS, (None, 0, 0))
        if known_key == key:
            return (future, chance, depth) if chance else None
        return future, self.guesser.guess(future), _GUESSED

    def may_turn_up(self, future: Future) -> bool:
        return future.slack + self.table.gives[future.top] & ZERO == ZERO

    def may_draw(self, future: Future) -> bool:
        must_play = self.table.forced_play and future.exposed & self.table.fitting[future.top]
        return future.draws > 0 and not must_play and future.slack & ZERO == ZERO
