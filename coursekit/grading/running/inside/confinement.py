"""The limits that a process puts on itself before it runs a student's code."""

import ctypes
import errno
import os
import resource
import struct
import sys

MAX_FILE_BYTES = 64 * 2**20
MAX_OPEN_FILES = 128

# For each processor: its audit code, the number of clone, and the calls that are refused.
# Those are fork and vfork, unshare, and four ways to hold memory outside the address space:
# memfd_create, shmget, msgget and semget.
SYSTEM_CALLS = {
    "x86_64": (0xC000003E, 56, (57, 58, 272, 319, 29, 68, 64)),
    "aarch64": (0xC00000B7, 220, (97, 279, 194, 186, 190)),
}
CLONE3, CLONE_THREAD, X32_CALLS = 435, 0x10000, 0x40000000
LOAD, IF_EQUAL, IF_BITS, RETURN = 0x20, 0x15, 0x45, 0x06
ALLOW, FAIL_WITH = 0x7FFF0000, 0x50000
SET_DUMPABLE, SET_SECCOMP, SECCOMP_FILTER = 4, 22, 2


def limit_resources(seconds: int, memory_mb: int) -> None:
    limits = {
        resource.RLIMIT_CPU: (seconds, seconds + 1),
        resource.RLIMIT_FSIZE: (MAX_FILE_BYTES,) * 2,
        resource.RLIMIT_NOFILE: (MAX_OPEN_FILES,) * 2,
        resource.RLIMIT_CORE: (0, 0),
    }
    if sys.platform == "linux":  # macOS does not enforce this one
        limits[resource.RLIMIT_AS] = (memory_mb * 2**20,) * 2
    for name, limit in limits.items():
        resource.setrlimit(name, limit)


def forbid_new_processes() -> None:
    """Allow threads but no processes, so that the limits on this process bound the total.

    The kernel exempts root from RLIMIT_NPROC. A seccomp filter holds for everyone.
    """
    architecture, clone, refused = SYSTEM_CALLS[os.uname().machine]
    refuse = (RETURN, 0, 0, FAIL_WITH | errno.EPERM)
    # Each step is (operation, steps skipped if true, steps skipped if false, operand).
    steps = [(LOAD, 0, 0, 4), (IF_EQUAL, 1, 0, architecture), refuse]
    steps += [(LOAD, 0, 0, 0), (IF_BITS, 0, 1, X32_CALLS), refuse]
    for call in refused:
        steps += [(IF_EQUAL, 0, 1, call), refuse]
    # A filter cannot read the flags of clone3. Told that it is missing, libc uses clone.
    steps += [(IF_EQUAL, 0, 1, CLONE3), (RETURN, 0, 0, FAIL_WITH | errno.ENOSYS)]
    steps += [(IF_EQUAL, 0, 3, clone), (LOAD, 0, 0, 16), (IF_BITS, 1, 0, CLONE_THREAD)]
    steps += [refuse, (RETURN, 0, 0, ALLOW)]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *s) for s in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    _prctl(SET_SECCOMP, SECCOMP_FILTER, program)


def forbid_inspection() -> None:
    """Keep other processes of the same user out of this one's memory and open files."""
    _prctl(SET_DUMPABLE, 0)


def _prctl(option: int, value: int, pointer: bytes | None = None) -> None:
    libc = ctypes.CDLL(None, use_errno=True)
    if libc.prctl(option, ctypes.c_ulong(value), pointer, None, None):
        raise OSError(ctypes.get_errno(), "the kernel refused to confine the process")
