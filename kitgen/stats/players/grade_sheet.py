"""Sheets of grades, read and written in the same form."""

from collections.abc import Iterable

from kitgen.game.errors import InputError
from kitgen.game.line import GRADES, HIGHEST_GRADE, LOWEST_GRADE, Entry, Grades
from kitgen.stats.files.delimited import spreadsheet_csv
from kitgen.stats.files.sheets import Row
from kitgen.stats.log import Log, quoted
from kitgen.stats.tables.cells import BadCell, is_blank, signed_number
from kitgen.stats.tables.headers import Table


def grades_csv(rows: Iterable[tuple[Entry, Grades]]) -> bytes:
    lines = [("name", "team", "position", "number", *GRADES)]
    for who, grades in rows:
        marks = ("" if grade is None else f"{round(grade, 2):g}" for grade in vars(grades).values())
        lines.append((who.name, who.team, who.position, who.number, *marks))
    return spreadsheet_csv(lines)


def grades_in(table: Table, row: Row) -> Grades:
    grades, faults = {}, []
    for name, column in table.columns.items():
        cell = row.cells[column.place] if name in GRADES and column.place < len(row.cells) else ""
        if not is_blank(cell):
            try:
                grades[name] = signed_number(cell.removesuffix("/10"))
            except BadCell:
                grades[name] = 0
            if not LOWEST_GRADE <= grades[name] <= HIGHEST_GRADE:
                faults.append(
                    f"{table.at(row.number, name)}: {quoted(cell)} is not a grade. Make it {LOWEST_GRADE} to "
                    f"{HIGHEST_GRADE}, or leave it blank."
                )
    if faults:
        raise InputError(*faults)
    return Grades(**grades)


def read_grades(table: Table, log: Log) -> list[Grades]:
    grades = []
    for row in table.rows:
        try:
            grades.append(grades_in(table, row))
        except InputError as error:
            grades.append(Grades())
            for problem in error.problems:
                log.problem(problem, "grade")
    return grades
