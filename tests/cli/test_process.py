"""The command as a process: its streams, its signals and its exit status."""

import os
import signal
import subprocess
import sys

import pytest

from golf_engine import Profile, __version__
from tests.helpers import posix_only

COMMAND = [sys.executable, "-m", "golf_engine"]


def test_version_and_help():
    assert subprocess.check_output([*COMMAND, "--version"], text=True).split()[1] == __version__
    for name in ("play", "deal", "solve", "experiment"):
        assert f"golf-engine {name}" in subprocess.check_output([*COMMAND, name, "-h"], text=True)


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
