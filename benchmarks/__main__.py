"""Run with `make bench`, or name some parts: `python -m benchmarks screens cognates`."""

import os
import sys
from pathlib import Path

from benchmarks import cognates, computing, growth, screens

if not (corpus := os.environ.get("DENDROLECT_CORPUS")):
    sys.exit("Set DENDROLECT_CORPUS to the folder that holds gabmap/Dutch613.txt.")
atlas = Path(corpus) / "gabmap/Dutch613.txt"

print("| Work | Measured | Ratio | Target | Holds |\n|---|---|---|---|---|")
parts = {
    "computing": computing.rows(atlas),
    "growth": growth.rows(atlas),
    "screens": screens.rows(atlas),
    "cognates": cognates.rows(Path(corpus)),
}
for part in sys.argv[1:] or parts:
    for row in parts[part]:
        print(row, flush=True)
