"""The machine around the checker: its JDK, its sandbox, its load, and being told to stop."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from rollhold.grading.running import jdk
from rollhold.grading.running.sandbox import Sandbox
from tests.grading.students import bad, changed, grade, needs_java, solution
from tests.support import ROLLHOLD, posix_only

pytestmark = [pytest.mark.slow, posix_only]


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n", encoding="utf-8")
    path.chmod(0o755)


@needs_java
def test_bluejs_jdk_is_found_after_one_that_is_broken_and_may_print_warnings(tmp_path, monkeypatch):
    java = Path(shutil.which("javac")).resolve().with_name("java")
    script(tmp_path / "old/bin/java", "exit 1")
    script(tmp_path / "BlueJ 5/jdk/bin/java", f'echo "[warning] no cgroups"; exec {java} "$@"')
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "old"))
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Xlog:gc -XX:+UseG1GC")
    monkeypatch.setattr(jdk, "PROGRAM_FOLDERS", [str(tmp_path)])
    (report,) = grade("Pig.java", solution("Pig.java"))
    assert report.score == 90


def test_a_javac_that_only_points_to_its_jdk_will_do(tmp_path, monkeypatch, every_jdk):
    """Oracle's installer for Windows puts such a pair on PATH, in a folder that is no bin."""
    for name in ("java", "javac"):
        script(tmp_path / "javapath" / name, f'exec {every_jdk.java.with_name(name)} "$@"')
    monkeypatch.setenv("PATH", str(tmp_path / "javapath"))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setattr(jdk, "PROGRAM_FOLDERS", [])
    assert jdk.find_jdk() == every_jdk


def test_a_bubblewrap_that_fails_gives_its_reason(tmp_path, monkeypatch):
    script(
        tmp_path / "bin/bwrap", "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1"
    )
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    assert "failed: bwrap: setting up uid map: Permission denied." in Sandbox().warning


@pytest.mark.parametrize(
    ("name", "old", "wait"),
    [
        ("pig.py", "def __init__(self):", "\n        if not os.path.exists('slow'): wait()"),
        pytest.param(
            "Pig.java",
            "public Pig() {",
            'if (new java.io.File("slow").mkdir()) '
            "java.util.concurrent.locks.LockSupport.parkNanos(1_500_000_000L);",
            marks=needs_java,
        ),
    ],
    ids=["Python", "Java"],
)
def test_time_without_the_processor_does_not_count(name, old, wait, impatient):
    """Waiting for longer than the limit is what a busy machine makes a program do."""
    helper = (
        "import os, threading\ndef wait():\n    os.mkdir('slow'); threading.Event().wait(1.5)\n"
    )
    (report,) = grade(name, helper * (name == "pig.py") + changed(name, old, old + wait))
    assert bad(report) == {}


@pytest.mark.parametrize(
    ("number", "status"),
    [(signal.SIGINT, 130), (signal.SIGTERM, 143), (getattr(signal, "SIGHUP", 0), 129)],
)
def test_a_signal_ends_the_run_and_leaves_no_folder(number, status, tmp_path, write):
    stuck = "import os, threading\nos.mkdir('begun')\nthreading.Event().wait()\n"
    write("pig.py", stuck + solution("pig.py"))
    (temporary := tmp_path / "tmp").mkdir()
    with subprocess.Popen(
        [*ROLLHOLD, "check", "pig", "pig.py"],
        env={**os.environ, "TMPDIR": str(temporary)},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(
            number, signal.SIG_DFL
        ),  # the test may run with it ignored
    ) as run:
        while not list(temporary.glob("*/*/begun")):
            assert run.poll() is None
            time.sleep(0.02)
        run.send_signal(number)
        said = run.communicate(timeout=20)[1]  # the student's code alone would take 30 seconds
    assert (run.returncode, list(temporary.iterdir())) == (status, [])
    assert b"Traceback" not in said
