"""Times real libraries through LockLab's proxy, beside the same drivers through socat."""

import os
import socket
import statistics
import subprocess
import time

from lab import BIN, free_port, run, scenario, seconds, server

LIBRARIES = {
    "lib-redis-py": "redis",
    "lib-node-redlock": "redis",
    "lib-redis-semaphore": "redis",
    "lib-kazoo": "zookeeper",
    "lib-curator": "zookeeper",
}
REQUESTS = 3000
ROUNDS = 3


def connect(port: int) -> socket.socket:
    while True:
        try:
            return socket.create_connection(("127.0.0.1", port))
        except ConnectionRefusedError:
            time.sleep(0.01)


def rate_of_driver(library: str, proxy: int, stock: socket.socket) -> float:
    """Does what a worker does: it asks for the lock, reads and writes the stock, and releases."""
    settings = {"ADDRESS": f"127.0.0.1:{proxy}", "TTL_MS": "10000", "SESSION_MS": "4000", "PERMITS": "1", "KIND": "mutex"}
    environment = os.environ | {f"LOCKLAB_{name}": value for name, value in settings.items()}
    command = ["sh", str(BIN / "drivers/launch.sh"), library]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as driver:
        assert driver.stdin and driver.stdout
        lines, answers = driver.stdin.fileno(), driver.stdout.fileno()
        assert os.read(answers, 256).startswith(b"locklab ready")
        for done in range(REQUESTS + 1):
            if done == 1:
                began = time.perf_counter()
            os.write(lines, b"acquire /lock write 0\n")
            assert os.read(answers, 256) == b"locklab granted\n"
            for call in (b"GET stock\r\n", b"SET stock 1\r\n"):
                stock.send(call)
                stock.recv(256)
            os.write(lines, b"release /lock\n")
            assert os.read(answers, 256) == b"locklab released\n"
        return REQUESTS / (time.perf_counter() - began)


def rate_through_socat(library: str) -> float:
    with server(LIBRARIES[library]) as address, server("redis") as store:
        port = free_port()
        listen = f"TCP-LISTEN:{port},bind=127.0.0.1,reuseaddr,fork,nodelay"
        with subprocess.Popen(["socat", listen, f"TCP:{address},nodelay"], stderr=subprocess.DEVNULL) as socat:
            try:
                connect(port).close()
                with connect(int(store.split(":")[1])) as stock:
                    return rate_of_driver(library, port, stock)
            finally:
                socat.terminate()


def libraries() -> None:
    for library in LIBRARIES:
        rounds = []
        for _ in range(ROUNDS):
            theirs = rate_through_socat(library)
            report = run(scenario(library, count=1, requests=REQUESTS))
            assert report["sold"] == REQUESTS
            rounds.append((theirs, REQUESTS / report["wall_s"]))
        socat, ours = (statistics.median(rates) for rates in zip(*rounds))
        ratio = statistics.median(b / a for a, b in rounds)
        print(f"{library:<20} socat {socat:>6,.0f}/s  ours {ours:>6,.0f}/s  {ratio:.2f}x", flush=True)


def audits() -> None:
    for library in LIBRARIES:
        print(f"{library:<20}{seconds('audit', library):>5.0f} s", flush=True)
