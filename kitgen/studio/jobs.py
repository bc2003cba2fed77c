"""Long work, done one piece at a time in the background while a page shows its progress."""

import logging
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from flask import abort

from kitgen.game.errors import InputError
from kitgen.game.progress import Progress

UNEXPECTED = "Something went wrong inside kitgen. The window where it was started has the details."
MOST_FINISHED = 30  # jobs that stay listed; what they made stays with its kit
_TURN = threading.Lock()


class Canceled(Exception):
    """Raised where the work next reports its progress."""


@dataclass
class Job:
    """One piece of long work, and how far it has come."""

    title: str
    back: str  # the page to return to if it fails
    task: str = "Waiting for other work to finish"
    done: int = 0
    total: int = 0
    finished: list[str] = field(default_factory=list)  # the tasks before this one
    goal: str = ""  # the page to go on to, once it has succeeded
    problems: tuple[str, ...] = ()
    kit: str = ""  # the name of the folder that it works in
    about: str = ""  # what tells it from others of its title
    state: Literal["waiting", "running", "done", "failed", "canceled"] = "waiting"
    stopping: bool = False

    @property
    def busy(self) -> bool:
        return self.state in ("waiting", "running")

    def start(self, work: Callable[[Progress], str]) -> None:
        """Do the work when its turn comes. It returns the job's goal."""
        threading.Thread(target=self._run, args=[work], daemon=True).start()

    def cancel(self) -> None:
        """Stop the work where it next reports its progress."""
        self.stopping = True
        if self.state == "waiting":
            self.state = "canceled"

    def _run(self, work: Callable[[Progress], str]) -> None:
        with _TURN:
            try:
                self.task = "Getting ready"
                self._report(self.task, 0, 0)
                self.state = "running"
                self.goal, self.state = work(self._report), "done"
            except Canceled:
                self.state = "canceled"
            except InputError as error:
                self.problems, self.state = error.problems, "failed"
            except Exception:
                logging.getLogger(__name__).exception("%s failed", self.title)
                self.problems, self.state = (UNEXPECTED,), "failed"

    def _report(self, task: str, done: int, total: int) -> None:
        if self.stopping:
            raise Canceled
        if task != self.task and self.task not in self.finished:
            self.finished.append(self.task)
        self.task, self.done, self.total = task, done, total


class Jobs:
    """The jobs since the studio was started."""

    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}

    def add(self, job: Job) -> str:
        """List a job, and return its key."""
        finished = [key for key, each in self.all().items() if not each.busy]
        for old in finished[MOST_FINISHED:]:
            self._jobs.pop(old, None)
        self._jobs[key := secrets.token_hex(8)] = job
        return key

    def all(self) -> dict[str, Job]:
        """List the jobs by their keys, newest first."""
        return dict(reversed(self._jobs.copy().items()))

    def busy(self) -> list[Job]:
        """List the jobs that are not finished."""
        return [job for job in self.all().values() if job.busy]

    def stop(self) -> None:
        """Cancel all work, and wait until it has cleared its files away."""
        for job in self.busy():
            job.cancel()
        with _TURN:
            return

    def __getitem__(self, key: str) -> Job:
        return self._jobs.get(key) or abort(404)
