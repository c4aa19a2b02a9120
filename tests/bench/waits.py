"""What a user waits for outside a run: Ctrl-C, and the first build."""

import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

from lab import BIN, HERE, output, scenario, scratch


def seconds_to_stop(path: str, engine: str, after: float) -> float:
    """From a Ctrl-C this long after the start, until the program has gone."""
    with subprocess.Popen([BIN / "locklab", "run", path, "--engine", engine], stdout=subprocess.DEVNULL) as run:
        time.sleep(after)
        began = time.perf_counter()
        run.send_signal(signal.SIGINT)
        assert run.wait() == -signal.SIGINT
        return time.perf_counter() - began


def stops() -> None:
    for engine, workers, recipes in [
        ("sim", 200_000, ("redis-token", "redis-queue", "zk-handoff", "mysql-get-lock")),
        ("live", 1000, ("redis-queue", "zk-handoff")),
    ]:
        for recipe in recipes:
            path = scenario(recipe, 'time_limit = "60min"', count=workers, requests="unlimited")
            times = [seconds_to_stop(path, engine, after) for after in (0.3, 2, 7)]
            print(f"{recipe}, {workers:,} workers, {engine}: " + ", ".join(f"{seconds:.2f} s" for seconds in times))


def build() -> None:
    """A newcomer's first scripts/run: a fresh clone and an empty cache."""
    clone = Path(scratch("clone"))
    output("git", "clone", HERE.parents[1], clone)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    began = time.perf_counter()
    output(clone / "scripts/run", "--version", CCACHE_DIR=str(clone / "cache"))
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    used = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"{used / 60:.1f} minutes of processor, in {(time.perf_counter() - began) / 60:.1f}")
    shutil.rmtree(clone)
