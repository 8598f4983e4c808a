import json
import runpy
import sqlite3
import threading
import time
from contextlib import closing
from http.client import HTTPConnection

import pytest

from golf_engine import ConflictError, MemoryStore, Profile
from golf_engine.solver import solve
from tests.helpers import ROOT

EXAMPLE = runpy.run_path(str(ROOT / "docs" / "examples" / "web_api.py"))


@pytest.fixture
def database(tmp_path):
    with closing(sqlite3.connect(tmp_path / "golf.sqlite")) as connection:
        yield connection


@pytest.fixture
def call(tmp_path):
    with EXAMPLE["Server"](str(tmp_path / "golf.sqlite"), 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()

        def request(path, body="", method="POST"):
            with closing(HTTPConnection("127.0.0.1", server.server_port, timeout=10)) as client:
                client.request(method, path, body if isinstance(body, str) else json.dumps(body))
                response = client.getresponse()
                return response.status, json.load(response)

        yield request
        server.shutdown()


@pytest.fixture
def player(call):
    return "/players/" + call("/players")[1]["player"]


def test_a_game_is_won_and_no_secret_is_sent(call, player, database):
    answers = [call(f"{player}/new", {"level": "easy"})[1]]
    [(row,)] = database.execute("SELECT profile FROM players")
    state = Profile.open(MemoryStore(row)).game.state
    for move in solve(state).moves:
        call(f"{player}/move", {"move": str(move)})
        answers += [call(f"{player}/{action}")[1] for action in ("undo", "redo")]
    last = call(player, method="GET")[1]
    assert (last["game"]["result"]["won"], last["record"]["easy"]["wins"]) == (True, 1)
    sent = json.dumps([*answers, last])
    assert str(state.deal.number) not in sent
    assert json.dumps(list(map(str, state.stock[:6])))[1:-1] not in sent
    assert answers[0]["game"]["view"]["unseen"] == list(map(str, sorted(state.stock)))


def test_time_counts_between_requests_unless_paused(call, player, monkeypatch):
    def at(seconds, path, **options):
        monkeypatch.setattr(time, "time", lambda: 1_800_000_000 + seconds)
        return call(player + path, **options)[1]["game"]

    at(0, "/new", body={"level": "hard"})
    assert at(40, "", method="GET")["score"]["seconds"] == pytest.approx(40, abs=5)
    paused = at(100, "/pause")
    assert paused["view"] is None
    assert at(900, "", method="GET")["score"] == paused["score"]
    assert at(900, "/resume")["score"]["seconds"] == pytest.approx(100, abs=5)


def test_mistakes_get_an_answer(call, player):
    assert call("/players/x'OR'1'='1", method="GET")[0] == 404
    assert call(f"{player}/undo")[0] == 400
    for body in ({"level": "x"}, "{", "[]", "[" * 999):
        assert call(f"{player}/new", body)[0] == 400
    call(f"{player}/new", {"level": "hard"})
    assert call(f"{player}/fly")[0] == call("/", method="GET")[0] == 404
    assert call(f"{player}/move", {"move": None})[0] == 400
    status, answer = call(f"{player}/move", {"move": "9"})
    assert (status, answer["reason"]) == (422, "no-such-column")


def test_of_two_requests_at_once_the_later_is_refused(player, database):
    first, second = (Profile.open(EXAMPLE["RowStore"](database, player[9:])) for _ in range(2))
    first.set("sound", True)
    with pytest.raises(ConflictError):
        second.set("sound", False)
