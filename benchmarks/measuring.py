"""Timing, in this process and in new ones."""

import subprocess
import sys
import time
from statistics import median

# Run last in a child. Linux's figure for the process would count its parent's memory too.
PRINT_PEAK = """
import pathlib, re
status = pathlib.Path("/proc/self/status")
peak = re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1] if status.exists() else "nan"
print(peak, flush=True)
"""


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def race(*works, rounds=5):
    """The median time of each. They take turns, so that a busy machine slows them alike."""
    laps = [[seconds(work) for work in works] for _ in range(rounds)]
    return [median(times) for times in zip(*laps, strict=True)]


def in_new_process(code, *arguments):
    """Seconds until the code prints its peak memory, and that memory in MiB (on Linux)."""
    command = [sys.executable, "-c", code, *arguments]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        peak = child.stdout.readline()
        spent = time.perf_counter() - start
    if not peak:
        sys.exit(f"The measured process failed: {arguments}")
    return spent, float(peak) / 1024


def command(*arguments):
    """Seconds and MiB for a whole `rollhold` command."""
    code = f"""
import contextlib, io, sys
from rollhold.ui.cli import main
with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()) as said:
    try:
        main()
    except SystemExit as end:
        assert end.code in (None, 0, 1), said.getvalue()
{PRINT_PEAK}"""
    return in_new_process(code, *arguments)


def report(what, figure):
    print(f"  {what:<52} {figure}", flush=True)
