"""Spending the threads of the linear algebra library where they help most."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from typing import TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

Job = TypeVar("Job")
Result = TypeVar("Result")
MAX_WORKERS = 4  # each holds its own job's arrays


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def threads_for(A: np.ndarray) -> AbstractContextManager:
    """One thread to factorise a small matrix, where more would only wait for each other."""
    return _blas().limit(limits=1 if A.size < 500_000 else None)


def map_on_threads(
    work: Callable[[Job], Result], jobs: Sequence[Job], large: bool = True
) -> Iterator[Result]:
    """Like ``map``. While one job is busy inside NumPy, another can run Python.

    Jobs that are not ``large`` would only queue for Python's lock, so they take turns.
    Read the results to the end: until then, the library keeps its reduced threads.
    """
    blas = _blas()
    threads = min((library["num_threads"] for library in blas.info()), default=1)
    workers = min(threads, len(jobs), MAX_WORKERS if large else 1)
    if workers == 1:  # this thread, unlike a pool's, can be interrupted at once
        yield from map(work, jobs)
        return
    with blas.limit(limits=threads // workers), ThreadPoolExecutor(workers) as pool:
        yield from pool.map(work, jobs)
