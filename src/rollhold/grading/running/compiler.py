"""Parses and compiles students' Java, and says how to run it."""

import base64
import os
import re
import threading
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path

from rollhold.grading.results import CheckerFailed
from rollhold.grading.running.jdk import Jdk
from rollhold.grading.running.outline import Outline, Part, PartKind
from rollhold.grading.running.sandbox import clean_environment
from rollhold.system.child import Child, NoReply

TIMEOUT = 120.0  # seconds to compile
HOST_SOURCES = Path(__file__).parent / "java"
_HOOK = re.compile(r"/\*hook\*/.*?/\*end\*/")
_REPLY = "rollhold-compiler "  # starts each reply, as the JVM prints its own warnings there too
_FINE, _ERRORS = "0", "1"  # javac's statuses. Any other is no fault of the code
# Small and quick to start, and the same on every machine.
_OPTIONS = [
    *("-Xmx256m", "-Xss1m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"),
    *("-Djava.awt.headless=true", "-Dfile.encoding=UTF-8"),
    *("-Duser.language=en", "-Duser.country=US"),
]


class Compiler:
    """A running `Compiler.java`, which threads may share. Our own classes go into `folder`.

    Where a method takes `plain`, that means with a die that is no part of Swing.
    """

    def __init__(self, jdk: Jdk, folder: Path) -> None:
        self.jdk, self.folder, self.name = jdk, folder, f"Java {jdk.version}"
        self._child: Child | None = None
        self._lock = threading.Lock()
        (picture := folder / "Picture.java").write_text(
            "package rollhold; public class Picture {}", encoding="ascii"
        )
        ours = [HOST_SOURCES / "GVdie.java", HOST_SOURCES / "rollhold/Host.java"]
        for name, files in (("ours", ours), ("plain", [picture])):
            if errors := self._javac(["-d", folder / name, "-sourcepath", HOST_SOURCES, *files]):
                self.close()
                raise CheckerFailed(f"{jdk.java} cannot compile Rollhold's own Java: {errors}")

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.close()

    def outline(self, text: str) -> Outline:
        """Parse a source file. The parser does its best with one that has syntax errors."""
        _, answer = self._ask(["parse", base64.b64encode(text.encode()).decode()])
        heading, parts, changed = answer.split("\n", 2)
        classes = {
            name: {method: int(line) for method, _, line in (each.partition(":") for each in rest)}
            for name, *rest in map(str.split, heading.split(";")[:-1])
        }
        file_name = f"{next(iter(classes), 'Empty')}.java"
        return Outline(classes, file_name, changed, list(map(_part, parts.split(";")[:-1])))

    def host(self, plain: bool) -> list[str]:
        """Return the command that starts a Java host."""
        return [str(self.jdk.java), *_OPTIONS, "-cp", self._class_path(plain), "rollhold.Host"]

    def compiles(self, folder: Path, file_names: Sequence[str], plain: bool = False) -> bool:
        """Compile some files, and any that they use. Return whether that worked."""
        return not self._errors(folder, folder / "classes", file_names, plain)

    def errors_in(self, folder: Path, file_name: str) -> str:
        """Return the compiler's message about a file, in which its lines are without our hooks."""
        (bare := folder / "bare").mkdir(exist_ok=True)
        for path in folder.glob("*.java"):
            (bare / path.name).write_bytes(_HOOK.sub("", path.read_bytes().decode()).encode())
        if errors := self._errors(bare, bare, [file_name], plain=False):
            return errors
        raise CheckerFailed(f"{file_name} compiles, but not with what the checker adds to it")

    def _class_path(self, plain: bool) -> str:
        names = ("plain", "ours") if plain else ("ours",)
        return os.pathsep.join(str(self.folder / name) for name in names)

    def _errors(self, folder: Path, output: Path, file_names: Sequence[str], plain: bool) -> str:
        paths: list[str | Path] = ["-d", output, "-cp", self._class_path(plain)]
        paths += ["-sourcepath", folder, *(folder / name for name in file_names)]
        return self._javac(paths).replace(f"{folder}{os.sep}", "")

    def _javac(self, arguments: list[str | Path]) -> str:
        """Run the compiler. Return its message if it finds errors, and otherwise ""."""
        # No annotation processor runs, so compiling never runs a student's code.
        options = ["-proc:none", "-nowarn", "-encoding", "UTF-8", "-XDstringConcat=inline"]
        status, said = self._ask(["compile", *options, "-Xmaxerrs", "10", *map(str, arguments)])
        return said.strip()[:4000] if status == _ERRORS else ""

    def _ask(self, request: Sequence[str]) -> tuple[str, str]:
        """Send a request, and return its status and what was said. A failure is tried again."""
        command = [str(self.jdk.java), *_OPTIONS, str(HOST_SOURCES / "Compiler.java")]
        with self._lock:
            for _attempt in range(2):
                self._child = self._child or Child(command, environment=clean_environment())
                self._child.send("\t".join(request))
                with suppress(NoReply):
                    while _REPLY not in (line := self._child.receive(TIMEOUT)):
                        pass
                    status, _, said = line.partition(_REPLY)[2].partition(" ")
                    if status in (_FINE, _ERRORS):
                        return status, base64.b64decode(said + "==").decode(errors="replace")
                self.close()
        raise CheckerFailed("the compiler was ended, or could not finish")


def _part(entry: str) -> Part:
    kind, name, line, owner, *traits = entry.split(" ")
    flags = (trait in traits for trait in ("private", "final", "compared", "overrides"))
    return Part(PartKind(kind), name, int(line), owner, *flags)


def started_compiler(jdk: Jdk, folder: Path) -> AbstractContextManager[Compiler]:
    """Start a compiler, which ends with the `with` that it is used in."""
    return closing(Compiler(jdk, folder))
