"""A browser tab without the browser: it sends each form just as the page drew it, with what was typed."""

import io
import time
import zipfile
from copy import copy
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree.ElementTree import TreeBuilder

import pytest
from PIL import Image
from pypdf import PdfReader

from kitgen.studio.app import create_app
from kitgen.studio.folders import KitFolders
from kitgen.studio.pages import Studio

PATIENCE = 300  # seconds: a first run compiles the engine
EMPTY = {"input", "img", "meta", "link", "br"}


class Parser(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tree = TreeBuilder()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tree.start(tag, {name: value or "" for name, value in attributes})
        if tag in EMPTY:
            self.tree.end(tag)

    def handle_endtag(self, tag):
        self.tree.end(tag)

    def handle_data(self, data):
        self.tree.data(data)


def text_of(element):
    return " ".join(" ".join(element.itertext()).split())


def values_of(form):
    values = {}
    for field in form.iterfind(".//*[@name]"):
        if field.tag == "select":
            options = field.findall(".//option")
            value = next((each for each in options if "selected" in each.attrib), options[0]).get("value")
        elif field.tag == "textarea":
            value = (field.text or "").removeprefix("\n")
        elif field.get("type") in ("radio", "checkbox"):
            value = field.get("value") if "checked" in field.attrib else None
        else:
            value = None if field.tag == "button" or field.get("type") == "file" else field.get("value", "")
        if value is not None:
            values.setdefault(field.get("name"), []).append(value)
    return values


def upload(name, content):
    return io.BytesIO(content.encode() if isinstance(content, str) else content), name


def picture(name="crest.png"):
    Image.new("RGB", (40, 40), "teal").save(file := io.BytesIO(), "PNG")
    return upload(name, file.getvalue())


def words(pdf):
    pages = PdfReader(io.BytesIO(pdf) if isinstance(pdf, bytes) else pdf).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def paper(pdf):
    return {595: "A4", 612: "Letter"}[round(PdfReader(io.BytesIO(pdf)).pages[0].mediabox.width)]


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {Path(name).name: archive.read(name) for name in archive.namelist()}


@cache
def _compiled_app():
    with TemporaryDirectory() as kits:
        return create_app(Path(kits))


def started(kits):
    """A studio that has just started on this folder. All share their routes and compiled templates."""
    app = copy(_compiled_app())
    app.extensions = {"studio": Studio(KitFolders(kits))}
    return app


def client_with_key(kits):
    """A client that has opened the address which `kitgen studio` prints."""
    app = started(kits)
    client = app.test_client()
    assert client.get("/", query_string={"key": app.extensions["studio"].folders.key}).status_code == 200
    return client


class Tab:
    def __init__(self, kits, client=None):
        self.kits, self.client = kits, client or client_with_key(kits)

    def another(self):
        """A second tab on the same page, which is also what Back shows later."""
        return Tab(self.kits, self.client).open(self.address)

    def restarted(self):
        return Tab(self.kits).open(self.address)

    def open(self, address):
        return self._show(self.client.get(address, follow_redirects=True))

    def follow(self, words):
        return self.open(self.link(words))

    def link(self, words):
        links = [each.get("href") for each in self.page.iter("a") if words in text_of(each)]
        assert links, f"no link says {words!r} in: {self.text}"
        return links[0]

    def download(self, words):
        with self.client.get(self.link(words)) as answer:
            assert answer.status_code == 200, answer.text
            return answer.data

    def value(self, name):
        return values_of(self.page).get(name, [])

    def enter(self, **typed):
        """Change fields of a form that the page's script then sends."""
        form = next(
            each for each in self.page.iter("form") if each.find(f".//*[@name='{min(typed)}']") is not None
        )
        return self._send(form, form.get("data-save") or form.get("action"), typed)

    def press(self, words, wait=True, **typed):
        for form in self.page.iter("form"):
            for button in form.iter("button"):
                if words in (text_of(button), button.get("aria-label")) and button.get("type") != "button":
                    own = {button.get("name"): button.get("value", "")} if button.get("name") else {}
                    self._send(form, button.get("formaction") or form.get("action"), typed | own)
                    return self.wait() if wait else self
        pytest.fail(f"no button says {words!r} in: {self.text}")

    def wait(self):
        """For the page that a job ends on."""
        while self.page.find(".//main//*[@data-waiting]") is not None:
            deadline = time.monotonic() + PATIENCE
            while self.client.application.extensions["studio"].busy_jobs():
                assert time.monotonic() < deadline, "the job never ended"
                time.sleep(0.02)
            self.open(self.address)
        return self

    def _send(self, form, action, typed):
        names = {field.get("name") for field in form.iter()}
        assert names >= typed.keys(), f"the form has no {typed.keys() - names}"
        address, values = action or self.address.partition("?")[0], values_of(form) | typed
        if form.get("method") == "post":
            return self._show(self.client.post(address, data=values, follow_redirects=True))
        return self._show(self.client.get(address, query_string=values))

    def _show(self, answer):
        assert answer.status_code < 500
        self.status, self.html, self.address = answer.status_code, answer.text, answer.request.full_path
        self.page = Parser(answer.text).tree.close()
        self.text = text_of(self.page.find("body"))
        assert "kit.json" not in self.text
        assert " --" not in self.text
        return self
