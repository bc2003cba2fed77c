"""Fill a Jinja template with plain data, to make Markdown.

Whatever `{{ }}` prints is text, and never Markdown. A template has no loader and is given no objects,
so it can neither read nor write a file.
"""

import json
import re
import traceback
from collections.abc import Mapping
from pathlib import Path

from jinja2 import TemplateSyntaxError, UndefinedError

from kitgen.game.errors import InputError
from kitgen.render.sandbox import Runaway, compile_template, run
from kitgen.render.sandbox import as_text as as_text


def from_text(markdown: str) -> str:
    """Undo `as_text`, where Markdown itself would not."""
    return re.sub(r"\\(.)", r"\1", markdown)


class Wording:
    """One template file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            source = path.read_text(encoding="utf-8-sig")
        except (OSError, ValueError) as error:
            reason = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
            raise InputError(f"Cannot read {path}: {reason}. Name a text file, saved as UTF-8.") from error
        # A tag that has a line to itself leaves no blank line behind, which would end a list or a table.
        self.source = re.sub(r"^([ \t]*\{[%#](?:(?![%#]\}).)*)([%#]\})\n", r"\1\n\2", source, flags=re.M)
        try:
            self._template = compile_template(self.source)
        except TemplateSyntaxError as error:
            problem = str(error.message).rstrip(".")
            fix = "Mend the template."
            if "end of comment" in problem:
                fix = 'A comment begins with "{#". To print those signs, put a space between them.'
            raise InputError(f"{path}, line {error.lineno}: {problem}. {fix}") from error

    def fill(self, data: Mapping[str, object]) -> str:
        plain = json.loads(json.dumps(data))
        try:
            return run(self._template, plain)
        except Exception as error:  # a template is a program, and may fail in any way
            frames = traceback.extract_tb(error.__traceback__)
            line = next(
                (f", line {each.lineno}" for each in frames[::-1] if each.filename == "<template>"), ""
            )
            fix = (
                f"It may use {', '.join(data)}."
                if isinstance(error, UndefinedError)
                else "Mend the template."
            )
            problem = "a template cannot include other files" if "no loader" in str(error) else error
            kind = Runaway if isinstance(error, Runaway | RecursionError | OverflowError) else InputError
            raise kind(f"{self.path}{line}: {str(problem).rstrip('.')}. {fix}") from error
