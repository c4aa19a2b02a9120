import os
from typing import Optional

import redis
from protocol import Release, serve

host, port = os.environ["LOCKLAB_ADDRESS"].split(":")
client = redis.Redis(host, int(port))


def acquire(name: str, _reads: bool, patience: Optional[float]) -> Optional[Release]:
    lock = client.lock(name, timeout=int(os.environ["LOCKLAB_TTL_MS"]) / 1000)
    return lock.release if lock.acquire(blocking_timeout=patience) else None


client.ping()
serve(f"redis-py {redis.__version__}", acquire)
