"""Runs clang-tidy on every source of a build, except those that have passed as they are now.

A pass is remembered by a hash of the tool, its settings, the compile command and every file that
the source includes. It holds no path of the checkout, so a fresh clone shares the results.
"""

import functools
import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "locklab-tidy"
TIDY = "clang-tidy-19"


@functools.cache
def digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes().replace(bytes(ROOT), b"")).digest()


def included_files(build: Path) -> dict[Path, list[Path]]:
    """Maps each source to all that it was compiled from, by Ninja's record of the build."""
    listing = subprocess.check_output(["ninja", "-C", build, "-t", "deps"], text=True)
    files = {}
    for block in listing.strip().split("\n\n"):
        paths = [(build / line.strip()).resolve() for line in block.splitlines()[1:]]
        if paths:
            files[paths[0]] = paths
    return files


def check(build: Path, source: Path, command: str, inputs: list[Path]) -> bool:
    key = hashlib.sha256(command.replace(str(ROOT), "").encode())
    for path in [Path("/usr/bin", TIDY), ROOT / ".clang-tidy", *inputs]:
        key.update(digest(path))
    stamp = CACHE / key.hexdigest()
    if stamp.exists():
        return True
    done = subprocess.run([TIDY, "--quiet", "-p", build, source], capture_output=True, text=True)
    if done.returncode:
        print(done.stdout or done.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    CACHE.mkdir(parents=True, exist_ok=True)
    inputs = included_files(build)
    commands = {
        source: entry["command"]
        for entry in json.loads((build / "compile_commands.json").read_text())
        if not (source := Path(entry["file"]).resolve()).is_relative_to(build)
    }
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda s: check(build, s, commands[s], inputs[s]), commands))
    print(f"clang-tidy: {sum(passed)} of {len(passed)} files are clean")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
