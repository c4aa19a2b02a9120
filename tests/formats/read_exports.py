"""Reads exports with Python's own parsers and checks their rules.

Usage: read_exports.py FILE.csv FILE.json. Prints what it found, as JSON.
"""

import csv
import json
import sys
from collections import Counter, defaultdict
from typing import Any

TraceEvent = dict[str, Any]


def count_rows(path: str) -> int:
    with open(path, newline="", encoding="utf-8") as file:
        header, *rows = csv.reader(file, strict=True)
    for row in rows:
        assert len(row) == len(header), row
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row), row
    times = [float(row[header.index("time_s")]) for row in rows]
    assert times == sorted(times)
    return len(rows)


def check_nesting(slices: list[TraceEvent]) -> None:
    assert [item["ts"] for item in slices] == sorted(item["ts"] for item in slices)
    ends: list[int] = []
    for item in slices:
        assert item["dur"] >= 0, item
        while ends and ends[-1] <= item["ts"]:
            ends.pop()
        assert not ends or item["ts"] + item["dur"] <= ends[-1], item
        ends.append(item["ts"] + item["dur"])


def check_flows(events: list[TraceEvent], threads: dict[int, list[TraceEvent]]) -> None:
    flows = defaultdict(list)
    for event in events:
        if event["ph"] in "sf":
            assert isinstance(event["id"], int), event
            flows[event["id"]].append(event)
    for start, finish in flows.values():
        assert (start["ph"], finish["ph"], finish["bp"]) == ("s", "f", "e"), start
        assert (start["cat"], start["name"]) == (finish["cat"], finish["name"]), start
        assert start["ts"] <= finish["ts"], start
        for end, name in (start, "release"), (finish, "wait"):
            assert any(
                item["name"] == name and item["ts"] <= end["ts"] <= item["ts"] + item["dur"]
                for item in threads[end["tid"]]
            ), end


def read_trace(path: str) -> dict[str, Any]:
    with open(path, encoding="utf-8") as file:
        events = json.load(file)["traceEvents"]
    threads = defaultdict(list)
    for event in events:
        if event["ph"] == "X":
            threads[event["tid"]].append(event)
    for slices in threads.values():
        check_nesting(slices)
    check_flows(events, threads)
    assert threads.keys() <= {event["tid"] for event in events if event["name"] == "thread_name"}

    timed = [event for event in events if event["ph"] != "M"]
    counts = Counter((event["ph"], event.get("cat"), event["name"]) for event in events)
    return {
        "title": next(event["args"]["name"] for event in events if event["name"] == "process_name"),
        "from": min(event["ts"] for event in timed),
        "to": max(event["ts"] + event.get("dur", 0) for event in timed),
        "holds": counts["X", "lock", "hold"],
        "flows": counts["s", "wake-up", "wake-up"],
        "faults": sum(event.get("cat") == "fault" and event["ph"] == "i" for event in events),
        "stock": [event["args"]["stock"] for event in events if event["ph"] == "C"][-1],
    }


if __name__ == "__main__":
    print(json.dumps({"rows": count_rows(sys.argv[1]), **read_trace(sys.argv[2])}))
