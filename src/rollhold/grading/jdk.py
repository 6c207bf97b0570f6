"""Compiles students' Java with the user's JDK, and says how to run it."""

import base64
import os
import shutil
import threading
from pathlib import Path

from rollhold.errors import RollholdError
from rollhold.grading.results import CannotCheck
from rollhold.system.child import Child, NoReply

OLDEST = 11
TIMEOUT = 60.0  # seconds to compile
_OURS = Path(__file__).parent / "java"
_HOW_TO_GET = (
    f"Checking Java needs a JDK, version {OLDEST} or later. Get one from adoptium.net, or with "
    "`apt install default-jdk`, and put its bin folder on PATH or set JAVA_HOME."
)
# Small and quick to start, and the same on every machine.
_OPTIONS = [
    *("-Xmx256m", "-Xss1m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"),
    *(
        "-Djava.awt.headless=true",
        "-Dfile.encoding=UTF-8",
        "-Duser.language=en",
        "-Duser.country=US",
    ),
]


def find_java() -> Path:
    """The `java` that lies beside a `javac`."""
    home = os.environ.get("JAVA_HOME")
    javac = (home and shutil.which("javac", path=Path(home, "bin"))) or shutil.which("javac")
    java = javac and shutil.which("java", path=Path(javac).resolve().parent)
    if not java:
        raise RollholdError(_HOW_TO_GET)
    return Path(java)


class Jdk:
    """Threads may share it. `folder` gets our own classes."""

    def __init__(self, folder: Path) -> None:
        self._java, self.classes = find_java(), folder
        self.home = self._java.parent.parent
        self._compiler: Child | None = None
        self._lock = threading.Lock()
        try:
            self._javac(["-d", folder, _OURS / "GVdie.java", _OURS / "Host.java"])
        except CannotCheck:  # before 11, Java cannot run Compiler.java from its source
            self.close()
            raise RollholdError(f"{self._java} does not work. {_HOW_TO_GET}") from None

    def compile(self, folder: Path, name: str) -> list[str]:
        """Compile one class, and any that it uses. Gives the command for its host."""
        (folder / "classes").mkdir()
        paths: list[str | Path] = [
            "-d",
            folder / "classes",
            "-cp",
            self.classes,
            "-sourcepath",
            folder,
        ]
        try:
            self._javac([*paths, "-Xmaxerrs", "10", folder / f"{name}.java"])
        except CannotCheck as error:
            raise CannotCheck(str(error).replace(f"{folder}{os.sep}", "")) from None
        return [str(self._java), *_OPTIONS, "-cp", str(self.classes), "Host", name]

    def close(self) -> None:
        compiler, self._compiler = self._compiler, None
        if compiler:
            compiler.close()

    def _javac(self, arguments: list[str | Path]) -> None:
        # No annotation processor runs, so compiling never runs a student's code.
        options = ["-proc:none", "-nowarn", "-encoding", "UTF-8", "-XDstringConcat=inline"]
        with self._lock:
            command = [str(self._java), *_OPTIONS, str(_OURS / "Compiler.java")]
            self._compiler = self._compiler or Child(command)
            self._compiler.send("\t".join(map(str, [*options, *arguments])))
            try:
                status, _, said = self._compiler.receive(TIMEOUT).partition(" ")
            except NoReply:
                self.close()
                raise CannotCheck("The compiler could not finish with it.") from None
        if status != "0":
            message = base64.b64decode(said + "==").decode(errors="replace").strip()
            raise CannotCheck(f"It does not compile.\n{message[:4000]}")
