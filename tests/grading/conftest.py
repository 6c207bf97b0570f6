import os
import shutil
from contextlib import ExitStack, nullcontext
from functools import cache

import pytest

from rollhold.app import term
from rollhold.app.desk import desk
from rollhold.grading import solutions
from rollhold.grading.running import program
from rollhold.grading.running.compiler import Compiler
from rollhold.grading.running.jdk import find_jdk
from rollhold.ui.cli.commands import check
from tests.grading.desk_user import DeskUser
from tests.grading.instant import InstantGrader
from tests.grading.teacher import Teacher
from tests.support import ROOT, in_the_sweep


@pytest.fixture
def impatient(monkeypatch):
    """An endless loop is stopped after half a second. That is too soon for opening a window."""
    for module in (solutions, program):
        monkeypatch.setattr(module, "CALL_SECONDS", 0.5)


@pytest.fixture
def instant(monkeypatch):
    """The command gets a grader that answers at once."""
    for module in (check, term):
        monkeypatch.setattr(module, "SolutionGrader", InstantGrader)


@pytest.fixture
def teacher(rollhold, write, instant):
    return Teacher(rollhold, write)


@pytest.fixture
def real_teacher(rollhold, write):
    return Teacher(rollhold, write)


@pytest.fixture(scope="session")
def compilers(tmp_path_factory):
    """Return the one compiler of each JDK, which takes seconds to start and to compile our Java."""
    with ExitStack() as cleanup:

        @cache
        def compiler_of(jdk):
            compiler = Compiler(jdk, tmp_path_factory.mktemp("java"))
            cleanup.callback(compiler.close)
            return compiler

        yield compiler_of


@pytest.fixture(autouse=True)
def java_compiled_once(compilers, monkeypatch):
    monkeypatch.setattr(solutions, "started_compiler", lambda jdk, _: nullcontext(compilers(jdk)))


@pytest.fixture(params=["usual", *in_the_sweep("11", "newest")], ids="JDK {}".format)
def every_jdk(request, monkeypatch):
    """Run a test on the machine's own JDK, and on the two that `.ci/run` fetches."""
    if request.param != "usual":
        home = ROOT / f"build/jdk-{request.param}/lib/jvm"
        if not (home.exists() or os.environ.get("CI")):
            pytest.skip(f"needs the JDK in build/jdk-{request.param}, which .ci/run installs")
        assert home.exists()
        monkeypatch.setenv("JAVA_HOME", str(home))
        monkeypatch.setenv("PATH", f"{home / 'bin'}{os.pathsep}{os.environ['PATH']}")
    elif not (shutil.which("javac") or os.environ.get("CI")):
        pytest.skip("needs a JDK")
    return find_jdk()


@pytest.fixture
def open_desk(monkeypatch):
    """Return a function that opens a desk, which never pauses."""
    monkeypatch.setattr(desk, "PAUSE", 0)
    with ExitStack() as cleanup:

        def opened(folder="project"):
            user = DeskUser(folder)
            cleanup.callback(user.desk.close)
            return user

        yield opened
