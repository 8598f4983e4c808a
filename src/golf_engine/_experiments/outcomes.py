"""A game's outcome as one byte, so that millions of games take little room."""

from golf_engine._search.exact.solver import Verdict

# Strokes run from -108 to 108, the cards of two decks with jokers. They are added to this.
NO_STROKES = 120

# The solver's bare verdicts lie beyond any strokes, each on the side where it belongs.
WINNABLE, UNWINNABLE, UNKNOWN = 0, 250, 251
VERDICTS = {Verdict.WINNABLE: WINNABLE, Verdict.UNWINNABLE: UNWINNABLE, Verdict.UNKNOWN: UNKNOWN}

# These never reach the results.
AS_FIRST = 254  # the solver's outcome is the one at this deal's first attempt
PENDING = 255


def won_in(outcome: int) -> bool | None:
    """Whether the game was won; None if the solver could not tell."""
    return None if outcome == UNKNOWN else outcome <= NO_STROKES


def strokes_in(outcome: int) -> int | None:
    """The game's strokes; None for a bare verdict."""
    return outcome - NO_STROKES if WINNABLE < outcome < UNWINNABLE else None


def wins_in(outcomes: bytes, *, unknown: bool) -> bytes:
    """A 1 for each game won and a 0 for each lost, with undecided games taken as `unknown`."""
    return outcomes.translate(
        bytes(unknown if won is None else won for won in map(won_in, range(256)))
    )
