"""What a user waits for outside a run: Stop, Ctrl-C, and the first build."""

import shutil
import signal
import subprocess
import time
from pathlib import Path

from lab import BIN, HERE, measure_window, output, processor_seconds, scenario, scratch, seconds, server


def seconds_to_stop(after: float, *arguments: str) -> float:
    """From a Ctrl-C this long after the start, until the program has gone."""
    with subprocess.Popen([BIN / "locklab", "run", *arguments], stdout=subprocess.DEVNULL) as run:
        time.sleep(after)
        began = time.perf_counter()
        run.send_signal(signal.SIGINT)
        assert run.wait() in (0, -signal.SIGINT)
        return time.perf_counter() - began


def show(title: str, times: list[float]) -> None:
    print(f"{title}: " + ", ".join(f"{each:.2f} s" for each in times))


def stop_while_clearing_up(title: str, *arguments: str) -> None:
    """The signals fall all through the second half of a short run."""
    whole = seconds("run", *arguments)
    show(f"{title}, late in {whole:.1f} s", [seconds_to_stop(share * whole, *arguments) for share in (0.5, 0.6, 0.7, 0.8, 0.9)])


def stops() -> None:
    for engine, workers, recipes in [
        ("sim", 200_000, ("redis-token", "redis-queue", "zk-handoff", "mysql-get-lock")),
        ("live", 1000, ("redis-queue", "zk-handoff")),
    ]:
        for recipe in recipes:
            title = f"{recipe}, {workers:,} workers, {engine}"
            path = scenario(recipe, 'time_limit = "60min"', count=workers, requests="unlimited")
            show(title, [seconds_to_stop(after, path, "--engine", engine) for after in (0.3, 2, 7)])
            if engine == "sim":
                show(f"{title}, by Stop", measure_window("stop", path)["stop_s"])
    short = 'time_limit = "1ms"'
    stop_while_clearing_up("redis-queue, 200,000 workers, sim", scenario("redis-queue", short, count=200_000), "--engine", "sim")
    with server("zookeeper") as address:
        path = scenario("zk-handoff", 'time_limit = "1s"', 'session = "30s"', count=1000, work="1s")
        stop_while_clearing_up("zk-handoff, 1,000 workers, named", path, "--zookeeper", address)


def build() -> None:
    """A newcomer's first scripts/run: a fresh clone and an empty cache."""
    clone = Path(scratch("clone"))
    output("git", "clone", HERE.parents[1], clone)
    began = time.perf_counter()
    used, _ = processor_seconds([clone / "scripts/run", "--version"], CCACHE_DIR=str(clone / "cache"))
    print(f"{used / 60:.1f} minutes of processor, in {(time.perf_counter() - began) / 60:.1f}")
    shutil.rmtree(clone)
