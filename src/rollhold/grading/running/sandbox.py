"""Keeps students' code from the network and the teacher's files, where bubblewrap can."""

import os
import shutil
import site
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import rollhold
from rollhold.system.child import Child

_NO_SANDBOX = "Students' code runs with your rights, and can reach your files and the network."
_SYSTEM = ("usr", "bin", "lib*", "etc/alternatives", "etc/java*", "etc/ld.so.*")
_KEPT_VARIABLES = ("PATH", "SYSTEMROOT", "PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "APPDATA")


class Sandbox:
    """Starts students' programs. If it cannot confine them, `warning` says so, and why."""

    def __init__(self) -> None:
        self.readable = list(_always_readable())
        self._bubblewrap = shutil.which("bwrap")
        self.warning = ""
        if not self._bubblewrap:
            self.warning = f"{_NO_SANDBOX} On Linux, installing bubblewrap prevents that."
        elif reason := _why_it_fails(self._bubblewrap):
            self._bubblewrap = None
            self.warning = (
                f"{_NO_SANDBOX} bubblewrap is installed, but failed: {reason}. "
                "Many containers forbid it, and so does AppArmor on Ubuntu 24.04."
            )

    def start(self, folder: Path, command: Sequence[str]) -> Child:
        """Run a command in a folder, which is the only one that it may change."""
        if self._bubblewrap:
            own = ["--bind", str(folder), str(folder), "--chdir", str(folder)]
            command = _confined(self._bubblewrap, self.readable, own, command)
        return Child(command, folder, clean_environment())


@cache
def _always_readable() -> tuple[Path, ...]:
    python = [sys.prefix, sys.base_prefix, *site.getsitepackages(), site.getusersitepackages()]
    system = [path for pattern in _SYSTEM for path in sorted(Path("/").glob(pattern))]
    return *system, *map(Path, python), Path(rollhold.__file__).parent


@cache
def _why_it_fails(bubblewrap: str) -> str:
    """Try bubblewrap on a small program. Return its complaint, or "" if it works."""
    program = [sys.executable, "-P", "-c", "import rollhold"]
    command = _confined(bubblewrap, _always_readable(), [], program)
    trial = subprocess.run(command, capture_output=True, env=clean_environment())
    said = trial.stderr.decode(errors="replace").strip().rpartition("\n")[2].rstrip(".")
    return (said or f"its exit status was {trial.returncode}") if trial.returncode else ""


def _confined(
    bubblewrap: str, readable: Sequence[Path], own: list[str], command: Sequence[str]
) -> list[str]:
    """Return a command with bubblewrap in front. `own` has the options for its own folder."""
    options = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
    options += ["--proc", "/proc", "--dev", "/dev"]
    for path in map(str, readable):
        options += ["--ro-bind-try", path, path]
    options += [*own, "--remount-ro", "/", "--remount-ro", "/dev"]  # both lie in memory, uncapped
    return [bubblewrap, *options, "--", *command]


def clean_environment() -> dict[str, str]:
    """Return variables for a child: no secrets, no display, and the same on every run."""
    kept = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    fixed = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "LC_ALL": "C.UTF-8"}
    return kept | fixed | {"PYTHONUSERBASE": site.getuserbase()}
