"""`python -m benchmarks [NAME...]`. With no names, runs all but `large`."""

import os
import platform
import sys
import tempfile

from benchmarks import (
    coach,
    desk,
    grading,
    hosting,
    launch,
    ranking,
    simulation,
    skunk,
    solver,
    store,
    strength,
    term,
)

BENCHMARKS = {
    "launch": launch.run,
    "solver": solver.run,
    "simulation": simulation.run,
    "ranking": ranking.run,
    "grading": grading.run,
    "term": term.run,
    "desk": desk.run,
    "hosting": hosting.run,
    "skunk": skunk.run,
    "store": store.run,
    "coach": coach.run,
    "strength": strength.run,
    "large": solver.run_large,
}

names = sys.argv[1:] or [name for name in BENCHMARKS if name != "large"]
if unknown := set(names) - set(BENCHMARKS):
    sys.exit(f"No benchmark {', '.join(unknown)}: choose from {', '.join(BENCHMARKS)}.")
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for name in names:
    print(f"\n{name}")
    with tempfile.TemporaryDirectory() as os.environ["ROLLHOLD_HOME"]:
        BENCHMARKS[name]()
