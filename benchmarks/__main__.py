"""Run with `make bench`, or name some parts: `python -m benchmarks screens cognates`."""

import os
import sys
from pathlib import Path

from benchmarks import cognates, computing, features, growth, row, screens

if not (folder := os.environ.get("DENDROLECT_CORPUS")):
    sys.exit("Set DENDROLECT_CORPUS to the folder that holds gabmap/Dutch613.txt.")
corpus = Path(folder)
atlas = corpus / "gabmap/Dutch613.txt"

parts = {
    "computing": (row.HEADER, computing.rows(atlas)),
    "growth": (row.HEADER, growth.rows(atlas)),
    "screens": (row.HEADER, screens.rows(atlas)),
    "cognates": (row.HEADER, cognates.rows(corpus)),
    **{way: (features.HEADER, features.rows(way, corpus)) for way in features.WAYS},
}
for part in sys.argv[1:] or parts:
    header, rows = parts[part]
    print(f"\n{header}")
    for line in rows:
        print(line, flush=True)
