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

NO_SANDBOX = (
    "Students' code runs with your rights, and can reach your files and the network. "
    "On Linux, installing bubblewrap prevents that."
)
_SYSTEM = ("usr", "bin", "lib*", "etc/alternatives", "etc/java*", "etc/ld.so.*")
_KEPT_VARIABLES = ("PATH", "SYSTEMROOT", "PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "APPDATA")


class Sandbox:
    def __init__(self, scratch: Path) -> None:
        python = [sys.prefix, sys.base_prefix, *site.getsitepackages(), site.getusersitepackages()]
        system = [path for pattern in _SYSTEM for path in sorted(Path("/").glob(pattern))]
        self.readable = [*system, *map(Path, python), Path(rollhold.__file__).parent]
        self._bubblewrap = shutil.which("bwrap")
        if self._bubblewrap:
            trial = self._wrapped([sys.executable, "-P", "-c", "import rollhold"], scratch)
            if subprocess.run(trial, capture_output=True, env=_environment()).returncode:
                self._bubblewrap = None  # many containers, and some systems, forbid it

    @property
    def works(self) -> bool:
        return self._bubblewrap is not None

    def start(self, folder: Path, command: Sequence[str]) -> Child:
        """Run a command in a folder, which is the only one that it may change."""
        return Child(self._wrapped(command, folder), folder, _environment())

    def _wrapped(self, command: Sequence[str], folder: Path) -> list[str]:
        if not self._bubblewrap:
            return list(command)
        options = ["--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
        options += ["--proc", "/proc", "--dev", "/dev"]
        for path in map(str, self.readable):
            options += ["--ro-bind-try", path, path]
        options += ["--bind", str(folder), str(folder), "--chdir", str(folder)]
        options += ["--remount-ro", "/", "--remount-ro", "/dev"]  # both lie in memory, with no cap
        return [self._bubblewrap, *options, "--", *command]


def _environment() -> dict[str, str]:
    """None of the teacher's secrets, no display, and nothing that varies from run to run."""
    kept = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
    fixed = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "LC_ALL": "C.UTF-8"}
    return kept | fixed | {"PYTHONUSERBASE": site.getuserbase()}
