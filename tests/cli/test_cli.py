import io
import json
import os
import signal
import subprocess
import sys

import pytest

from golf_engine import Deal, FileStore, Move, Play, Profile, StorageError, __version__
from golf_engine._cli import experiment
from golf_engine._cli.main import main
from golf_engine.experiments import run
from golf_engine.formats import write_board
from tests.helpers import WIN_5, numbered, posix_only, replay

COMMAND = [sys.executable, "-m", "golf_engine"]
WINNING_KEYS = [str(move.column + 1) if isinstance(move, Play) else "d" for move in WIN_5]


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def call(line, typed=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        status = main(line.split())
        return status, *capsys.readouterr()

    return call


@pytest.fixture
def play(cli):
    def call(options, *keys):
        status, out, err = cli(f"play --save golf.json {options}", "\n".join(keys) + "\n")
        assert (status, err) == (0, "")
        return out

    return call


def test_version_and_help():
    assert subprocess.check_output([*COMMAND, "--version"], text=True).split()[1] == __version__
    for name in ("play", "deal", "solve", "experiment"):
        assert f"golf-engine {name}" in subprocess.check_output([*COMMAND, name, "-h"], text=True)


def test_deal(cli):
    assert cli("deal #1,234") == (0, write_board(Deal.numbered(1234)), "")
    assert cli("deal ms40000")[1] == write_board(Deal.kpat(40000))


def test_solve_counts_columns_from_one(cli):
    verdict, keys, loss = cli("solve 5 1 --rules strict")[1].splitlines()
    assert verdict.startswith("5: winnable under strict rules")
    moves = [Move.parse(key if key == "d" else str(int(key) - 1)) for key in keys.split()]
    assert replay(numbered(5), moves).status == "won"
    assert loss == "1: unwinnable under strict rules"


def test_solve_reads_files_and_standard_input(cli, tmp_path):
    board = write_board(Deal.numbered(1))
    (tmp_path / "board.txt").write_text(board, encoding="utf-16")
    answers = list(map(json.loads, cli("solve 1 board.txt - --best --json", board)[1].splitlines()))
    assert [(a["verdict"], a["strokes"], a["optimal"]) for a in answers] == [
        ("unwinnable", 6, True)
    ] * 3
    assert replay(numbered(1), map(Move.parse, answers[1]["moves"])).cards_left == 6
    assert cli("solve -", board.replace(" 3C", ""))[1].startswith("- (51 of 52 cards): ")
    assert cli("solve 5 --columns 1")[1] != cli("solve 5")[1]
    assert "unknown" in cli("solve 5 --max-nodes 3")[1]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "required"),
        ("fly", "invalid choice"),
        ("deal 0", "deal number"),
        ("deal five", "not a deal number"),
        ("solve 5 --rules golf", "choose from strict"),
        ("solve 5 --fast", "--fast"),
        ("solve 5 missing.txt", "neither a deal number nor a file"),
        ("solve .", "."),
        ("solve bad.txt", "bad.txt: line 1"),
        ("experiment --players me", "choose from perfect"),
        ("experiment --deals 0", "--deals"),
        ("experiment --csv no/such/folder.csv", "folder.csv"),
        ("play --save bad.txt", "bad.txt: line 1"),
        ("play --save new.json --level easy --deal 11", "deal 11 cannot be won"),
    ],
)
def test_a_mistake_is_one_line_and_status_2(cli, tmp_path, line, words):
    (tmp_path / "bad.txt").write_text("Foundations: 2C 3C")
    status, out, err = cli(line)
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert words in err


def test_experiment(cli, tmp_path):
    options = "--rules strict,wrap-around --players perfect first_fit --deals 5 --seed 7"
    status, out, _ = cli(f"experiment {options} --workers 2 --csv games.csv")
    assert (status, len(out.splitlines())) == (0, 5)
    rows = (tmp_path / "games.csv").read_text().splitlines()
    assert len(rows) == 21
    assert run(deals=1, seed=7).rows()[0]["deal"] in rows[1]


def test_ctrl_c_in_an_experiment_prints_what_had_finished(cli, monkeypatch):
    def interrupt(done, total):
        if done == 4:
            raise KeyboardInterrupt

    monkeypatch.setattr(experiment, "run", lambda **options: run(**options, progress=interrupt))
    status, out, _ = cli("experiment --rules strict --workers 1")
    assert (status, out.splitlines()[1].split()[:4]) == (130, ["strict", "7x5", "perfect", "4"])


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


def start_playing(tmp_path, **options):
    arguments = ["play", "--level", "hard", "--deal", "5", "--save", tmp_path / "golf.json"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *arguments], **pipes, **options)


def test_a_console_without_suit_symbols(tmp_path):
    process = start_playing(tmp_path, env={**os.environ, "PYTHONIOENCODING": "ascii"})
    out, err = process.communicate(b"\xff\n")
    assert (b"[8C]" in out, err, process.returncode) == (True, b"", 0)


@posix_only
def test_ctrl_c_leaves_the_game_saved(tmp_path):
    with start_playing(
        tmp_path, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        process.stdin.write(b"d\n")
        process.stdin.flush()
        while b"Moves 1" not in process.stdout.readline():
            assert process.poll() is None
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (130, b"")
    assert Profile.open(tmp_path / "golf.json").game.move_count == 1


@posix_only
@pytest.mark.parametrize("arguments", [["deal", "1"], ["solve", "5"], ["--help"]])
def test_a_closed_pipe_is_silent(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""
