"""This release beside an earlier one, each in a process of its own, taking turns."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

from tests.benchmarks import jobs
from tests.benchmarks.measure import report


@contextmanager
def worker(python, script=jobs):
    """A function that has `python` do one of the script's jobs, and returns its answer."""
    environment = os.environ | ({} if python == sys.executable else {"PYTHONPATH": ""})
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([python, "-P", script.__file__], env=environment, **pipes) as process:

        def do(*job):
            print(json.dumps(job), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield do


def main(options):
    if not options.released:
        report("beside an earlier release", "not measured: pass --released")
        return
    count = max(1, options.deals // 25)
    with worker(sys.executable) as new, worker(options.released) as old:
        for name in jobs.JOBS:
            turns = [(new(name, turn), old(name, turn)) for turn in range(count)]
            times = [sum(side, []) for side in zip(*turns, strict=True)]  # noqa: RUF017
            ours, theirs = (sum(side) / len(side) for side in times)
            report(f"{name} / that release", f"{ours / theirs:.2f} ({ours * 1e3:.3f} ms)")
