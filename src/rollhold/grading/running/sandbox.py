"""Keeps students' code from the network and the teacher's files, where bubblewrap can."""

import os
import shutil
import site
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import rollhold
from rollhold.system.child import Child

_NO_SANDBOX = "Students' code runs with your rights, and can reach your files and the network."
_SYSTEM = ("usr", "bin", "lib*", "etc/alternatives", "etc/java*", "etc/ld.so.*")
_KEPT_VARIABLES = ("PATH", "SYSTEMROOT", "PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "APPDATA")


class Sandbox:
    """Starts students' programs. If it cannot confine them, `warning` says so, and why."""

    def __init__(self, scratch: Path) -> None:
        python = [sys.prefix, sys.base_prefix, *site.getsitepackages(), site.getusersitepackages()]
        system = [path for pattern in _SYSTEM for path in sorted(Path("/").glob(pattern))]
        self.readable = [*system, *map(Path, python), Path(rollhold.__file__).parent]
        self._bubblewrap = shutil.which("bwrap")
        self.warning = ""
        if not self._bubblewrap:
            self.warning = f"{_NO_SANDBOX} On Linux, installing bubblewrap prevents that."
        elif reason := self._why_it_fails(scratch):
            self._bubblewrap = None
            self.warning = (
                f"{_NO_SANDBOX} bubblewrap is installed, but failed: {reason}. "
                "Many containers forbid it, and so does AppArmor on Ubuntu 24.04."
            )

    def _why_it_fails(self, scratch: Path) -> str:
        """Try bubblewrap on a small program. Return its complaint, or "" if it works."""
        command = self._wrapped([sys.executable, "-P", "-c", "import rollhold"], scratch)
        trial = subprocess.run(command, capture_output=True, env=clean_environment())
        said = trial.stderr.decode(errors="replace").strip().rpartition("\n")[2].rstrip(".")
        return (said or f"its exit status was {trial.returncode}") if trial.returncode else ""

    def start(self, folder: Path, command: Sequence[str]) -> Child:
        """Run a command in a folder, which is the only one that it may change."""
        return Child(self._wrapped(command, folder), folder, clean_environment())

    def _wrapped(self, command: Sequence[str], folder: Path) -> list[str]:
        """Return the command with bubblewrap in front of it, if bubblewrap works."""
        if not self._bubblewrap:
            return list(command)
        options = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
        options += ["--proc", "/proc", "--dev", "/dev"]
        for path in map(str, self.readable):
            options += ["--ro-bind-try", path, path]
        options += ["--bind", str(folder), str(folder), "--chdir", str(folder)]
        options += ["--remount-ro", "/", "--remount-ro", "/dev"]  # both lie in memory, with no cap
        return [self._bubblewrap, *options, "--", *command]


def clean_environment() -> dict[str, str]:
    """Return variables for a child: no secrets, no display, and the same on every run."""
    kept = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    fixed = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "LC_ALL": "C.UTF-8"}
    return kept | fixed | {"PYTHONUSERBASE": site.getuserbase()}
