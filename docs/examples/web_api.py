"""A JSON API for Golf that keeps each player as one row in SQLite and nothing in memory.

python web_api.py [DATABASE [PORT]]

POST /players                     a new player: {"player": ID}. The ID is their secret.
GET  /players/ID                  the table, score and record
POST /players/ID/new              {"level": "easy"}
POST /players/ID/move             {"move": "3"} or {"move": "draw"}
POST /players/ID/undo             also redo, pause and resume
"""

import json
import secrets
import sqlite3
import sys
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from golf_engine import ConflictError, Game, IllegalMoveError, Level, Move, Profile, to_dict

LEVELS = {level.name: level for level in (Level.EASY, Level.NORMAL, Level.HARD)}
ACTIONS = {"undo": Game.undo, "redo": Game.redo, "pause": Game.pause, "resume": Game.resume}
LARGEST_BODY = 1_000


class NotFound(Exception):
    pass


class RowStore:
    """A Store: the engine asks for nothing but these two methods."""

    def __init__(self, database: sqlite3.Connection, player: str) -> None:
        self.database, self.player = database, player

    def read(self) -> str | None:
        query = "SELECT profile FROM players WHERE id = ?"
        row = self.database.execute(query, (self.player,)).fetchone()
        if row is None:
            raise NotFound("no such player")
        return None if row[0] is None else str(row[0])

    def write(self, text: str, previous: str | None) -> None:
        query = "UPDATE players SET profile = ? WHERE id = ? AND profile IS ?"
        with self.database:
            if not self.database.execute(query, (text, self.player, previous)).rowcount:
                raise ConflictError("another request came first; look at the table again")


def describe(profile: Profile) -> dict[str, object]:
    """What the browser may know. It gets a view, never the state, which holds the stock."""
    answer: dict[str, object] = {
        "record": {name: to_dict(profile.stats(name)) for name in LEVELS},
        "show_help": profile.show_help,
    }
    if game := profile.game:
        answer["game"] = {
            "level": game.level.name,
            "help": game.level.rules.description,
            "view": None if game.paused else to_dict(game.state.view()),  # no thinking for free
            "score": to_dict(game.score),
            "move_count": game.move_count,
            "paused": game.paused,
            "can_undo": game.can_undo,
            "can_redo": game.can_redo,
            "result": game.result and to_dict(game.result),
        }
    return answer


def act(profile: Profile, action: str, body: dict[str, object]) -> None:
    if action == "new":
        if str(body.get("level")) not in LEVELS:
            raise ValueError(f"level must be one of {', '.join(LEVELS)}")
        profile.new_game(LEVELS[str(body["level"])])
    elif action != "move" and action not in ACTIONS:
        raise NotFound("no such action")
    elif profile.game is None:
        raise ValueError("start a game first")
    elif action == "move":
        profile.game.apply(Move.parse(str(body.get("move"))))
    else:
        ACTIONS[action](profile.game)


class Server(ThreadingHTTPServer):
    def __init__(self, path: str, port: int) -> None:
        self.path = path
        with closing(sqlite3.connect(path)) as database:
            database.execute(
                "CREATE TABLE IF NOT EXISTS players (id TEXT PRIMARY KEY, profile TEXT)"
            )
        super().__init__(("127.0.0.1", port), Handler)


class Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 10

    def do_GET(self) -> None:
        self.answer()

    def do_POST(self) -> None:
        self.answer()

    def answer(self) -> None:
        try:
            with closing(sqlite3.connect(self.server.path)) as database:
                status, data = 200, self.route(database, self.read_body())
        except IllegalMoveError as error:
            status, data = 422, {"error": str(error), "reason": error.reason}
        except (NotFound, ConflictError, ValueError) as error:
            status = {NotFound: 404, ConflictError: 409}.get(type(error), 400)
            data = {"error": str(error)}
        payload = json.dumps(data).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(payload)))
        self.end_headers()
        self.wfile.write(payload)

    def route(self, database: sqlite3.Connection, body: dict[str, object]) -> dict[str, object]:
        match self.command, *self.path.strip("/").split("/"):
            case "POST", "players":
                player = secrets.token_urlsafe(16)
                with database:
                    database.execute("INSERT INTO players (id) VALUES (?)", (player,))
                return {"player": player}
            case ("GET", "players", player) | ("POST", "players", player, _):
                # keep_running: the time between requests counts, by the server's own clock.
                profile = Profile.open(RowStore(database, player), keep_running=True)
                if self.command == "POST":
                    act(profile, self.path.rstrip("/").rpartition("/")[2], body)
                return describe(profile)
        raise NotFound("no such address")

    def read_body(self) -> dict[str, object]:
        length = int(self.headers.get("Content-Length", 0))
        if 0 <= length <= LARGEST_BODY:
            with suppress(ValueError, RecursionError):
                if isinstance(body := json.loads(self.rfile.read(length) or "{}"), dict):
                    return body
        raise ValueError(f"the body must be a JSON object of at most {LARGEST_BODY} bytes")

    def log_message(self, format: str, *args: object) -> None:
        """Addresses hold players' secrets, so none is logged."""


if __name__ == "__main__":
    path = sys.argv[1] if len(sys.argv) > 1 else "golf.sqlite"
    with Server(path, int(sys.argv[2]) if len(sys.argv) > 2 else 8000) as server:
        print(f"Listening on http://127.0.0.1:{server.server_port}", flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()
