"""Checks a report against a scenario's `# expect:` lines, which are expressions over its keys.

Usage: expect.py SCENARIO REPORT. Prints each expectation that does not hold.
"""

import json
import sys
from pathlib import Path

MARK = "# expect:"

scenario, report = (Path(name).read_text() for name in sys.argv[1:])
expectations = [line[len(MARK) :] for line in scenario.splitlines() if line.startswith(MARK)]
failed = [line for line in expectations if not eval(line.strip(), json.loads(report))]
print("\n".join(failed))
sys.exit(1 if failed or not expectations else 0)
