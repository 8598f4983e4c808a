"""Spreading an experiment over an executor, or over a process pool of its own."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    wait,
)
from concurrent.futures.process import ProcessPoolExecutor
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from golf_engine._experiments.games import Chunk, Failure, play_chunk
from golf_engine._experiments.ledger import Ledger
from golf_engine._experiments.plan import Attempt, Plan, Progress

_CHUNK_SECONDS = 0.1  # long enough to be worth sending, short enough to stop promptly
_LARGEST_CHUNK = 2_000
_WINDOWS_WORKERS = 61  # the most that ProcessPoolExecutor takes there

_HOW_TO_SEND = "define it at the top level of a module that workers can import, or use workers=1"

_P = ParamSpec("_P")
_T = TypeVar("_T")


def spread(
    plan: Plan, ledger: Ledger, progress: Progress, executor: Executor, workers: int, *, own: bool
) -> None:
    """Play the ledger's attempts in chunks, with two for each worker in flight."""
    in_flight: dict[Future[Chunk], tuple[int, int]] = {}
    size = 1
    try:
        while ledger.waiting or in_flight:
            while ledger.waiting and len(in_flight) < 2 * workers:
                # Chunks shrink toward the end, so that all workers finish together.
                start, attempts = ledger.take(min(size, 1 + ledger.waiting // (2 * workers)))
                in_flight[_submit(executor, plan, attempts)] = start, len(attempts)
            # Without a timeout, Windows would not deliver Ctrl-C. Nor does `wait` ever report
            # a future that a shutdown has cancelled.
            wait(in_flight, timeout=0.2, return_when=FIRST_COMPLETED)
            for future in sorted(filter(Future.done, in_flight), key=_has_failed):
                start, count = in_flight.pop(future)
                try:
                    chunk = future.result()
                except Exception as error:
                    raise Failure(_what_went_wrong(executor, error)) from error
                ledger.record(start, chunk.outcomes, chunk.values, progress)
                if chunk.failure:
                    raise chunk.failure
                fitting = int(count * _CHUNK_SECONDS / max(chunk.seconds, 1e-6))
                size = max(1, min(fitting, 4 * count, _LARGEST_CHUNK))
    finally:
        if not own:  # our own pool is killed, and Python 3.11 trips on cancelled futures then
            for future in in_flight:
                future.cancel()


@contextmanager
def process_pool(plan: Plan, workers: int) -> Iterator[Executor]:
    """A pool that has shown it can run every player and measure, and leaves no process behind."""
    if sys.platform == "win32":
        workers = min(workers, _WINDOWS_WORKERS)
    # The first pool starts multiprocessing's resource tracker. If a closed terminal killed that,
    # its successor would print tracebacks about what it had never been told.
    with _blocked("SIGHUP"), _starting_processes():
        # Spawn is the one start method that every platform has, and it is safe beside threads.
        pool = _Pool(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        with _starting_processes():
            for ready in [pool.submit(os.getpid) for _ in range(workers)]:
                ready.result()
        _try_out(pool, plan)
        yield pool
    except BaseException:
        for process in list(pool._processes.values()):  # no public way before Python 3.14
            process.kill()
        raise
    finally:
        pool.shutdown()


class _Pool(ProcessPoolExecutor):
    """Starts its workers with Ctrl-C blocked, since they import the script before any set-up."""

    def submit(self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        with _blocked("SIGINT"):
            return super().submit(fn, *args, **kwargs)


@contextmanager
def _blocked(signal_name: str) -> Iterator[None]:
    """A process that is started within inherits the block."""
    if sys.platform == "win32":  # which has no signal mask
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, ())
    try:  # blocking may itself raise a pending Ctrl-C
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.Signals[signal_name]})
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _starting_processes() -> Iterator[None]:
    try:
        yield
    except (NotImplementedError, OSError) as error:  # Pyodide, no semaphores, or a limit reached
        raise Failure(
            f"this system cannot start the worker processes ({error}); use workers=1"
        ) from error
    except BrokenExecutor as error:
        raise Failure(
            "the worker processes could not start. Each imports your script, so keep it in a"
            ' file and call run() under `if __name__ == "__main__":`, or use workers=1'
        ) from error


def _try_out(pool: Executor, plan: Plan) -> None:
    for kind, functions in (("player", plan.players), ("measure", plan.measures)):
        for label, function in functions.items():
            try:
                pool.submit(_unpack, pickle.dumps(function)).result()
            except Exception as error:
                raise Failure(
                    f"{kind} {label!r} cannot be sent to a worker ({error}); {_HOW_TO_SEND}"
                ) from error


def _unpack(parcel: bytes) -> None:
    pickle.loads(parcel)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C for all
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _has_failed(future: Future[Chunk]) -> bool:
    return future.cancelled() or bool(future.exception() or future.result().failure)


def _submit(executor: Executor, plan: Plan, attempts: list[Attempt]) -> Future[Chunk]:
    """A refusal comes back as a failed future, so that the chunks before it are still entered."""
    try:
        return executor.submit(play_chunk, plan, attempts)
    except Exception as error:
        refused: Future[Chunk] = Future()
        refused.set_exception(error)
        return refused


def _what_went_wrong(executor: Executor, error: Exception) -> str:
    if isinstance(error, BrokenExecutor):
        return "a worker died, perhaps for lack of memory"
    if isinstance(error, CancelledError):
        return "the executor was shut down, or its work cancelled, before the run had finished"
    try:  # executors have no common way to say so, but a closed one refuses even the simplest task
        executor.submit(os.getpid)
    except Exception:
        return f"the executor is closed, or cannot start a worker ({error!r})"
    return f"the executor failed ({error!r}). If a player or measure cannot be sent, {_HOW_TO_SEND}"
