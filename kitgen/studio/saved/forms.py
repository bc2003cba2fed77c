"""Forms that are kept between visits, and that save only what the user changed in them.

A page sends back what it was showing, in the field "shown". Whatever still equals that was not changed, so
an old page or a second tab cannot undo newer work.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlencode

from flask import request
from werkzeug.datastructures import MultiDict

from kitgen.game.errors import InputError, suggest
from kitgen.stats.files.sheets import Upload
from kitgen.store.atomic import write_atomically, writing_to
from kitgen.store.lock import locked
from kitgen.studio.saved.files import digest, is_within, load, save
from kitgen.studio.words import in_page_words

SHOWN = "shown"
Number = TypeVar("Number", int, float)


@dataclass(frozen=True)
class Field:
    usual: str | list[str] = ""  # a list, for a set of tick boxes
    known: Collection[str] | None = None  # for a choice; the API would take a path for some of them

    def unknown(self, values: Iterable[str]) -> list[str]:
        if self.known is None:
            return []
        return [value for value in values if value not in self.known and value != self.usual]

    def value(self, values: Sequence[str]) -> str | list[str]:
        """A saved choice that is no longer offered gives way to the usual one."""
        offered = [value for value in values if not self.unknown([value])]
        if values and not offered:
            return self.usual
        return offered if isinstance(self.usual, list) else next(iter(offered), self.usual)


@dataclass(frozen=True)
class Answers:
    values: dict[str, list[str]] = field(default_factory=dict)
    files: dict[str, dict[str, str]] = field(default_factory=dict)  # field -> content's digest -> file's name


def shown(values: Mapping[str, object]) -> str:
    """What a page puts in its "shown" field."""
    return urlencode(values, doseq=True)


def changed(name: str) -> bool:
    """Whether the user changed this field of the form that was sent."""
    return name in request.form and _differs(name)


def as_shown() -> "MultiDict[str, str]":
    """The form that was sent, as it was before the user changed it."""
    return MultiDict(parse_qsl(request.form.get(SHOWN, ""), keep_blank_values=True))


def _differs(name: str) -> bool:
    return SHOWN not in request.form or sorted(_typed(request.form, name)) != sorted(_typed(as_shown(), name))


def _typed(sent: "MultiDict[str, str]", name: str) -> list[str]:
    return [value.replace("\r\n", "\n") for value in sent.getlist(name)]


def number_in(name: str, kind: Callable[[str], Number], words: str) -> Number:
    try:
        return kind(request.form[name])
    except ValueError:
        raise InputError(f"{words} needs a {'whole ' * (kind is int)}number.") from None


def uploads(name: str) -> list[Upload]:
    """An upload's name is only a label, for messages and for a team that the file does not name."""
    return [
        Upload(PureWindowsPath(file.filename).name, file.read())
        for file in request.files.getlist(name)
        if file.filename
    ]


@dataclass(frozen=True)
class SavedForm:
    folder: Path
    fields: Mapping[str, Field] = field(default_factory=dict)
    one_file: Sequence[str] = ()  # the fields in which a new file replaces the last
    many_files: Sequence[str] = ()

    def saved(self) -> dict[str, Any]:
        values = self._answers().values
        return {
            name: each.value(values[name]) if name in values else each.usual
            for name, each in self.fields.items()
        }

    def showing(self) -> dict[str, Any]:
        """What the request's form or address says, and what was saved for anything that it leaves out."""
        return self.saved() | {name: self.fields[name].value(values) for name, values in self._sent().items()}

    def save(self) -> None:
        """Keep what the request changed, added or removed."""
        changes = {name: values for name, values in self._sent().items() if _differs(name)}
        with locked(self.folder):
            answers = self._answers()
            answers.values.update(changes)
            for name in (*self.one_file, *self.many_files):
                self._attach(answers, name, uploads(name))
                answers.files[name].pop(request.form.get(f"remove:{name}", ""), None)
            self._write(answers)

    def take(self) -> dict[str, Any]:
        """Save, and give what the form shows, to act on."""
        before = self.file_names()
        self.save()
        for name in (*self.one_file, *self.many_files):
            replaced = name in self.one_file and request.files.get(name)
            listed = request.form.getlist(f"kept:{name}")
            if SHOWN in request.form and not replaced and listed != list(before.get(name, ())):
                raise InputError(
                    "This form's files were changed on another page. Look at them, and try again."
                )
        return self.showing()

    def set(self, values: Mapping[str, list[str]]) -> None:
        """Save values that are not a request's own fields."""
        with locked(self.folder):
            answers = self._answers()
            answers.values.update(values)
            self._write(answers)

    def file_names(self) -> dict[str, dict[str, str]]:
        return self._answers().files

    def files(self, name: str) -> list[Upload]:
        with locked(self.folder):
            named = {self.folder / key: label for key, label in self.file_names().get(name, {}).items()}
            return [
                Upload(label, path.read_bytes())
                for path, label in named.items()
                if is_within(path, self.folder)
            ]

    def file(self, name: str) -> Upload | None:
        return next(iter(self.files(name)), None)

    def _sent(self) -> dict[str, list[str]]:
        sent = {}
        for name, each in self.fields.items():
            unticked = SHOWN in request.values and isinstance(each.usual, list)
            if name in request.values or unticked:
                sent[name] = _typed(request.values, name)
                if unknown := each.unknown(sent[name]):
                    raise InputError(
                        f'"{unknown[0]}" is not a choice. {suggest(unknown[0], each.known or ())}'
                    )
        return sent

    def _answers(self) -> Answers:
        return load(Answers, self.folder / "form.json") or Answers()

    def _attach(self, answers: Answers, name: str, added: Sequence[Upload]) -> None:
        named = answers.files.setdefault(name, {})
        for upload in added:
            if name in self.one_file:
                named.clear()
            named[key := digest(upload.content)] = upload.name
            write_atomically(self.folder / key, upload.content)

    def _write(self, answers: Answers) -> None:
        save(self.folder / "form.json", answers)
        wanted = {"form.json", *(key for named in answers.files.values() for key in named)}
        with writing_to(self.folder):
            for path in self.folder.glob("[!.]*"):
                if path.name not in wanted:
                    path.unlink()


@contextmanager
def as_file(upload: Upload, name: str = "upload") -> Iterator[Path]:
    """For calls that take only a path. Their messages then name the upload, and not where it lay."""
    with TemporaryDirectory() as temporary:
        path = Path(temporary, name)
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(upload.content)
        try:
            yield path
        except InputError as error:
            told = (in_page_words(each).replace(str(path), upload.name) for each in error.problems)
            raise InputError(*told) from error
