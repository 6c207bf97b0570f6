"""Runs a user's program under caps, and ends all of its processes when Rollhold lets go.

This is a process of its own, so it still does that when Rollhold is killed. It is run as a
script, with no access to the rest of the package: `keeper.py LIFELINE MEMORY COMMAND...`
"""

import ctypes
import os
import select
import signal
import sys
from contextlib import suppress

MOST_PROCESSES = 32
LARGEST_FILE = 100 * 2**20
TOO_MANY_PROCESSES = 97  # an exit status

if sys.platform == "win32":
    import subprocess

    def keep(parent: int, memory: int, command: list[str]) -> int:
        """Windows has job objects for just this: a job's processes end when it is closed."""
        kernel = ctypes.WinDLL("kernel32")
        limits = (ctypes.c_uint64 * 18)()  # a JOBOBJECT_EXTENDED_LIMIT_INFORMATION
        limits[2] = 0x2000 | 0x100 | 0x8  # end on closing, cap the memory, cap the processes
        limits[5], limits[14] = MOST_PROCESSES, memory
        job = kernel.CreateJobObjectW(None, None)
        kernel.SetInformationJobObject(job, 9, limits, ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1))  # -1 is this process
        rollhold = kernel.OpenProcess(0x100000, False, parent)
        program = subprocess.Popen(command, stdin=sys.stdin, stdout=sys.stdout, stderr=sys.stderr)
        while program.poll() is None and kernel.WaitForSingleObject(rollhold, 20):
            pass
        return 0

else:
    import resource

    def keep(lifeline: int, memory: int, command: list[str]) -> int:
        """The lifeline is a pipe that Rollhold holds open for as long as it wants the program."""
        if sys.platform == "linux":
            ctypes.CDLL(None).prctl(36, 1, 0, 0, 0)  # orphans become our children, and not init's
        program = os.fork()
        if program == 0:
            os.close(lifeline)
            _become(memory, command)
        os.close(1)  # so that Rollhold sees the program's output end
        crowded = False
        while not (crowded or select.select([lifeline], [], [], 0.05)[0]):
            if os.waitpid(program, os.WNOHANG)[0]:
                break
            crowded = len(_descendants(os.getpid())) > MOST_PROCESSES
        _end([-program])  # its whole group
        while others := _descendants(os.getpid()):  # and any that left the group
            _end(others)
            os.wait()
        return TOO_MANY_PROCESSES if crowded else 0

    def _become(memory: int, command: list[str]) -> None:
        os.setpgid(0, 0)
        caps = {resource.RLIMIT_DATA: memory, resource.RLIMIT_FSIZE: LARGEST_FILE}
        for kind, most in (caps | {resource.RLIMIT_CORE: 0}).items():
            with suppress(ValueError, OSError):  # lower already, or macOS
                resource.setrlimit(kind, (most, most))
        try:
            os.execv(command[0], command)
        finally:
            os._exit(1)

    def _descendants(process: int) -> list[int]:
        """Only Linux lists them."""
        found = []
        with suppress(OSError):
            for thread in os.scandir(f"/proc/{process}/task"):
                with open(f"{thread.path}/children", "rb") as listing:  # noqa: PTH123
                    found += list(map(int, listing.read().split()))
        return found + [each for child in found for each in _descendants(child)]

    def _end(processes: list[int]) -> None:
        for process in processes:
            with suppress(OSError):
                os.kill(process, signal.SIGKILL)


if __name__ == "__main__":
    sys.exit(keep(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]))
