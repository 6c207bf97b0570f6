"""Parses and compiles students' Java with the user's JDK, and says how to run it."""

import base64
import os
import re
import shutil
import threading
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from rollhold.errors import RollholdError
from rollhold.grading.marking.results import CannotCheck
from rollhold.grading.running.outline import Outline
from rollhold.grading.running.sandbox import clean_environment
from rollhold.system.child import Child, NoReply

OLDEST = 11
TIMEOUT = 60.0  # seconds to compile
HOST_SOURCES = Path(__file__).parent / "java"
_HOOK = re.compile(r"/\*hook\*/.*?/\*end\*/")
_REPLY = "rollhold-compiler "  # starts each reply, as the JVM prints its own warnings there too
_HOW_TO_GET = (
    f"Checking Java needs a JDK, version {OLDEST} or later. BlueJ has one. Or get one from "
    "adoptium.net, or with `apt install default-jdk`. Put its bin folder on PATH, or set JAVA_HOME."
)
# Small and quick to start, and the same on every machine.
_OPTIONS = [
    *("-Xmx256m", "-Xss1m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"),
    *("-Djava.awt.headless=true", "-Dfile.encoding=UTF-8"),
    *("-Duser.language=en", "-Duser.country=US"),
]
# Where BlueJ may be installed, and where its JDK is below there.
PROGRAM_FOLDERS = [
    *("/usr/share", "/opt", "/Applications", "~/Applications", "~"),
    *("%ProgramFiles%", "%LOCALAPPDATA%", "%LOCALAPPDATA%/Programs"),
]
_IN_BLUEJ = ("jdk", "**/Contents/Home")


def installed_javas() -> Iterator[Path]:
    """Yield each `java` that may have a compiler: JAVA_HOME's, the one on PATH, and BlueJ's."""
    homes = []
    if java_home := os.environ.get("JAVA_HOME"):
        homes.append(Path(java_home))
    if javac := shutil.which("javac"):
        homes.append(Path(javac).resolve().parent.parent)
    for home in chain(homes, _bluej_jdks()):
        if java := shutil.which("java", path=home / "bin"):
            yield Path(java)


def _bluej_jdks() -> Iterator[Path]:
    if launcher := shutil.which("bluej"):
        yield Path(launcher).resolve().parent / "jdk"
    for name in PROGRAM_FOLDERS:
        folder = Path(os.path.expandvars(os.path.expanduser(name)))  # noqa: PTH111 (never raises)
        if not folder.is_absolute():
            continue  # it has an unknown variable in it, and could lead to a student's files
        for inside in _IN_BLUEJ:
            yield from sorted(folder.glob(f"[Bb]lue[Jj]*/{inside}"), reverse=True)


class Jdk:
    """The first JDK that works, which threads may share. Our own classes go into `folder`."""

    def __init__(self, folder: Path) -> None:
        self.classes = folder
        self._compiler: Child | None = None
        self._lock = threading.Lock()
        failed = []
        for self._java in installed_javas():
            try:
                self._javac(["-d", folder, "-sourcepath", HOST_SOURCES, HOST_SOURCES / "Host.java"])
            except CannotCheck:  # before 11, Java cannot run Compiler.java from its source
                self.close()
                failed.append(f"{self._java} does not work. ")
            else:
                self.home = self._java.parent.parent
                return
        raise RollholdError("".join(dict.fromkeys(failed)) + _HOW_TO_GET)

    def outline(self, text: str) -> Outline:
        """Parse a source file. The parser does its best with one that has syntax errors."""
        _, answer = self._ask(["parse", base64.b64encode(text.encode()).decode()])
        heading, _, changed = answer.partition("\n")
        classes = {
            name: {method: int(line) for method, _, line in (each.partition(":") for each in rest)}
            for name, *rest in map(str.split, heading.split(";")[:-1])
        }
        return Outline(classes, f"{next(iter(classes), 'Empty')}.java", changed)

    @property
    def host(self) -> list[str]:
        """The command that starts a Java host."""
        return [str(self._java), *_OPTIONS, "-cp", str(self.classes), "Host"]

    def compile(self, folder: Path, *file_names: str) -> bool:
        """Compile some files, and any that they use. Return whether that worked."""
        return not self._errors(folder, folder / "classes", file_names)

    def errors_in(self, folder: Path, file_name: str) -> str:
        """Return the compiler's message about a file, in which its lines are without our hooks."""
        plain = folder / "plain"
        plain.mkdir(exist_ok=True)
        for path in folder.glob("*.java"):
            (plain / path.name).write_bytes(_HOOK.sub("", path.read_bytes().decode()).encode())
        return self._errors(plain, plain, [file_name]) or "It does not compile."

    def _errors(self, folder: Path, output: Path, file_names: Sequence[str]) -> str:
        output.mkdir(exist_ok=True)
        paths: list[str | Path] = ["-d", output, "-cp", self.classes, "-sourcepath", folder]
        try:
            self._javac([*paths, "-Xmaxerrs", "10", *(folder / name for name in file_names)])
        except CannotCheck as error:
            return str(error).replace(f"{folder}{os.sep}", "")
        return ""

    def close(self) -> None:
        compiler, self._compiler = self._compiler, None
        if compiler:
            compiler.close()

    def _javac(self, arguments: list[str | Path]) -> None:
        """Run the compiler. Raise CannotCheck, with its message, if it finds errors."""
        # No annotation processor runs, so compiling never runs a student's code.
        options = ["-proc:none", "-nowarn", "-encoding", "UTF-8", "-XDstringConcat=inline"]
        worked, message = self._ask(["compile", *options, *map(str, arguments)])
        if not worked:
            raise CannotCheck(f"It does not compile.\n{message.strip()[:4000]}")

    def _ask(self, request: Sequence[str]) -> tuple[bool, str]:
        """Send Compiler.java a request. Return whether it succeeded, and what it said."""
        with self._lock:
            command = [str(self._java), *_OPTIONS, str(HOST_SOURCES / "Compiler.java")]
            self._compiler = self._compiler or Child(command, environment=clean_environment())
            self._compiler.send("\t".join(request))
            try:
                while _REPLY not in (line := self._compiler.receive(TIMEOUT)):
                    pass
            except NoReply:
                self.close()
                raise CannotCheck("The compiler could not finish with it.") from None
        status, _, said = line.partition(_REPLY)[2].partition(" ")
        return status == "0", base64.b64decode(said + "==").decode(errors="replace")
