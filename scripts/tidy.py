"""Runs clang-tidy on every source of a build, except those that have passed as they are now.

A pass is remembered by a hash of the tool, its settings, the compile command and every file that
the source includes. It holds no path of the checkout, so a fresh clone shares the results.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "locklab-tidy"
TIDY = "clang-tidy-22"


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


def parts_of(source: Path) -> list[Path]:
    """The project's files that a source of the build stands for."""
    if source.parent.name == "Unity":
        names = re.findall(r'#include "(.*)"', source.read_text())
        generated = source.parents[3]
        return [path for path in map(Path, names) if not path.is_relative_to(generated)]
    return [source]


def tidy(entry: dict[str, str], parts: list[Path]) -> str:
    """Returns the complaints. Parts are pasted together, since some checks skip included files."""
    texts = [part.read_text() for part in parts]
    places = [
        f"{part}:{line + 1}" for part, text in zip(parts, texts) for line in range(text.count("\n"))
    ]
    # The compiler gives the warnings, and Clang does not know all of GCC's.
    command = re.sub(r" (-W|--param)\S+", "", entry["command"].partition(" -o ")[0])
    compiler, *options = shlex.split(command)
    # Clang would otherwise read the standard library of Debian's own GCC, which is too old.
    libgcc = Path(subprocess.check_output([compiler, "-print-libgcc-file-name"], text=True).strip())
    flags = ["-w", f"--gcc-install-dir={libgcc.parent}", *options]
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as whole:
        whole.write("".join(texts))
        whole.flush()
        done = subprocess.run(
            [TIDY, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", whole.name, "--", *flags],
            cwd=entry["directory"],
            capture_output=True,
            text=True,
        )
    if done.returncode == 0:
        return ""
    complaints = done.stdout or done.stderr or f"{parts[0]}: {TIDY} failed"
    return re.sub(rf"{whole.name}:(\d+)", lambda at: places[int(at[1]) - 1], complaints)


def check(entry: dict[str, str], inputs: list[Path]) -> bool:
    key = hashlib.sha256(entry["command"].replace(str(ROOT), "").encode())
    for path in [Path("/usr/bin", TIDY), ROOT / ".clang-tidy", *inputs]:
        key.update(digest(path))
    stamp = CACHE / key.hexdigest()
    if stamp.exists():
        return True
    if complaints := tidy(entry, parts_of(inputs[0])):
        print(complaints, flush=True)
        return False
    stamp.touch()
    return True


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    CACHE.mkdir(parents=True, exist_ok=True)
    inputs = included_files(build)
    entries = {
        source: entry
        for entry in json.loads((build / "compile_commands.json").read_text())
        if not parts_of(source := Path(entry["file"]).resolve())[0].is_relative_to(build)
    }
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda source: check(entries[source], inputs[source]), entries))
    print(f"clang-tidy: {sum(passed)} of {len(passed)} sources are clean")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
