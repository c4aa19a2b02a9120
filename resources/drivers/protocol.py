"""The driver's side of LockLab's lines, for the drivers in Python."""

import sys
from typing import Callable, Optional

Release = Callable[[], object]
# From a name, whether it is to read, and the patience in seconds. None if it was refused.
Acquire = Callable[[str, bool, Optional[float]], Optional[Release]]


def say(words: str) -> None:
    sys.stdout.write(f"locklab {words}\n")
    sys.stdout.flush()


def serve(library: str, acquire: Acquire) -> None:
    held: list[Release] = []
    say(f"ready {library}")
    for line in sys.stdin:
        verb, name, *rest = line.split()
        try:
            if verb == "release":
                held.pop()()
                say("released")
            elif release := acquire(name, rest[0] == "read", int(rest[1]) / 1000 or None):
                held.append(release)
                say("granted")
            else:
                say("refused")
        except Exception as error:
            say(" ".join(f"error {type(error).__name__}: {error}".split()))
