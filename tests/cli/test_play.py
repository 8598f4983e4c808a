import sys

import pytest

from golf_engine import FileStore, Play, Profile, StorageError
from tests.helpers import WIN_5

WINNING_KEYS = [str(move.column + 1) if isinstance(move, Play) else "d" for move in WIN_5]


def test_a_game_is_left_continued_and_won(play):
    out = play("--level hard --deal 5", "2", "9", "0", "what", "", "²", *WINNING_KEYS[:9], "u")
    for words in ("JH does not fit on 9D", "no such column", "[8♣]", "Nothing goes on a King"):
        assert words in out
    assert Profile.open("golf.json").game.move_count == 10
    out = play("", "x", "c", "r", "p", "", "oops d", " ".join(WINNING_KEYS[9:]), "q")
    assert "'oops' is not a command" in out
    assert "You won!" in out
    assert "won 1, lost 0 (100%)" in out


def test_giving_up_needs_a_yes(play):
    play("--level hard")
    play("--level easy", "no", "q")
    assert Profile.open("golf.json").stats("hard").losses == 0
    play("--level easy", "y", "n", "normal")
    profile = Profile.open("golf.json")
    assert [profile.stats(name).losses for name in ("hard", "easy", "normal")] == [1, 1, 0]


def test_hints_and_the_way_out_of_being_stuck(play):
    out = play("--level hard --deal 5", *WINNING_KEYS[:-1], "h", "d", "d", "h")
    assert f"Hint: play column {WINNING_KEYS[-1]}." in out
    assert "No moves are left" in out
    assert "undo 2 moves" in out


def test_play_goes_on_when_a_save_fails(play, monkeypatch):
    write, outcomes = FileStore.write, [None, StorageError("the disk is full")]

    def flaky(*args):
        if outcomes and (error := outcomes.pop(0)):
            raise error
        write(*args)

    monkeypatch.setattr(FileStore, "write", flaky)
    assert "Not saved: the disk is full" in play("--level hard", "d", "d")
    assert Profile.open("golf.json").game.move_count == 2


@pytest.mark.parametrize(
    ("platform", "folder"),
    [("linux", "xdg"), ("win32", "roaming"), ("darwin", "Library/Application Support")],
)
def test_the_usual_data_folder(cli, monkeypatch, tmp_path, platform, folder):
    for name, path in {
        "HOME": "",
        "USERPROFILE": "",
        "XDG_DATA_HOME": "xdg",
        "APPDATA": "roaming",
    }.items():
        monkeypatch.setenv(name, str(tmp_path / path))
    fake = type("sys", (), {"platform": platform})
    monkeypatch.setattr("golf_engine._cli.play.sys", fake)
    cli("play --level hard")
    assert Profile.open(tmp_path / folder / "golf-engine" / "profile.json").can_continue


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_no_color(play, monkeypatch, no_color, coloured):
    for name, value in {"NO_COLOR": no_color, "TERM": "xterm", "WT_SESSION": "1"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert ("\x1b[31m" in play("--level hard")) == coloured
