"""Small made-up files, and short ways to read them."""

import csv
import io
import textwrap
import zipfile
from functools import cache

import openpyxl
import pytest

from kitgen.game.errors import InputError
from kitgen.stats.inputs import ReadOptions, Upload
from kitgen.stats.players.reader import read_players

CLEAN = """\
Player,Team,No,Pos,G,MP,FG,FGA,3P,3PA,FT,FTA,ORB,DRB,AST,STL,BLK,TOV,PF,PTS
Zoë Müller,Owls,0,PG,40,1280,400,900,100,290,160,200,20,100,210,50,4,110,80,1060
Ana Peña,Owls,00,C,38,950,190,342,0,0,57,95,95,190,38,19,57,57,114,437
Bea Lund,Owls,12,SF,20,210,22,60,4,18,6,10,8,24,10,6,2,14,22,54
Dee Okoro,Hawks,5,SG,40,1100,240,560,60,180,80,100,30,110,90,40,10,70,90,620
"""
ROWS = list(csv.reader(io.StringIO(CLEAN)))


def upload(content, name="owls.csv"):
    return Upload(
        name, textwrap.dedent(content).lstrip("\n").encode() if isinstance(content, str) else content
    )


def read(content, name="owls.csv", **options):
    return read_players([upload(content, name)], ReadOptions(**options))


@cache
def clean_entries():
    return read(CLEAN).entries


def lines(content, **options):
    return {entry.name: entry.source for entry in read(content, **options).entries}


def refusal(content, reader=None, **options):
    with pytest.raises(InputError) as caught:
        if reader is None:
            read(content, **options)
        elif options:
            reader(upload(content), ReadOptions(**options))
        else:
            reader(upload(content))
    return str(caught.value)


def said(notes, *parts):
    """Whether one note holds all the parts."""
    return any(all(part in note for part in parts) for note in notes)


def delimited(rows, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def ods(rows, more=""):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="One">{body}{more}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )
