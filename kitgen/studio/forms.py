"""Forms that are kept between visits, and that save only what the user changed in them.

A page sends back what it was showing, in the field "shown". Whatever still equals that was not changed, so
an old page or a second tab cannot undo newer work.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from os.path import commonprefix
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlencode

from flask import request
from werkzeug.datastructures import MultiDict

from kitgen.api.artwork import is_within
from kitgen.game.errors import InputError
from kitgen.render.order import DEFAULT_THEME
from kitgen.stats.inputs import Upload
from kitgen.store.atomic import locked, write_atomically, writing_to
from kitgen.studio.folders import digest, load, save
from kitgen.studio.words import PAPERS, THEMES, in_page_words

SHOWN = "shown"
SHOW_OR_SAVE = ("GET", "POST")  # the methods of a page whose form is saved as the user types
Chosen = Mapping[str, Any]  # what a form shows, by its fields' names
Number = TypeVar("Number", int, float)
Sent = MultiDict[str, str]


@dataclass(frozen=True)
class Field:
    """A field of a saved form."""

    usual: str | list[str] = ""  # a list, for a set of tick boxes
    known: Collection[str] | None = None  # for a choice; the API would take a path for some of them
    prose: bool = False  # words that one page must not wipe when another page has added to them

    def offers(self, value: str) -> bool:
        return self.known is None or value in self.known or value == self.usual

    def value(self, values: Sequence[str]) -> str | list[str]:
        """Return what the field shows for these values. One that is no longer offered gives way."""
        offered = [value for value in values if self.offers(value)]
        if values and not offered:
            return self.usual
        return offered if isinstance(self.usual, list) else next(iter(offered), self.usual)


def look_fields(paper: str) -> dict[str, Field]:
    """Return the fields of every form that ends on paper."""
    return {"theme": Field(DEFAULT_THEME, THEMES), "paper": Field(paper, PAPERS)}


@dataclass(frozen=True)
class Answers:
    """A form as it is stored."""

    values: dict[str, list[str]] = field(default_factory=dict)
    files: dict[str, dict[str, str]] = field(default_factory=dict)  # field -> content's digest -> file's name


def shown(values: Mapping[str, object]) -> str:
    """Return what a page puts in its "shown" field."""
    return urlencode(values, doseq=True)


def as_shown() -> Sent:
    """Return the form that was sent, as it was before the user changed it."""
    return MultiDict(parse_qsl(request.form.get(SHOWN, ""), keep_blank_values=True))


def changed(name: str) -> bool:
    """Whether the user changed this field of the form that was sent."""
    return name in request.form and _differs(name)


def _differs(name: str) -> bool:
    return SHOWN not in request.form or sorted(_typed(request.form, name)) != sorted(_typed(as_shown(), name))


def _typed(sent: Sent, name: str) -> list[str]:
    return [value.replace("\r\n", "\n") for value in sent.getlist(name)]


def merged(before: str, saved: str, typed: str) -> str:
    """Return what to save when two pages changed the same text. Nothing that either one added is lost.

    >>> merged("Hello.", "Hello. Enjoy the game.", "Hello.!")
    'Hello. Enjoy the game.!'
    >>> merged("Hello.", "Hello. En", "Hello. Enjoy")
    'Hello. Enjoy'
    """
    return typed if _added(before, saved) in _added(before, typed) else saved + _added(before, typed)


def _added(before: str, after: str) -> str:
    start = len(commonprefix([before, after]))  # noqa: RUF071
    end = len(commonprefix([before[start:][::-1], after[start:][::-1]]))  # noqa: RUF071
    return after[start : len(after) - end]


def number_in(name: str, kind: Callable[[str], Number], words: str) -> Number:
    """Read a field as a number. A message calls the field `words`."""
    try:
        return kind(request.form[name])
    except ValueError:
        raise InputError(f"{words} needs a {'whole number' if kind is int else 'number'}.") from None


def ticked_teams(chosen: Mapping[str, Sequence[str]]) -> Sequence[str]:
    """Return the teams that are ticked in a form, which must have one."""
    if not chosen["teams"]:
        raise InputError("No team is ticked. Tick at least one.")
    return chosen["teams"]


def uploads(name: str) -> list[Upload]:
    """Return the files that came in a field. Their names are only labels, and never paths."""
    files = request.files.getlist(name)
    return [Upload(PureWindowsPath(file.filename).name, file.read()) for file in files if file.filename]


@dataclass(frozen=True)
class SavedForm:
    """A form whose values and files are kept in a folder of its own."""

    folder: Path
    fields: Mapping[str, Field] = field(default_factory=dict)
    one_file: Sequence[str] = ()  # the fields in which a new file replaces the last
    many_files: Sequence[str] = ()  # and those in which it replaces only one of the same name

    def saved(self) -> dict[str, Any]:
        """Return each field's saved value, or else its usual one."""
        values = self._answers().values
        return {
            name: each.value(values[name]) if name in values else each.usual
            for name, each in self.fields.items()
        }

    def showing(self, sent: Sent | None = None) -> dict[str, Any]:
        """Return what the address says, or `sent`, and what was saved for anything that it leaves out."""
        given = self._read(request.args if sent is None else sent)
        return self.saved() | {name: self.fields[name].value(values) for name, values in given.items()}

    def save(self) -> "SavedForm":
        """Keep what the request changed, added or removed, if it is one that sends a form."""
        if request.method != "POST":
            return self
        changes = {name: values for name, values in self._read(request.form).items() if _differs(name)}
        with locked(self.folder):
            answers = self._answers()
            for name, values in changes.items():
                if self.fields[name].prose and name in as_shown() and answers.values.get(name):
                    changes[name] = [merged(_typed(as_shown(), name)[0], answers.values[name][0], values[0])]
            answers.values.update(changes)
            for name in (*self.one_file, *self.many_files):
                answers.files[name] = self._attached(name, answers.files.get(name, {}))
            self._write(answers)
        return self

    def take(self) -> dict[str, Any]:
        """Save, and return what the form shows, to act on."""
        before = self.file_names()
        self.save()
        for name in (*self.one_file, *self.many_files):
            replaced = name in self.one_file and request.files.get(name)
            listed = request.form.getlist(f"kept:{name}")
            if SHOWN in request.form and not replaced and listed != list(before.get(name, ())):
                raise InputError(
                    "This form's files were changed on another page. Look at them, and try again."
                )
        return self.showing(request.form)

    def set(self, values: Mapping[str, list[str]]) -> None:
        """Save values that are not a request's own fields. An empty list restores the usual value."""
        with locked(self.folder):
            answers = self._answers()
            answers.values.update(values)
            self._write(answers)

    def file_names(self) -> dict[str, dict[str, str]]:
        """Return the names of each field's files, by their keys."""
        return self._answers().files

    def files(self, name: str) -> list[Upload]:
        """Return a field's files."""
        with locked(self.folder):
            named = {self.folder / key: label for key, label in self.file_names().get(name, {}).items()}
            return [_kept_file(path, label) for path, label in named.items() if is_within(path, self.folder)]

    def file(self, name: str) -> Upload | None:
        """Return a field's one file."""
        return next(iter(self.files(name)), None)

    def _read(self, sent: Sent) -> dict[str, list[str]]:
        given = {}
        for name, each in self.fields.items():
            unticked = SHOWN in sent and isinstance(each.usual, list)
            if name in sent or unticked:
                given[name] = _typed(sent, name)
            if not all(map(each.offers, sent.getlist(name))):
                raise InputError(
                    "One of those choices is no longer offered. Reload the page, and look again."
                )
        return given

    def _answers(self) -> Answers:
        return load(Answers, self.folder / "form.json") or Answers()

    def _attached(self, name: str, earlier: Mapping[str, str]) -> dict[str, str]:
        """A field's files once the request's have been stored."""
        added = {}
        for upload in uploads(name):
            added[key := digest(upload.content)] = upload.name
            write_atomically(self.folder / key, upload.content, private=True)
        if added and name in self.one_file:
            return added
        removed = request.form.get(f"remove:{name}")
        return {
            key: file for key, file in earlier.items() if key != removed and file not in added.values()
        } | added

    def _write(self, answers: Answers) -> None:
        save(self.folder / "form.json", answers)
        wanted = {"form.json", *(key for named in answers.files.values() for key in named)}
        with writing_to(self.folder):
            for path in self.folder.glob("[!.]*"):
                if path.name not in wanted:
                    path.unlink()


@lru_cache(maxsize=4)
def _kept_file(path: Path, label: str) -> Upload:
    """Read once, since it may be very large. It is named for its content, so it never changes."""
    return Upload(label, path.read_bytes())


@contextmanager
def as_file(upload: Upload, name: str = "upload") -> Iterator[Path]:
    """Lay an upload on disk for a call that takes only a path. Its messages then name the upload."""
    with TemporaryDirectory() as temporary:
        path = Path(temporary, name)
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(upload.content)
        try:
            yield path
        except InputError as error:
            told = (in_page_words(each).replace(str(path), upload.name) for each in error.problems)
            raise InputError(*told) from error
