"""Chromium and WebKit, behind the few calls that the tests need. One window serves them all."""

import os
import shutil
import time
import warnings
from contextlib import contextmanager

import pytest

PATIENCE = 180  # seconds, so that a busy machine fails nothing


class Chromium:
    """Through Playwright, with touch. It also hears of every request, dialog and complaint."""

    def __init__(self, context):
        self.troubles, self.requests = [], []
        context.on("page", self._listen)
        self.context, self.page = context, context.new_page()

    def _listen(self, page):
        page.on("pageerror", lambda error: self.troubles.append(error))
        page.on("console", lambda said: self.troubles.append(said.text))
        page.on("request", lambda asked: self.requests.append(asked.url))

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def visit(self, address):
        self.page.reload() if self.page.url == address else self.page.goto(address)

    def run(self, function, *arguments):
        return self.page.evaluate(f"(values) => ({function})(...values)", list(arguments))

    def touch(self, x, y):
        self.page.touchscreen.tap(x, y)

    def press(self, key):
        self.page.keyboard.press(key)

    def hold_enter(self, repeats):
        for _ in range(repeats):
            self.page.keyboard.down("Enter")
        self.page.keyboard.up("Enter")

    def type(self, text):
        self.page.keyboard.type(text)

    @contextmanager
    def other_tab(self):
        first, self.page = self.page, self.context.new_page()
        yield
        self.page.close()
        self.page = first


class WebKit:
    """WebKitGTK, through Selenium, with a mouse."""

    def __init__(self, driver):
        self.troubles, self.requests, self.driver = [], [], driver

    def resize(self, width, height):
        """The window is larger than its page, which hears of a new size a little late."""
        for _ in range(50):
            page, window = self.run("() => [innerWidth, innerHeight]"), self.driver.get_window_size()
            if page == [width, height]:
                return
            self.driver.set_window_size(
                window["width"] + width - page[0], window["height"] + height - page[1]
            )
            time.sleep(0.3)

    def visit(self, address):
        self.driver.refresh() if self.driver.current_url == address else self.driver.get(address)

    def run(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def touch(self, x, y):
        actions = self._actions()
        actions.w3c_actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def press(self, key):
        from selenium.webdriver import Keys

        self.type({"Tab": Keys.TAB, "Enter": Keys.RETURN}[key])

    def hold_enter(self, repeats):
        """Its driver cannot hold a key down, so this is one press."""
        self.press("Enter")

    def type(self, text):
        self._actions().send_keys(text).perform()

    def _actions(self):
        from selenium.webdriver import ActionChains

        return ActionChains(self.driver, duration=0)

    @contextmanager
    def other_tab(self):
        first = self.driver.current_window_handle
        self.driver.switch_to.new_window("window")
        yield
        self.driver.close()
        self.driver.switch_to.window(first)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("there is no `chromium` on PATH to play the page with")
    with sync_playwright() as driver, driver.chromium.launch(executable_path=program) as browser:
        context = browser.new_context(has_touch=True, reduced_motion="reduce")
        context.set_default_timeout(PATIENCE * 1000)
        yield Chromium(context)


@contextmanager
def webkit(settings):
    webdriver = pytest.importorskip("selenium.webdriver")
    if not (shutil.which("WebKitWebDriver") and os.environ.get("DISPLAY")):
        pytest.skip("WebKit needs `WebKitWebDriver` on PATH, and a display")
    (settings / "gtk-3.0").mkdir()  # for a style that lets the window be narrow
    (settings / "gtk-3.0" / "gtk.css").write_text("* { min-width: 0; padding: 0; }")
    environment = os.environ | {"XDG_CONFIG_HOME": str(settings), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # of Selenium's own call
        driver = webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
    with driver:
        yield WebKit(driver)
