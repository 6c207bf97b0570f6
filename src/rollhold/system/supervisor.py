"""Runs a user's program within limits, and kills all its processes when Rollhold is done with it.

The supervisor is a process of its own, so it still cleans up if Rollhold is killed. It is run as
a script, and cannot import the rest of the package:

    python supervisor.py WATCHED MEMORY COMMAND...

WATCHED tells it when to stop. On Windows that is Rollhold's process id. Elsewhere it is a pipe,
which Rollhold holds open for as long as it wants the program.
"""

import ctypes
import os
import select
import signal
import sys
from contextlib import suppress

MAX_PROCESSES = 32
MAX_FILE_BYTES = 100 * 2**20
TOO_MANY_PROCESSES = 97  # the supervisor's exit status in that case
KILLED = 98  # and if something else has killed the program

if sys.platform == "win32":
    import subprocess

    # Constants of the Windows API.
    KILL_ON_JOB_CLOSE, LIMIT_PROCESS_MEMORY, LIMIT_ACTIVE_PROCESS = 0x2000, 0x100, 0x8
    EXTENDED_LIMIT_INFORMATION, SYNCHRONIZE, THIS_PROCESS = 9, 0x100000, ctypes.c_void_p(-1)

    class JobLimits(ctypes.Structure):
        """Windows' JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with the fields that we skip in groups."""

        _fields_ = (
            ("time_limits", ctypes.c_int64 * 2),
            ("flags", ctypes.c_uint32),
            ("working_set_sizes", ctypes.c_size_t * 2),
            ("max_processes", ctypes.c_uint32),
            ("affinity", ctypes.c_size_t),
            ("priorities", ctypes.c_uint32 * 2),
            ("io_counters", ctypes.c_uint64 * 6),
            ("max_process_memory", ctypes.c_size_t),
            ("other_memory", ctypes.c_size_t * 3),
        )

    def supervise(watched: int, memory: int, command: list[str]) -> int:
        """Run the command in a job object. Windows kills a job's processes when we exit."""
        kernel = ctypes.WinDLL("kernel32")
        limits = JobLimits(
            flags=KILL_ON_JOB_CLOSE | LIMIT_PROCESS_MEMORY | LIMIT_ACTIVE_PROCESS,
            max_processes=MAX_PROCESSES,
            max_process_memory=memory,
        )
        job = kernel.CreateJobObjectW(None, None)
        kernel.SetInformationJobObject(
            job, EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        kernel.AssignProcessToJobObject(job, THIS_PROCESS)
        rollhold = kernel.OpenProcess(SYNCHRONIZE, False, watched)
        program = subprocess.Popen(command, stdin=sys.stdin, stdout=sys.stdout, stderr=sys.stderr)
        while program.poll() is None and kernel.WaitForSingleObject(rollhold, 20):
            pass
        return 0

else:
    import resource

    PR_SET_CHILD_SUBREAPER = 36  # Linux then hands us the program's orphans, so none can hide

    def supervise(watched: int, memory: int, command: list[str]) -> int:
        """Run the command until it ends, starts too many processes, or the pipe is closed."""
        if sys.platform == "linux":
            ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        program = os.fork()
        if program == 0:
            os.close(watched)
            _exec_with_limits(memory, command)
        os.close(1)  # or Rollhold would not see the program's output end
        too_many, status = False, 0
        while not (too_many or select.select([watched], [], [], 0.05)[0]):
            has_ended, status = os.waitpid(program, os.WNOHANG)
            if has_ended:
                break
            too_many = len(_descendants(os.getpid())) > MAX_PROCESSES
        _kill([-program])  # a negative id means the whole process group
        while survivors := _descendants(os.getpid()):  # those that left the group
            _kill(survivors)
            os.wait()
        code = os.waitstatus_to_exitcode(
            status
        )  # bubblewrap passes on a signal as 128 + its number
        if any(code in (-number, 128 + number) for number in (signal.SIGKILL, signal.SIGTERM)):
            return KILLED
        return TOO_MANY_PROCESSES if too_many else 0

    def _exec_with_limits(memory: int, command: list[str]) -> None:
        """Replace this process with the command, in a process group of its own."""
        os.setpgid(0, 0)
        limits = {
            resource.RLIMIT_DATA: memory,
            resource.RLIMIT_FSIZE: MAX_FILE_BYTES,
            resource.RLIMIT_CORE: 0,
        }
        for kind, limit in limits.items():
            with suppress(ValueError, OSError):  # the limit is lower already, or this is macOS
                resource.setrlimit(kind, (limit, limit))
        try:
            os.execv(command[0], command)
        finally:
            os._exit(1)

    def _descendants(process: int) -> list[int]:
        """List a process's children, their children, and so on. Outside Linux it finds none."""
        children = []
        with suppress(OSError):
            for thread in os.scandir(f"/proc/{process}/task"):
                with open(f"{thread.path}/children", "rb") as listing:  # noqa: PTH123
                    children += list(map(int, listing.read().split()))
        return children + [each for child in children for each in _descendants(child)]

    def _kill(processes: list[int]) -> None:
        for process in processes:
            with suppress(OSError):  # it has ended already
                os.kill(process, signal.SIGKILL)


if __name__ == "__main__":
    sys.exit(supervise(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]))
