"""Run with `make bench`."""

import os
import sys
from pathlib import Path

from benchmarks import computing, screens

if not (corpus := os.environ.get("DENDROLECT_CORPUS")):
    sys.exit("Set DENDROLECT_CORPUS to the folder that holds gabmap/Dutch613.txt.")
atlas = Path(corpus) / "gabmap/Dutch613.txt"

print("| Work | Measured | Ratio | Target | Holds |\n|---|---|---|---|---|")
for rows in (computing.rows(atlas), screens.rows(atlas)):
    for row in rows:
        print(row, flush=True)
