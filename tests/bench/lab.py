"""Runs locklab, its peers and throw-away servers for the benchmarks."""

import json
import os
import resource
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
BIN = HERE.parents[1] / "build/release/bin"
SCRATCH = tempfile.TemporaryDirectory(prefix="locklab-bench-")


def scratch(name: str) -> str:
    return str(Path(SCRATCH.name, name))


def output(*command: object, **environment: str) -> str:
    """Status 1 is a violation, which some recipes are meant to show."""
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, env=os.environ | environment)
    if done.returncode not in (0, 1) or (done.returncode and not done.stdout):
        sys.exit(f"{' '.join(words)}: status {done.returncode}: {done.stderr[-500:]}")
    return done.stdout


def seconds(*arguments: object) -> float:
    """Of a whole locklab command."""
    began = time.perf_counter()
    output(BIN / "locklab", *arguments)
    return time.perf_counter() - began


def scenario(recipe: str, top: str = "", lock: str = "", **workers: object) -> str:
    keys = "\n".join(f"{key} = {json.dumps(value)}" for key, value in ({"work": "0ms"} | workers).items())
    path = scratch("scenario.toml")
    Path(path).write_text(f'recipe = "{recipe}"\nstock = 1000000000\n{top}\n[workers]\n{keys}\n[lock]\n{lock}')
    return path


def run(path: str, *arguments: object, record: str = "run.locklab") -> dict[str, Any]:
    """The report, with the whole command's time as `command_s`. The run is recorded."""
    began = time.perf_counter()
    text = output(BIN / "locklab", "run", path, "--json", "--record", scratch(record), *arguments)
    return {"command_s": time.perf_counter() - began} | dict(json.loads(text))


def processor_seconds(*commands: list[object], **environment: str) -> tuple[float, str]:
    """Of whole commands, run in the scratch folder; and what the last one printed."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    printed = [subprocess.check_output(list(map(str, command)), cwd=SCRATCH.name, text=True, env=os.environ | environment) for command in commands]
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, printed[-1]


def measure_window(*arguments: object) -> dict[str, Any]:
    screen = "--server-args=-screen 0 1920x1080x24"
    return dict(json.loads(output("xvfb-run", "--auto-servernum", screen, BIN / "measure_window", *arguments)))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def server(kind: str) -> Iterator[str]:
    """A Redis or ZooKeeper with its stock settings, as HOST:PORT."""
    port = free_port()
    start = f'. "$0" && start_{kind} "$1" "$2"'
    pid = int(output("bash", "-c", start, HERE / "peers/servers.sh", port, scratch(f"{kind}-{port}")))
    try:
        yield f"127.0.0.1:{port}"
    finally:
        os.kill(pid, signal.SIGKILL)
