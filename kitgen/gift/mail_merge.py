"""The sheet from which a mail tool sends each subscriber their own files."""

from collections.abc import Mapping, Sequence

from kitgen.gift.print_run import web_file
from kitgen.stats.files.delimited import spreadsheet_csv
from kitgen.stats.subscribers import Subscriber

MAIL_MERGE = "mail-merge.csv"


def mail_merge_csv(
    columns: Sequence[str], people: Mapping[str, Subscriber], web: bool
) -> tuple[bytes, list[str]]:
    """The list's own columns, then `email` if it has none, `file` and `web_file`. `people` are by their file.

    An address that a spreadsheet would run cannot be defused without changing it, so it is left to a note.
    """
    added = ["email"] * ("email" not in columns) + ["file"] + ["web_file"] * web
    header = [
        f"original {name}" if name.casefold() in ("file", "web_file") else name for name in columns
    ] + added
    rows, notes = [], []
    for file, person in people.items():
        if person.email.startswith(("=", "+", "-")):
            notes.append(
                f"Row {person.row}: a spreadsheet would run {person.email} as a formula, so it is not in "
                f"{MAIL_MERGE}. Send {file} to that address yourself."
            )
            continue
        ours = {"email": person.email, "file": file, "web_file": web_file(file)}
        cells = [*person.cells, *added]
        rows.append([ours.get(name, cell) for name, cell in zip(header, cells, strict=True)])
    # A tool that guesses the dialect would otherwise take the apostrophe before a formula for a quote.
    return spreadsheet_csv([header, *rows], quote_all=True), notes
