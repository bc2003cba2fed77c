"""Long work, done one piece at a time in the background while a page shows its progress."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from kitgen.game.errors import InputError
from kitgen.game.progress import Progress

UNEXPECTED = "Something went wrong inside kitgen. The window where it was started has the details."


class Canceled(Exception):
    """Raised where the work next reports its progress."""


@dataclass
class Job:
    """One piece of long work, and how far it has come."""

    title: str
    back: str  # the page to return to if it fails
    kit: str = ""  # the name of the folder that it works in
    about: str = ""  # what tells it from others of its title
    task: str = "Waiting for other work to finish"
    done: int = 0
    total: int = 0
    finished: list[str] = field(default_factory=list)  # the tasks before this one
    goal: str = ""  # the page to go on to, once it has succeeded
    problems: tuple[str, ...] = ()
    state: Literal["waiting", "running", "done", "failed", "canceled"] = "waiting"
    stopping: bool = False

    @property
    def busy(self) -> bool:
        return self.state in ("waiting", "running")

    def cancel(self) -> None:
        """Stop the work where it next reports its progress."""
        self.stopping = True
        if self.state == "waiting":
            self.state = "canceled"

    def run(self, work: Callable[[Progress], str]) -> None:
        """Do the work, which returns the job's goal."""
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
