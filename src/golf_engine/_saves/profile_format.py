"""The saved form of a profile. See docs/save-format.md."""

from golf_engine._checks import whole
from golf_engine._game.career import Career
from golf_engine._game.clock import Clock
from golf_engine._saves import game_format as games
from golf_engine._saves.fields import Field
from golf_engine._saves.settings import json_copy
from golf_engine._saves.text import SAVE_LIMIT, decode, parse_json, to_json
from golf_engine._saves.versions import Draft, unseal


def write_profile(career: Career, settings: dict[str, object]) -> str:
    draft, game, round_ = Draft(), career.game, career.round
    fields = {
        "game": game and games.write_game(game, draft),
        "counted": career.counted,
        "deals_started": career.deals_started,
        "record": {name: games.write_stats(stats, draft) for name, stats in career.record.items()},
        "settings": settings,
    }
    added = {
        "round": round_ and games.write_round(round_, draft, known=game.level if game else None)
    }
    return to_json(draft.seal("profile", draft.part(fields, added, is_new=round_ is not None)))


def read_profile(
    text: str, clock: Clock | None, keep_running: bool
) -> tuple[Career, dict[str, object]]:
    save = unseal(parse_json(decode(text, SAVE_LIMIT)), "profile")
    settings = {
        key: setting.build(json_copy, setting.value)
        for key, setting in save["settings"].members().items()
    }
    return _read_career(save, clock, keep_running), settings


def _read_career(save: Field, clock: Clock | None, keep_running: bool) -> Career:
    game = save["game"].optional(lambda field: games.read_game(field, clock, keep_running))
    level = game.level if game else None
    started, round_ = save["deals_started"], save.added("round", None)
    career = Career(
        game=game,
        counted=save["counted"].flag() and game is not None,
        entered=game is not None and game.result is not None,
        round=round_.optional(lambda field: games.read_round(field, known=level)),
        deals_started=started.build(whole, "the count", started.integer()),
        record={name: games.read_stats(stats) for name, stats in save["record"].members().items()},
    )
    _check_hole(career, round_)
    return career


def _check_hole(career: Career, field: Field) -> None:
    game, round_ = career.game, career.open_round
    if round_ is None:
        return
    if game is None or game.level != round_.level or career.counted:
        raise field.error("it is unfinished, so game must be one of its holes, with counted false")
    if game.result and round_.strokes[-1:] != (game.result.score.strokes,):
        raise field["strokes"].error("the hole that has just ended is not the last on the card")
