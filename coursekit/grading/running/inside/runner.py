"""The one interpreter that a submission starts. It forks for each task, and runs none itself.

It reads a job as JSON, and prints a line of JSON for each task. Nothing in a job says what
the right results are.
"""

import json
import os
import select
import signal
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from coursekit.grading.running.inside import confinement
from coursekit.grading.running.inside.answering import answer

MAX_THREADS = 64
# Seconds by the clock for each second of processor time, for a busy machine.
PATIENCE = 4
STARTED = b"+"


def main() -> None:
    job = json.load(sys.stdin)
    if job["isolated"]:
        # As process 1 of the sandbox, this one gets no signal for which it has no handler.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        confinement.forbid_inspection()
    for task in job["tasks"]:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            print(json.dumps(_supervise(job, task, folder)), flush=True)
        if job["isolated"]:
            _empty(Path("/tmp"))


def _supervise(
    job: dict[str, Any], task: dict[str, Any], folder: str
) -> dict[str, str]:
    reading, writing = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            _confine(job, folder)
            os.write(writing, STARTED)
            with os.fdopen(writing, "w") as pipe:
                pipe.write(json.dumps(answer(task)) + "\n")
        finally:
            os._exit(0)
    os.close(writing)
    try:
        received, stopped = _listen(reading, child, job, task["max_bytes"])
    finally:
        os.close(reading)
        for kill in (os.killpg, os.kill):
            with suppress(ProcessLookupError, PermissionError):
                kill(child, signal.SIGKILL)
    _, status, usage = os.wait4(child, 0)
    if not received.startswith(STARTED):
        sys.exit("The limits on a student's code could not be put in place.")
    if not stopped and received.endswith(b"\n"):
        return {"reply": received[1:].decode(errors="replace")}
    spent = usage.ru_utime + usage.ru_stime >= job["seconds"]
    out_of_time = spent or os.waitstatus_to_exitcode(status) == -signal.SIGXCPU
    return {"stopped": stopped or ("time" if out_of_time else "crash")}


def _confine(job: dict[str, Any], folder: str) -> None:
    os.setsid()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nowhere, stream)
    os.chdir(folder)
    os.environ.update(HOME=folder, TMPDIR=folder)
    tempfile.tempdir = folder
    confinement.limit_resources(job["seconds"], job["memory_mb"])
    if job["isolated"]:
        confinement.forbid_new_processes()
    if account := job["account"]:
        os.chown(folder, account, account)
        os.setgroups([])
        os.setgid(account)
        os.setuid(account)


def _listen(
    pipe: int, child: int, job: dict[str, Any], max_bytes: int
) -> tuple[bytes, str]:
    """What the child sends, and the limit that it passed, if any."""
    received, threads = bytearray(), Path(f"/proc/{child}/task")
    deadline = time.monotonic() + PATIENCE * job["seconds"]
    while time.monotonic() < deadline:
        if select.select([pipe], [], [], 0.02)[0]:
            received += (chunk := os.read(pipe, 2**16))
            if len(received) > max_bytes:
                return bytes(received), "size"
            if not chunk or chunk.endswith(b"\n"):
                return bytes(received), ""
        if job["isolated"] and threads.stat().st_nlink > MAX_THREADS + 2:
            return bytes(received), "threads"
    return bytes(received), "time"


def _empty(folder: Path) -> None:
    """Give the next task the whole of the disk allowance."""
    for parent, folders, files in os.walk(folder):
        # Libraries that are installed below /tmp are mounted here too.
        folders[:] = [n for n in folders if not os.path.ismount(Path(parent, n))]
        for name in files:
            with suppress(OSError):
                Path(parent, name).unlink()


if __name__ == "__main__":
    main()
