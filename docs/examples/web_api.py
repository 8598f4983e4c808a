"""A JSON API for Golf that keeps each player as one row in SQLite and nothing in memory.

python web_api.py [DATABASE [PORT]]

POST /players                     a new player: {"player": ID}. The ID is their secret.
GET  /players/ID                  the levels, the record, and the table with its score
POST /players/ID/new              {"level": "easy"}, or any other named level
POST /players/ID/move             {"move": "3"} or {"move": "draw"}
POST /players/ID/undo             also redo, pause and resume

A failure is {"error": TEXT}, with a status of 400 and up for the client's, 500 and up for ours.
"""

import json
import secrets
import socket
import sqlite3
import sys
import traceback
from contextlib import closing, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from golf_engine import (
    ConflictError,
    FormatError,
    Game,
    IllegalMoveError,
    Level,
    Move,
    Profile,
    to_dict,
)

ACTIONS = {"undo": Game.undo, "redo": Game.redo, "pause": Game.pause, "resume": Game.resume}
LARGEST_BODY, MOST_TO_SKIP = 1_000, 1_000_000  # bytes

Json = dict[str, object]


class Refused(Exception):
    """A request that cannot be met, through the client's own mistake."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class RowStore:
    """A Store: the engine asks for nothing but these two methods."""

    def __init__(self, database: sqlite3.Connection, player: str) -> None:
        self.database, self.player = database, player

    def read(self) -> str | None:
        query = "SELECT profile FROM players WHERE id = ?"
        row = self.database.execute(query, (self.player,)).fetchone()
        if row is None:
            raise Refused(404, "no such player")
        return None if row[0] is None else str(row[0])

    def write(self, text: str, previous: str | None) -> None:
        query = "UPDATE players SET profile = ? WHERE id = ? AND profile IS ?"
        with self.database:
            if not self.database.execute(query, (text, self.player, previous)).rowcount:
                raise ConflictError("another request came first; look at the table again")


def describe(profile: Profile) -> Json:
    """What the browser may know. It gets a view, never the state, which holds every card."""
    answer: Json = {
        "levels": {level.name: [level.title, level.summary] for level in Level.all()},
        "record": {level.name: to_dict(profile.stats(level)) for level in Level.all()},
        "show_help": profile.show_help,
    }
    if game := profile.game:
        answer["game"] = {
            "level": game.level.name,
            "help": game.level.help,
            "view": None if game.paused else to_dict(game.view()),  # no thinking for free
            "score": to_dict(game.score),
            "move_count": game.move_count,
            "paused": game.paused,
            "can_undo": game.can_undo,
            "can_redo": game.can_redo,
            "result": game.result and to_dict(game.result),
        }
    return answer


def act(profile: Profile, action: str, body: Json) -> None:
    if action == "new":
        try:
            level = Level.named(str(body.get("level")))
        except ValueError as error:
            raise Refused(400, str(error)) from None
        profile.new_game(level)
    elif action != "move" and action not in ACTIONS:
        raise Refused(404, "no such action")
    elif profile.game is None:
        raise Refused(400, "start a game first")
    elif action == "move":
        try:
            move = Move.parse(str(body.get("move")))
        except FormatError as error:
            raise Refused(400, str(error)) from None
        profile.game.apply(move)
    else:
        ACTIONS[action](profile.game)


def explain(error: Exception) -> tuple[int, Json]:
    """The status and the answer for whatever went wrong."""
    match error:
        case Refused():
            return error.status, {"error": str(error)}
        case IllegalMoveError():
            return 422, {"error": str(error), "reason": error.reason}
        case ConflictError():
            return 409, {"error": str(error)}
        case sqlite3.OperationalError(sqlite_errorcode=sqlite3.SQLITE_BUSY):
            return 503, {"error": "the database is busy and nothing has changed; try again"}
    traceback.print_exception(error)  # not for the client: it may name unseen cards
    if isinstance(error, FormatError):
        return 500, {"error": "this player's save is damaged, and was left as it is"}
    return 500, {"error": "the server failed; its log says why"}


class Server(ThreadingHTTPServer):
    request_queue_size = socket.SOMAXCONN  # the default of 5 resets clients that come together
    lock_timeout = 5.0  # seconds to wait for the database

    def __init__(self, path: str, port: int) -> None:
        self.path = path
        with closing(self.connect()) as database:
            database.execute(
                "CREATE TABLE IF NOT EXISTS players (id TEXT PRIMARY KEY, profile TEXT)"
            )
        super().__init__(("127.0.0.1", port), Handler)

    def connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=self.lock_timeout)


class Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 10

    def do_GET(self) -> None:
        self.answer()

    def do_POST(self) -> None:
        self.answer()

    def answer(self) -> None:
        try:
            body = self.read_body()
            with closing(self.server.connect()) as database:
                status, data = 200, self.route(database, body)
        except Exception as error:
            status, data = explain(error)
        self.send(status, data)

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """The base class's own refusals, such as of another method, are JSON too."""
        self.send(code, {"error": message or HTTPStatus(code).phrase})

    def send(self, status: int, data: Json) -> None:
        payload = json.dumps(data).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(payload)))
        with suppress(OSError):  # the client may have left
            self.end_headers()
            self.wfile.write(payload)
            # Closing with a part of the request unread would reset the connection.
            self.connection.shutdown(socket.SHUT_WR)
            self.rfile.read(MOST_TO_SKIP)

    def route(self, database: sqlite3.Connection, body: Json) -> Json:
        parts = self.path.partition("?")[0].strip("/").split("/")
        match self.command, *parts:
            case "POST", "players":
                player = secrets.token_urlsafe(16)
                with database:
                    database.execute("INSERT INTO players (id) VALUES (?)", (player,))
                return {"player": player}
            case ("GET", "players", player) | ("POST", "players", player, _):
                # keep_running: the time between requests counts, by the server's own clock.
                profile = Profile.open(RowStore(database, player), keep_running=True)
                if self.command == "POST":
                    act(profile, parts[-1], body)
                return describe(profile)
        raise Refused(404, "no such address")

    def read_body(self) -> Json:
        if "Transfer-Encoding" in self.headers:
            raise Refused(411, "send the body with a Content-Length")
        with suppress(ValueError, RecursionError, OSError):
            length = int(self.headers.get("Content-Length", 0))
            if 0 <= length <= LARGEST_BODY:
                body = json.loads(self.rfile.read(length) or "{}")
                if isinstance(body, dict):
                    return body
        raise Refused(400, f"the body must be a JSON object of at most {LARGEST_BODY} bytes")

    def log_message(self, format: str, *args: object) -> None:
        """Addresses hold players' secrets, so none is logged."""


if __name__ == "__main__":
    path = sys.argv[1] if len(sys.argv) > 1 else "golf.sqlite"
    with Server(path, int(sys.argv[2]) if len(sys.argv) > 2 else 8000) as server:
        print(f"Listening on http://127.0.0.1:{server.server_port}", flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()
