"""The saved form of scores, levels, games, rounds and records. See docs/save-format.md."""

import warnings

import attrs

from golf_engine._game.clock import Clock
from golf_engine._game.game import Game, Snapshot, restore, snapshot_of
from golf_engine._game.levels import Level
from golf_engine._game.record import GameResult, Stats
from golf_engine._game.rounds import Round
from golf_engine._saves import table_format as tables
from golf_engine._saves.fields import Field
from golf_engine._saves.versions import Data, Draft
from golf_engine._table.scoring import Score, Scorer


def write_plain(value: Score | GameResult, draft: Draft) -> Data:
    """These are saved field for field, and alike in both versions."""
    return attrs.asdict(value)


def _numbers(value: object, *names: str) -> Data:
    return {name: getattr(value, name) for name in names}


def _integers(field: Field, *names: str) -> dict[str, int]:
    return {name: field[name].integer() for name in names}


def _warn_if_overridden(value: object, base: type, method: str) -> None:
    if getattr(type(value), method) is not getattr(base, method):
        settings = ", ".join(attrs.fields_dict(base))
        warnings.warn(
            f"{type(value).__name__} overrides {method}, but a save holds no code, so it will load"
            f" as a plain {base.__name__}; use {base.__name__}'s own settings: {settings}",
            stacklevel=1,  # from this one line, so that a game warns once and not on every move
        )


def write_scorer(scorer: Scorer, draft: Draft) -> Data:
    _warn_if_overridden(scorer, Scorer, "score")
    fields = _numbers(scorer, "points_per_card", "penalty", "penalty_seconds", "win_bonus")
    added = _numbers(scorer, "run_points", "draw_penalty", "stock_points")
    added["peak_points"] = list(scorer.peak_points)
    return draft.part(fields, added, is_new=any(added.values()))


def read_scorer(field: Field) -> Scorer:
    return field.build(
        Scorer,
        **_integers(field, "points_per_card", "penalty", "penalty_seconds", "win_bonus"),
        run_points=field.added("run_points", 0).integer(),
        peak_points=[points.integer() for points in field.added("peak_points", []).items()],
        draw_penalty=field.added("draw_penalty", 0).integer(),
        stock_points=field.added("stock_points", 0).integer(),
    )


def read_score(field: Field) -> Score:
    numbers = _integers(
        field, "card_points", "time_penalty", "time_bonus", "strokes", "most_played"
    )
    score = field.build(Score, seconds=field["seconds"].seconds(), **numbers)
    if field["points"].integer() != score.points:
        raise field["points"].error(f"the other fields give {score.points}")
    return score


def read_result(field: Field) -> GameResult:
    return field.build(
        GameResult,
        won=field["won"].flag(),
        score=read_score(field["score"]),
        **_integers(field, "move_count", "stock_left"),
    )


def write_stats(stats: Stats, draft: Draft) -> Data:
    fields = _numbers(
        stats, "wins", "losses", "streak", "best_streak", "best_points", "best_seconds"
    )
    is_new = stats.rounds > 0 or stats.best_round is not None
    return draft.part(fields, _numbers(stats, "rounds", "best_round"), is_new=is_new)


def read_stats(field: Field) -> Stats:
    return field.build(
        Stats,
        best_points=field["best_points"].optional(Field.integer),
        best_seconds=field["best_seconds"].optional(Field.seconds),
        rounds=field.added("rounds", 0).integer(),
        best_round=field.added("best_round", None).optional(Field.integer),
        **_integers(field, "wins", "losses", "streak", "best_streak"),
    )


def write_level(level: Level, draft: Draft) -> Data:
    _warn_if_overridden(level, Level, "new_deal")
    return {
        "name": level.name,
        "rules": tables.write_rules(level.rules, draft),
        "winnable_only": level.winnable_only,
        "layout": tables.write_layout(level.layout, draft),
        "allow_undo": level.allow_undo,
        "scorer": write_scorer(level.scorer, draft),
    }


def read_level(field: Field) -> Level:
    return field.build(
        Level,
        field["name"].text(),
        tables.read_rules(field["rules"]),
        winnable_only=field["winnable_only"].flag(),
        layout=tables.read_layout(field["layout"]),
        allow_undo=field["allow_undo"].flag(),
        scorer=read_scorer(field["scorer"]),
    )


def write_game(game: Game, draft: Draft) -> Data:
    snapshot = snapshot_of(game)
    return {
        "level": write_level(snapshot.level, draft),
        **tables.write_history(snapshot.log, draft),
        "move_count": snapshot.move_count,
        "most_played": snapshot.most_played,
        "time_penalty": snapshot.time_penalty,
        "seconds": snapshot.seconds,
        "saved_at": snapshot.saved_at,
        "paused": snapshot.paused,
        "gave_up": snapshot.gave_up,
    }


def read_game(field: Field, clock: Clock | None, keep_running: bool) -> Game:
    level = read_level(field["level"])
    snapshot = field.build(
        Snapshot,
        level=level,
        log=tables.read_history(field, level.rules),
        seconds=field["seconds"].seconds(),
        saved_at=field["saved_at"].seconds(),
        paused=field["paused"].flag(),
        gave_up=field["gave_up"].flag(),
        **_integers(field, "move_count", "most_played", "time_penalty"),
    )
    return restore(snapshot, clock, keep_running=keep_running)


def write_round(round_: Round, draft: Draft, *, known: Level | None = None) -> Data:
    """Its level is left as null if it is the `known` one, which the save holds elsewhere."""
    fields = {
        "level": None if round_.level is known else write_level(round_.level, draft),
        "seed": round_.seed,
        "holes": round_.holes,
        "strokes": list(round_.strokes),
    }
    return draft.part(fields, {}, is_new=True)


def read_round(field: Field, *, known: Level | None = None) -> Round:
    field.check_new("a round")
    level = field["level"]
    return field.build(
        Round,
        known if known and level.value is None else read_level(level),
        field["seed"].text(),
        holes=field["holes"].integer(),
        strokes=[strokes.integer() for strokes in field["strokes"].items()],
    )
