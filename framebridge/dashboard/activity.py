"""The one long job that the dashboard runs at a time, and how far it has come."""

import gc
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from framebridge.errors import FramebridgeError
from framebridge.jobs.workspace import Workspace
from framebridge.progress import Progress
from framebridge.settings import Settings

Job = Callable[[Workspace], str]
"""Does the work, and returns a sentence about the result."""


class Report(NamedTuple):
    tone: str = ""  # running, done or failed
    text: str = ""
    share: float | None = None
    number: int = 0  # of the job, so that the same outcome twice is shown twice


class Activity(Progress):
    def __init__(self, settings: Settings) -> None:
        self.report = Report()
        self._settings = settings
        self._title = ""
        self._said: list[str] = []
        self._busy = threading.Lock()

    def start(self, title: str, job: Job) -> None:
        """Run a job in the background, unless one is running."""
        if not self._busy.acquire(blocking=False):
            raise FramebridgeError(f"{self._title} is still running. Try again when it is done.")
        self._title, self._said = title, []
        self.report = Report("running", f"{title}…", None, self.report.number + 1)
        threading.Thread(target=self._run, args=(job,), name=title, daemon=True).start()

    def say(self, message: str) -> None:
        self._said.append(message)
        self._show("running", f"{self._title}: {message}")

    @contextmanager
    def task(self, description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
        done = 0

        def advance(amount: int) -> None:
            nonlocal done
            done += amount
            self._show("running", f"{self._title}: {description}…", done / total if total else None)

        advance(0)
        yield advance

    def _run(self, job: Job) -> None:
        try:
            with Workspace(self._settings, self) as workspace:
                result = job(workspace)
            self._show("done", " ".join([result, *self._said[-3:]]))
        except FramebridgeError as error:
            self._show("failed", f"{self._title} failed. {error}")
        except Exception:
            logging.getLogger(__name__).exception("%s failed", self._title)
            self._show("failed", f"{self._title} failed. The dashboard's terminal has the cause.")
        finally:
            gc.collect()  # An alignment's matrices are in reference cycles.
            self._busy.release()

    def _show(self, tone: str, text: str, share: float | None = None) -> None:
        self.report = Report(tone, text, share, self.report.number)
