"""Finds the user's JDK."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rollhold.errors import RollholdError
from rollhold.grading.running.sandbox import clean_environment

OLDEST = 11
_HOW_TO_GET = (
    f"Checking Java needs a JDK, version {OLDEST} or later. BlueJ has one. Or get one from "
    "adoptium.net, or with `apt install default-jdk`. Put its bin folder on PATH, or set JAVA_HOME."
)
# Where BlueJ may be installed, and where its JDK is below there.
PROGRAM_FOLDERS = [
    *("/usr/share", "/opt", "/Applications", "~/Applications", "~"),
    *("%ProgramFiles%", "%LOCALAPPDATA%", "%LOCALAPPDATA%/Programs"),
]
_IN_BLUEJ = ("jdk", "**/Contents/Home")


class Jdk(NamedTuple):
    java: Path
    version: str  # such as "17.0.15"

    @property
    def folder(self) -> Path:
        """Where its files are. One from conda, in lib/jvm, has some of them a level higher."""
        home = self.java.parent.parent
        return home.parent if home.match("lib/jvm") else home


def find_jdk() -> Jdk:
    """Return the first JDK that works and is new enough."""
    failed = []
    for folder in _folders_with_java():
        if java := shutil.which("java", path=folder):
            if jdk := _jdk_behind(java):
                return jdk
            failed.append(f"{java} does not work. ")
    raise RollholdError("".join(dict.fromkeys(failed)) + _HOW_TO_GET)


def _folders_with_java() -> Iterator[Path]:
    """Yield each folder that may have one: JAVA_HOME's, that of `javac` on PATH, and BlueJ's."""
    if home := os.environ.get("JAVA_HOME"):
        yield Path(home, "bin")
    if javac := shutil.which("javac"):
        yield Path(javac).resolve().parent
    if launcher := shutil.which("bluej"):
        yield Path(launcher).resolve().parent / "jdk/bin"
    for name in PROGRAM_FOLDERS:
        folder = Path(os.path.expandvars(os.path.expanduser(name)))  # noqa: PTH111 (never raises)
        if folder.is_absolute():  # one with an unknown variable could lead to a student's files
            for inside in _IN_BLUEJ:
                yield from sorted(folder.glob(f"[Bb]lue[Jj]*/{inside}/bin"), reverse=True)


def _jdk_behind(java: str) -> Jdk | None:
    """Ask a `java` for its version and its home, as Oracle's on Windows only points to another."""
    with suppress(OSError, KeyError, ValueError):
        command = [java, "-XshowSettings:properties", "--list-modules"]  # which Java 8 refuses
        done = subprocess.run(command, capture_output=True, env=clean_environment())
        said = dict(re.findall(r"(java\.[\w.]+) = ([^\r\n]*)", os.fsdecode(done.stderr)))
        own = shutil.which("java", path=Path(said["java.home"], "bin")) or java
        if int(said["java.specification.version"]) >= OLDEST and b"jdk.compiler" in done.stdout:
            return Jdk(Path(own), said["java.version"])
    return None
