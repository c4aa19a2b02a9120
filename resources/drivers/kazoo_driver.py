import os
from typing import Optional

from kazoo.client import KazooClient, KazooState
from kazoo.exceptions import LockTimeout
from kazoo.version import __version__
from protocol import Release, say, serve

kind = os.environ["LOCKLAB_KIND"]
client = KazooClient(os.environ["LOCKLAB_ADDRESS"], int(os.environ["LOCKLAB_SESSION_MS"]) / 1000)


def acquire(name: str, reads: bool, patience: Optional[float]) -> Optional[Release]:
    if kind == "semaphore":
        lock = client.Semaphore(name, max_leases=int(os.environ["LOCKLAB_PERMITS"]))
    elif kind == "read-write":
        lock = client.ReadLock(name) if reads else client.WriteLock(name)
    else:
        lock = client.Lock(name)
    try:
        return lock.release if lock.acquire(timeout=patience) else None
    except LockTimeout:
        return None


def follow(state: str) -> None:
    if state == KazooState.LOST:
        say("lost")


client.start()
client.add_listener(follow)
serve(f"kazoo {__version__}", acquire)
