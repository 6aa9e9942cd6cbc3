"""Starting the runner, inside bubblewrap unless that is waived."""

import json
import os
import platform
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import coursekit
import lecture_utils
from coursekit.errors import CourseError
from coursekit.layout import installed_root

DISK_BYTES = 64 * 2**20
PACKAGE = Path(coursekit.__file__).resolve().parent
LIBRARY = Path(lecture_utils.__file__).resolve().parent
SYSTEM = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
LINKER_FILES = ("/etc/ld.so.cache", "/etc/alternatives")
WAYS_FORWARD = """\
The ways forward:
  - On Linux, or on Windows inside WSL 2, install bubblewrap 0.7 or later
    (sudo apt install bubblewrap).
  - On macOS, grade in a Linux virtual machine.
  - Let Gradescope run the code: course export DIR gradescope
  - Pass --no-sandbox. Students' code then runs as you, with your files and your network."""


@dataclass(frozen=True)
class Sandbox:
    """Where students' code runs, and the limits on each exercise."""

    isolated: bool = True
    seconds: int = 10
    memory_mb: int = 2048
    private: tuple[Path, ...] = ()  # hidden even if they lie among the libraries
    account: int = 0  # a user id to change to, where a container is the only isolation

    def require(self) -> None:
        """Stop, with the ways forward, unless code can be run as asked."""
        if os.name != "posix":
            raise CourseError("On Windows, grade inside WSL 2. See docs/grading.md.")
        if not self.isolated:
            return
        reason = "bubblewrap is not installed"
        if platform.machine() not in ("x86_64", "aarch64") or sys.platform != "linux":
            reason = "that needs Linux, on x86-64 or ARM64"
        elif shutil.which("bwrap"):
            command = [*self._bubblewrap, _interpreter(), "-S", "-c", ""]
            trial = subprocess.run(command, env=self._environment, capture_output=True)
            if trial.returncode == 0:
                return
            reason = trial.stderr.decode(errors="replace").strip()
        raise CourseError(
            f"Students' code cannot be isolated: {reason}.\n{WAYS_FORWARD}"
        )

    def run(self, tasks: list[dict[str, Any]]) -> tuple[list[dict[str, str]], str]:
        """A report for each task, as far as the runner got, and the runner's complaints."""
        settings = ("isolated", "seconds", "memory_mb", "account")
        job = {"tasks": tasks} | {name: getattr(self, name) for name in settings}
        runner = [
            _interpreter(),
            "-S",
            "-P",
            "-m",
            "coursekit.grading.running.inside.runner",
        ]
        try:
            done = subprocess.run(
                [*self._bubblewrap, *runner] if self.isolated else runner,
                input=json.dumps(job).encode(),
                capture_output=True,
                env=self._environment,
                timeout=60 + 5 * self.seconds * len(tasks),
            )
        except subprocess.TimeoutExpired:
            return [], "The runner stopped answering."
        if done.returncode == -2:  # Ctrl-C reaches the runner too
            raise KeyboardInterrupt
        reports = [json.loads(line) for line in done.stdout.split(b"\n")[:-1]]
        return reports, done.stderr.decode(errors="replace")[-2000:].strip()

    @cached_property
    def _environment(self) -> dict[str, str]:
        homes = [Path("/course")] if self.isolated else [PACKAGE.parent, LIBRARY.parent]
        threads = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
        return (
            dict.fromkeys(threads, "1")
            | {
                "PYTHONHOME": str(Path(sys.base_prefix).resolve()),
                "PYTHONPATH": os.pathsep.join(map(str, [*homes, *_site_folders()])),
                "PYTHONHASHSEED": "0",
                "PYTHONUTF8": "1",
                "PYTHONDONTWRITEBYTECODE": "1",
                "MPLBACKEND": "agg",
                "JOBLIB_MULTIPROCESSING": "0",
                "MALLOC_ARENA_MAX": "1",  # an arena for each thread would use up the address space
            }
        )

    @cached_property
    def _bubblewrap(self) -> list[str]:
        """A root with the interpreter and its libraries on it, read-only, and a small /tmp."""
        base = Path(sys.base_prefix).resolve()
        wanted = [*map(Path, SYSTEM), base / "lib", base / sys.platlibdir]
        wanted += _site_folders()
        libraries = [path for path in dict.fromkeys(wanted) if path.is_dir()]
        words: list[Any] = [shutil.which("bwrap"), "--unshare-all", "--unshare-user"]
        words += ["--uid", 65534, "--gid", 65534, "--cap-drop", "ALL", "--as-pid-1"]
        words += ["--die-with-parent", "--new-session", "--hostname", "sandbox"]
        words += ["--proc", "/proc", "--dev", "/dev"]
        words += ["--size", DISK_BYTES, "--tmpfs", "/tmp"]
        for path in [*libraries, _interpreter(), *LINKER_FILES]:
            words += ["--ro-bind-try", path, path]
        for path in _secrets_among(libraries, self.private):
            if path.is_dir():
                words += ["--tmpfs", path, "--remount-ro", path]
            else:
                words += ["--ro-bind", os.devnull, path]
        words += ["--ro-bind", LIBRARY, "/course/lecture_utils"]
        for part in ("bank/attempt.py", "grading/running/inside"):
            words += ["--ro-bind", PACKAGE / part, f"/course/coursekit/{part}"]
        for path in ("/proc", "/dev", "/"):
            words += ["--remount-ro", path]
        return [*map(str, words), "--chdir", "/tmp"]


def _interpreter() -> str:
    return os.path.realpath(sys._base_executable)  # type: ignore[attr-defined]


def _site_folders() -> list[Path]:
    """The folders of installed libraries. A checkout that is on the path is not one."""
    paths = (Path(entry) for entry in sys.path)
    names = ("site-packages", "dist-packages")
    return [path.resolve() for path in paths if path.name in names and path.is_dir()]


def _secrets_among(libraries: list[Path], private: tuple[Path, ...]) -> list[Path]:
    """Where ``private`` paths and installed copies of the bank would show in the sandbox."""
    secrets = {path.resolve() for path in (*private, PACKAGE, installed_root())}
    for folder in libraries:
        for pattern in ("coursekit", "python3*/*-packages/coursekit"):
            secrets.update(path.resolve() for path in folder.glob(pattern))
    return sorted(
        {
            folder / secret.relative_to(folder.resolve())
            for folder in libraries
            for secret in secrets
            if folder.resolve() in secret.parents and secret.exists()
        },
        reverse=True,  # inner ones first, while they can still be reached
    )
