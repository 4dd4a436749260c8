"""Time a call or a command, with its peak memory. Every benchmark measures through this file."""

import os
import platform
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

import psutil

from framebridge.jobs.workspace import Workspace
from framebridge.settings import Settings

_SAMPLE_INTERVAL = 0.02


@dataclass
class Measurement:
    seconds: float = 0
    peak_mb: float = 0  # resident memory, sampled; an embedded server is not counted


@contextmanager
def measuring(pid: int | None = None) -> Iterator[Measurement]:
    """Time a block, and watch the memory of this process or of another meanwhile."""
    found, process, done = Measurement(), psutil.Process(pid), threading.Event()

    def sample() -> None:
        with suppress(psutil.NoSuchProcess):
            found.peak_mb = max(found.peak_mb, process.memory_info().rss / 1e6)

    def watch() -> None:
        while not done.wait(_SAMPLE_INTERVAL):
            sample()

    watcher = threading.Thread(target=watch)
    watcher.start()
    start = time.perf_counter()
    try:
        yield found
    finally:
        found.seconds = time.perf_counter() - start
        done.set()
        watcher.join()
        sample()


def measure(call: Callable[[], object], repeats: int = 1) -> Measurement:
    """The median time and the highest memory of some calls."""
    runs = []
    for _ in range(repeats):
        with measuring() as run:
            call()
        runs.append(run)
    return Measurement(median(run.seconds for run in runs), max(run.peak_mb for run in runs))


def measure_command(*arguments: object) -> Measurement:
    """Run a framebridge command in a new process, as a user does. It must succeed."""
    command = [sys.executable, "-m", "framebridge", *map(str, arguments)]
    with (
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process,
        measuring(process.pid) as found,
    ):
        _, messages = process.communicate()
    if process.returncode:
        raise RuntimeError(f"{command[2:]} failed:\n{messages.decode()}")
    return found


@contextmanager
def scratch_workspace(settings: Settings | None = None) -> Iterator[Workspace]:
    """An empty workspace with a server of its own, both gone afterwards."""
    with tempfile.TemporaryDirectory() as home:
        own = replace(settings or Settings.from_environment(), home=Path(home), outside_server=None)
        with Workspace(own) as workspace:
            try:
                yield workspace
            finally:
                workspace.server.stop()


def machine() -> str:
    """The line that goes with any figure. A load above 1 means that other work disturbed it."""
    return (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB, Python {platform.python_version()}, "
        f"load {psutil.getloadavg()[0]:.1f}"
    )
