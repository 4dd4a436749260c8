"""Array work on every core. numpy and scipy let go of Python's lock while they compute."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

T = TypeVar("T")
R = TypeVar("R")

THREADS = min(os.cpu_count() or 1, 8)  # Each holds a block, and memory is the limit beyond this.
_libraries = cache(ThreadpoolController)


def on_all_cores(work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """`map`, with a thread a core. BLAS would start as many again for each, so it gets one."""
    items = list(items)
    if len(items) < 2:
        return list(map(work, items))
    with _libraries().limit(limits=1, user_api="blas"), ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, items))
