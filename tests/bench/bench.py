"""Prints the figures of docs/performance.md. scripts/bench sets up what it needs."""

import json
import os
import shutil
import statistics
import sys
from pathlib import Path
from typing import Any

from lab import BIN, HERE, measure_window, output, processor_seconds, run, scenario, scratch, seconds, server
from libraries import audits, libraries
from waits import build, stops

ROUNDS = 3
LONG_LEASES = 'ttl = "30s"\nsession = "30s"'
JARS = "curator-recipes curator-framework curator-client zookeeper zookeeper-jute guava slf4j-api slf4j-nop"
CLASSPATH = ":".join(f"/usr/share/java/{name}.jar" for name in JARS.split())
PEERS = HERE / "peers"
PYTHON = "/usr/bin/python3"


def race(peers: list[list[object]], recipes: list[str], store: str, where: list[str]) -> None:
    """Ours and the peers take turns, and each ratio is of one round."""
    # The pauses between tries at which the polling peers are fastest.
    for workers, requests, retry in [(1, 2000, 2), (8, 250, 10), (200, 10, 25)]:
        rounds = []
        for _ in range(ROUNDS):
            theirs = [json.loads(output(*peer, workers, requests, RETRY_MS=str(retry))) for peer in peers]
            assert all(result["final_stock_ok"] for result in theirs)
            rates = {"best peer": max(result["requests_per_s"] for result in theirs)}
            for recipe in recipes:
                lock = f'{LONG_LEASES}\nretry = "{retry}ms"'
                report = run(scenario(recipe, f'store = "{store}"', lock, count=workers, requests=requests), *where)
                assert report["sold"] == workers * requests and report["stock"] == "ok"
                rates[recipe] = report["sold"] / report["wall_s"]
            rounds.append(rates)
        for name in rounds[0]:
            rate = statistics.median(rates[name] for rates in rounds)
            ratio = statistics.median(rates[name] / rates["best peer"] for rates in rounds)
            print(f"{workers:>4} workers  {name:<14}{rate:>8,.0f}/s  {ratio:.2f}x")


def redis() -> None:
    with server("redis") as address:
        peers: list[list[object]] = [
            [PYTHON, PEERS / "python_peer.py", "redis-py", address],
            ["node", PEERS / "semaphore_peer.mjs", address],
        ]
        race(peers, ["redis-token", "redis-queue"], "redis", ["--redis", f"redis://{address}"])
        # The round-trip limit: one connection's bare GETs, beside a lone worker's commands.
        rounds = []
        for _ in range(ROUNDS):
            table = output("redis-benchmark", "-u", f"redis://{address}", "-c", 1, "-n", 20000, "-t", "get", "--csv")
            report = run(scenario("redis-token", count=1, requests=5000), "--redis", f"redis://{address}")
            rounds.append(report["commands"] / report["wall_s"] / float(table.splitlines()[-1].split('"')[3]))
        print(f"one worker's commands: {statistics.median(rounds):.2f}x redis-benchmark's")


def zookeeper() -> None:
    with server("zookeeper") as address:
        curator: list[object] = ["java", "-cp", CLASSPATH, PEERS / "CuratorPeer.java", address]
        race([curator], ["zk-ordered", "zk-handoff"], "zookeeper", ["--zookeeper", address])


def race_shared(peer: list[object], recipe: str, store: str, where: list[str], permits: int, writer_every: int) -> None:
    """A semaphore with this many permits, or else a read/write lock of which every so many workers write."""
    for workers, requests, retry in [(8, 500, 2), (200, 20, 25)]:
        writers = range(1, workers + 1, writer_every) if writer_every else []
        lock = f"{LONG_LEASES}\npermits = {permits or 1}\n" + "".join(f'[[worker]]\nid = {i}\nmode = "write"\n' for i in writers)
        path = scenario(recipe, f'store = "{store}"', lock, count=workers, requests=requests, mode="read" if writers else "write")
        # A peer with no shared mode takes a mutex for all.
        settings = {"RETRY_MS": str(retry), "PERMITS": str(permits), "WRITER_EVERY": str(writer_every)}
        rounds = []
        for _ in range(ROUNDS):
            theirs = json.loads(output(*peer, workers, requests, **settings))
            report = run(path, *where)
            assert theirs["final_stock_ok"] and report["served"] == workers * requests and report["exclusion"] == "ok"
            rounds.append((theirs["requests_per_s"], report["served"] / report["wall_s"]))
        peers, ours = (statistics.median(rates) for rates in zip(*rounds))
        print(f"{workers:>4} workers  {recipe:<18}{ours:>8,.0f}/s  peer {peers:>8,.0f}/s  {statistics.median(b / a for a, b in rounds):.2f}x")


def shared() -> None:
    with server("redis") as address:
        node: list[object] = ["node", PEERS / "semaphore_peer.mjs", address]
        for recipe, permits, writer_every in [("redis-read-write", 0, 4), ("redis-semaphore", 3, 0)]:
            race_shared(node, recipe, "redis", ["--redis", f"redis://{address}"], permits, writer_every)
    with server("zookeeper") as address:
        curator: list[object] = ["java", "-Dwarmup=6000", "-cp", CLASSPATH, PEERS / "CuratorPeer.java", address]
        for recipe, permits, writer_every in [("zk-read-write", 0, 4), ("zk-semaphore", 3, 0)]:
            race_shared(curator, recipe, "zookeeper", ["--zookeeper", address], permits, writer_every)


def deadlocks() -> None:
    """Ten workers for each lock. Each takes its lock and then the next, so one cycle runs through all locks."""

    def seconds_for(recipe: str, locks: int) -> float:
        tables = "".join(f'[[worker]]\nid = {i + 1}\ntakes = ["k{i % locks}", "k{(i + 1) % locks}"]\nstart = "{i // locks}ms"\n' for i in range(10 * locks))
        report = run(scenario(recipe, lock=f"expiry = false\n{tables}", count=10 * locks, gap="50ms"), "--engine", "sim")
        assert [len(finding["workers"]) for finding in report["findings"] if finding["kind"] == "deadlock"] == [locks]
        return float(report["command_s"])

    for recipe in ("zk-ordered", "redis-queue", "local-mutex"):
        few, many = (min(seconds_for(recipe, locks) for _ in range(ROUNDS)) for locks in (100, 1000))
        print(f"{recipe:<14}{few:>6.2f} s{many:>6.2f} s  {many / few:.1f}x for ten times the workers and locks")


def sim() -> None:
    rounds = []
    for _ in range(ROUNDS):
        simpy = json.loads(output(PYTHON, PEERS / "simpy_peer.py", 200, 10))["operations_per_s"]
        path = scenario("redis-token", lock=LONG_LEASES, count=200, requests=10, latency="250us")
        recorded = run(path, "--engine", "sim")
        plain = json.loads(output(BIN / "locklab", "run", path, "--engine", "sim", "--json"))
        Path(path).write_text('recipe = "redis-token"')
        search = json.loads(output(BIN / "locklab", "explore", path, "--faults", "kill", "--runs", 20000, "--json"))
        ours = [report["commands"] / report["wall_s"] for report in (plain, recorded, search)]
        rounds.append([simpy, ours[0], ours[1], ours[2] / (os.cpu_count() or 1)])
    for i, name in enumerate(["SimPy", "run", "run --record", "explore, a core"]):
        rate = statistics.median(rates[i] for rates in rounds)
        print(f"{name:<16}{rate:>11,.0f} commands/s  {statistics.median(r[i] / r[0] for r in rounds):.1f}x")


def record(recipe: str, events: int, think: str) -> str:
    """A simulated run of 1,000 workers with about this many events."""

    def attempt(limit: float) -> dict[str, Any]:
        top = f'time_limit = "{limit:.3f}s"'
        path = scenario(recipe, top, LONG_LEASES, count=1000, requests="unlimited", work="1ms..5ms", think=think)
        return run(path, "--engine", "sim", record=name)

    name = f"{recipe}-{events}.locklab"
    if not Path(scratch(name)).exists():
        short, long = attempt(1)["events"], attempt(2)["events"]
        attempt(max(0.02, 1 + 1.03 * (events - short) / (long - short)))
    return scratch(name)


def scripts() -> None:
    """The editor's token lock beside the built-in one and SimPy, and the marking of a class."""
    shutil.copy(HERE.parents[1] / "resources/scripts/redis-token.lua", scratch("token.lua"))
    for workers, requests, retry in [(1, 10000, 2), (8, 1000, 10), (200, 20, 25)]:
        lock = f'{LONG_LEASES}\nretry = "{retry}ms"'
        rounds = []
        for _ in range(ROUNDS):
            reports = [run(scenario(recipe, lock=lock, count=workers, requests=requests)) for recipe in ("redis-token", "token.lua")]
            rounds.append([report["sold"] / report["wall_s"] for report in reports])
        built_in, scripted = (statistics.median(rates) for rates in zip(*rounds))
        print(f"{workers:>4} workers  built-in {built_in:>7,.0f}/s  script {scripted:>7,.0f}/s  {statistics.median(b / a for a, b in rounds):.0%}")
    rounds = []
    for _ in range(ROUNDS):
        simpy = json.loads(output(PYTHON, PEERS / "simpy_peer.py", 200, 10))["operations_per_s"]
        path = scenario("token.lua", lock=LONG_LEASES, count=200, requests=10, latency="250us")
        report = json.loads(output(BIN / "locklab", "run", path, "--engine", "sim", "--json"))
        rounds.append([simpy, report["commands"] / report["wall_s"]])
    print(f"simulated  {statistics.median(b for _, b in rounds):,.0f} commands/s  {statistics.median(b / a for a, b in rounds):.1f}x SimPy")
    # A right answer takes longest, since it is put through every check.
    for exercise in ("first-lock", "lost-reply", "read-write"):
        answers = [HERE.parent / "exercises" / exercise / "model.lua"] * 100
        print(f"mark {exercise}, 100 right answers: {seconds('mark', exercise, *answers):.1f} s")
    for engine in ("live", "sim"):
        print(f"audit, {engine}: {seconds('audit', scratch('token.lua'), '--engine', engine):.1f} s")


def orders() -> None:
    """zk-ordered in every order, beside SPIN on a model of it: plain, and reduced by hand."""
    for workers, faults, table in [(3, 2, 22), (4, 1, 22), (4, 2, 24), (5, 1, 0)]:
        search = ["--all", "--faults", "kill,lose-request,lose-reply", "--max-faults", faults, "--json"]
        ours, printed = processor_seconds([BIN / "locklab", "explore", scenario("zk-ordered", count=workers), *search])
        assert json.loads(printed)["complete"]
        line = f"{workers} workers, {faults} faults: {json.loads(printed)['states']:>9,} states in {ours:.2f} s"
        models: dict[str, list[str]] = {"SPIN": [], "reduced": ["-DMERGE", "-DSYMMETRY"]} if table else {}
        for name, reductions in models.items():
            spin: list[object] = ["spin", f"-DN={workers}", f"-DF={faults}", "-DANYTIME", *reductions, "-a", PEERS / "zk_ordered.pml"]
            building, _ = processor_seconds(spin, ["gcc", "-O2", "-w", "-DSAFETY", "-o", "pan", "pan.c"])
            searching, printed = processor_seconds(["./pan", f"-w{table}"])
            assert "errors: 0" in printed
            line += f"; {name} {building:.1f} + {searching:.2f} s, {(building + searching) / ours:.1f}x"
        print(line)


def frames() -> None:
    for recipe, think in [("redis-queue", "0ms..20ms"), ("zk-ordered", "0ms..20ms"), ("zk-unordered", "0ms..3s"), ("none", "0ms..80ms")]:
        for events in (10_000, 10_000_000):
            print(recipe, measure_window("frames", record(recipe, events, think)))


def window() -> None:
    with server("redis") as address:
        for recipe, workers, retry, is_named in [
            ("redis-queue", 8, "2ms", True),
            ("redis-spin", 200, "0ms", True),
            ("redis-queue", 8, "2ms", False),
            ("redis-spin", 200, "0ms", False),
            ("zk-handoff", 8, "2ms", False),
        ]:
            urls = [f"redis://{address}"] if is_named else []
            path = scenario(recipe, lock=f'retry = "{retry}"', count=workers, duration="4s")
            rounds = [(measure_window("live", path, *urls), run(path, *(f"--redis={url}" for url in urls))) for _ in range(ROUNDS)]
            kept = statistics.median(shown["requests_per_s"] * alone["wall_s"] / alone["sold"] for shown, alone in rounds)
            click = max(shown["slowest_click_ms"] for shown, _ in rounds)
            idle = max(shown["idle_cpu_percent"] for shown, _ in rounds)
            print(f"{recipe}, {workers} workers, {'named' if is_named else 'private'}: keeps {kept:.0%}; slowest click {click} ms; idle {idle}% CPU")


def scale() -> None:
    for recipe, workers, processes, engine in [
        ("redis-queue", 1000, 0, "live"),
        ("zk-handoff", 1000, 0, "live"),
        ("zk-handoff", 200, 200, "live"),
        ("zk-handoff", 10_000, 0, "sim"),
        ("redis-queue", 100_000, 0, "sim"),
    ]:
        path = scenario(recipe, 'time_limit = "60min"', count=workers, processes=processes)
        report = run(path, "--engine", engine)
        assert report["sold"] == workers
        around = report["command_s"] - report["wall_s"]
        print(f"{recipe}, {workers} workers, {processes} processes, {engine}: race {report['wall_s']:.2f} s, rest {around:.2f} s")


def recipes() -> None:
    print(f"{'':<22}{'start-up':>9}{'live, 3':>10}{'live, 60':>10}{'sim, 3':>10}{'sim, 300':>10}  commands/s")
    for recipe in (entry["name"] for entry in json.loads(output(BIN / "locklab", "list", "recipes", "--json")) if not entry["live_only"]):
        start = statistics.median(run(scenario(recipe, count=1))["command_s"] for _ in range(ROUNDS))
        reports = [run(scenario(recipe, count=count, duration="500ms")) for count in (3, 60)]
        reports += [run(scenario(recipe, count=count, requests=2100 // count), "--engine", "sim") for count in (3, 300)]
        print(f"{recipe:<22}{start:>7.2f} s" + "".join(f"{r['commands'] / r['wall_s']:>10,.0f}" for r in reports))
    for engine in ("live", "sim"):
        print(f"compare distance, {engine}: {seconds('compare', 'distance', '--recipes', 'zk-unordered,zk-ordered', '--engine', engine, '--out', scratch('c.png')):.2f} s")


def files() -> None:
    few, many = (record("redis-queue", events, "0ms..20ms") for events in (1_000_000, 10_000_000))
    times = {}
    for path in (few, many):
        events = json.loads(output(BIN / "locklab", "check", path, "--json"))["events"]
        times[events] = {"check": min(seconds("check", path) for _ in range(2))}
        for ending in ("svg", "png", "pdf", "html", "csv", "json", "edn"):
            times[events][ending] = seconds("export", path, scratch(f"out.{ending}"))
        times[events]["check edn"] = seconds("check", scratch("out.edn"))
    small, large = times
    print(f"{small:,} and {large:,} events; the larger SVG has {Path(scratch('out.svg')).stat().st_size / 1e6:.2f} MB")
    for task, time in times[small].items():
        growth = times[large][task] / time * 10 * small / large
        print(f"{task:<10}{time:>7.2f} s{times[large][task]:>7.2f} s  {growth:.1f}x for ten times the events")
    print(output(BIN / "measure_sizes"), end="")


def main() -> None:
    parts = {part.__name__: part for part in (redis, zookeeper, shared, deadlocks, sim, scripts, orders, libraries, audits, frames, window, scale, stops, recipes, files, build)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"Expected {', '.join(parts)}, found {', '.join(unknown)}.")
    for name in sys.argv[1:] or parts:
        print(f"\n== {name}", flush=True)
        parts[name]()


if __name__ == "__main__":
    main()
