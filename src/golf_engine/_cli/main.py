"""Running a command, and turning whatever goes wrong into one line and an exit status."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from golf_engine import GolfError
from golf_engine._cli.arguments import parse

MISTAKE, INTERRUPTED, PIPE_CLOSED = 2, 130, 141  # the last two as shells report those signals


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    try:
        try:
            args = parse(argv)
            # Only the chosen command is imported, so that `solve` starts quickly.
            import_module(f"{__package__}.{args.command}").main(args)
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except (GolfError, ValueError, OSError, MemoryError) as error:
        print("golf-engine:", " ".join(_explain(error).splitlines()), file=sys.stderr)
        return MISTAKE
    return 0


def _explain(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return "out of memory" if isinstance(error, MemoryError) else str(error)
