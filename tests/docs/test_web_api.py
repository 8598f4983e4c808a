import json
import runpy
import socket
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from golf_engine import ConflictError, Level, MemoryStore, PlayerView, Profile, from_dict
from golf_engine.solver import solve
from tests.helpers import ROOT

EXAMPLE = runpy.run_path(str(ROOT / "docs" / "examples" / "web_api.py"))


@pytest.fixture
def database(tmp_path):
    with closing(sqlite3.connect(tmp_path / "golf.sqlite")) as connection:
        yield connection


@pytest.fixture
def server(tmp_path):
    with EXAMPLE["Server"](str(tmp_path / "golf.sqlite"), 0) as server:
        yield server


@pytest.fixture
def call(server):
    def request(path, body="", method="POST"):
        with closing(HTTPConnection("127.0.0.1", server.server_port, timeout=30)) as client:
            client.request(method, path, json.dumps(body) if isinstance(body, dict) else body)
            response = client.getresponse()
            return response.status, json.load(response)

    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    yield request
    server.shutdown()


@pytest.fixture
def player(call):
    return "/players/" + call("/players")[1]["player"]


@pytest.mark.heavy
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


def test_face_down_cards_are_sent_only_among_the_unseen(call, player, database):
    view = call(f"{player}/new", {"level": "tripeaks"})[1]["game"]["view"]
    [(row,)] = database.execute("SELECT profile FROM players")
    state = Profile.open(MemoryStore(row)).game.state
    assert from_dict(view, PlayerView) == state.view()
    assert len(view.pop("unseen")) == 18 + 23
    assert [card for (card,) in state.columns[:18] if f'"{card}"' in json.dumps(view)] == []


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


def test_thirty_clients_can_wait_to_be_served(server):
    with ExitStack() as clients:  # nothing accepts them, so all stand in the queue
        for _ in range(30):
            client = socket.create_connection(("127.0.0.1", server.server_port), timeout=5)
            clients.enter_context(client)


@pytest.mark.heavy
def test_thirty_clients_at_once_are_all_answered(server, call):
    def visit(_):
        player = "/players/" + call("/players")[1]["player"]
        call(f"{player}/new", {"level": "hard"})
        return call(f"{player}/move", {"move": "draw"})[1]["game"]["move_count"]

    server.lock_timeout = 30  # the test machine's disk may be slow
    with ThreadPoolExecutor(30) as clients:
        assert list(clients.map(visit, range(30))) == [1] * 30


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_locked_database_says_to_try_again(server, call, player, database, lock):
    call(f"{player}/new", {"level": "hard"})
    server.lock_timeout = 0.01
    database.execute(f"BEGIN {lock}")
    for status, answer in (call("/players"), call(f"{player}/move", {"move": "draw"})):
        assert (status, "try again" in answer["error"]) == (503, True)
    database.rollback()
    assert call(player, method="GET")[1]["game"]["move_count"] == 0


def test_a_query_string_is_no_part_of_the_address(call, player):
    assert call(f"{player}/new?a=b/c", {"level": "hard"})[0] == 200
    assert call(f"{player}?_=123", method="GET")[1]["game"]["level"] == "hard"
    assert "player" in call("/players/?x")[1]


@pytest.mark.parametrize("row", ["{", "", '{"kind": "deal"}', b"\xff", 7])
def test_a_damaged_row_is_the_servers_fault_and_is_kept(call, player, database, row):
    with database:
        database.execute("UPDATE players SET profile = ?", (row,))
    before = database.execute("SELECT * FROM players").fetchall()
    for status, answer in (call(player, method="GET"), call(f"{player}/new", {"level": "hard"})):
        assert (status, "damaged" in answer["error"]) == (500, True)
    assert database.execute("SELECT * FROM players").fetchall() == before


def test_any_other_failure_gets_an_answer(call, player, database, capsys):
    assert call(player, method="DELETE")[0] == 501
    assert call(f"{player}/new", " " * 900_000)[0] == 400
    assert call(f"{player}/new", iter([b'{"level": "hard"}']))[0] == 411
    database.execute("DROP TABLE players")
    assert call(player, method="GET")[0] == 500
    assert "no such table" in capsys.readouterr().err


def test_the_words_are_the_levels_own(call, player):
    levels = call(player, method="GET")[1]["levels"]
    assert levels == {level.name: [level.title, level.summary] for level in Level.all()}
    game = call(f"{player}/new", {"level": "thieves"})[1]["game"]
    assert game["help"] == list(Level.THIEVES.help)
