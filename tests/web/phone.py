"""A reader's phone. The tests turn its clock, so that a pause costs no time and an offer waits for them."""

import time
from typing import NamedTuple

from tests.render.basic.table import typed
from tests.web.browsers import PATIENCE

# This goes into the page ahead of its ban on other scripts. Only an offer's pause is over three seconds.
HELD_CLOCK = """<script>
  const clock = { now: 0, next: null, errors: [] };
  Date = class extends Date { constructor() { super("TODAY"); } };
  performance.now = () => clock.now;
  const [reallySet, reallyClear, HELD] = [setTimeout, clearTimeout, -1];
  setTimeout = (call, wait, ...values) => {
    if (call.name !== "change") return reallySet(call, wait, ...values); // WebKit's driver has timers too
    clock.next = { wait, run: () => call(...values) };
    return HELD;
  };
  clearTimeout = (timer) => (timer === HELD ? (clock.next = null) : reallyClear(timer));
  clock.settle = () => { while (clock.next?.wait <= 3000) clock.next.run(); };
  addEventListener("error", (event) => clock.errors.push(event.message));
  addEventListener("securitypolicyviolation", (event) => clock.errors.push(event.blockedURI));
</script>"""
IN_VIEW = """(selector) => {
  const found = document.querySelector(selector), { x, y, width, height } = found.getBoundingClientRect();
  return found.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""
AIM = f"""(selector) => {{
  clock.now += 10_000;
  const found = document.querySelector(selector), inView = {IN_VIEW};
  if (!inView(selector)) found.scrollIntoView({{ block: "end" }});
  if (!inView(selector)) throw Error(`${{selector}} is covered`);
  const {{ x, y, width, height }} = found.getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}}"""
FOCUS = """(selector) => {
  const found = document.querySelector(selector);
  found.focus();
  return found === document.activeElement && found.tabIndex >= 0;
}"""
CLICK = """(selectors) => selectors.forEach((selector) => {
  if (selector) document.querySelector(selector).click();
  else clock.next.run();
  clock.settle();
})"""
# Spends every circle, and gives each turn to the first player who may take it.
PLAY_ON = """(clicks) => {
  while (clicks-- && !document.querySelector("#ending button")) {
    document.querySelector("#answers .main, .player:enabled").click();
    clock.settle();
  }
}"""
TOO_WIDE = """() => [...document.querySelectorAll("html, dialog, .suit, fieldset, #tools, details > *")]
  .filter((each) => each.scrollWidth > each.clientWidth + 1 && each.clientWidth)
  .map((each) => each.id || each.className || each.tagName)"""


def action(name, value=None):
    """Give the selector of a button."""
    return f'[data-action="{name}"]' + ("" if value is None else f'[data-value="{value}"]')


class Way(NamedTuple):
    """How a reader comes to the page: from a server's subfolder or a file, with a finger or a keyboard."""

    width: int = 320
    served: bool = True
    keyboard: bool = False

    def __str__(self):
        return (
            f"{self.width} px, {'served' if self.served else 'file'}, {'keys' if self.keyboard else 'touch'}"
        )


class Phone:
    def __init__(self, browser, folder, site, way):
        self.browser, self.folder, self.site, self.way = browser, folder, site, way
        self.run, self.address, self.date = browser.run, "", "2030-03-14T12:00"

    def open(self, html, decks=None):
        file, (width, served, _) = self.folder / "index.html", self.way
        clock = HELD_CLOCK.replace("TODAY", self.date)
        file.write_text(html.replace("<meta http-equiv", clock + "<meta http-equiv", 1), encoding="utf-8")
        self.address = self.site if served else file.as_uri()
        if decks:
            stacks = (
                f"{name}={typed(cards)}" for name, cards in zip(("deck", "away-deck"), decks, strict=False)
            )
            self.address += "#" + "&".join(stacks).replace(" ", ",")
        self.browser.resize(width, 568 if width == 320 else 844)
        self.reload()
        assert self.run("() => innerWidth") == width

    def reload(self):
        self.browser.visit(self.address)
        self.run("() => clock.settle()")

    def tap(self, selector, times=1):
        """Touch the screen where a button is, once or in quick succession. Or press Enter, or hold it."""
        if self.way.keyboard:
            assert self.run(FOCUS, selector), f"a keyboard cannot reach {selector}"
            self.browser.hold_enter(times)
            self.run("() => clock.settle()")
            return
        x, y = self.run(AIM, selector)
        for _ in range(times):
            self.browser.touch(x, y)
            self.run("() => clock.settle()")

    def click(self, *selectors):
        """Press buttons with no finger, which is quicker. None waits for an offer to run out."""
        self.run(CLICK, selectors)

    def choose(self, **choices):
        self.click(*(f'[name="{name}"][value="{value}"]' for name, value in choices.items()))

    def play_on(self, clicks=-1):
        self.run(PLAY_ON, clicks)

    def wait_for(self, function, *arguments):
        deadline = time.monotonic() + PATIENCE
        while not self.run(function, *arguments):
            assert time.monotonic() < deadline
            time.sleep(0.05)

    def texts(self, selector):
        found = self.run(
            "(all) => [...document.querySelectorAll(all)].map((each) => each.textContent)", selector
        )
        return [text.replace("\ufe0e", "") for text in found]

    def text(self, selector):
        return self.texts(selector)[0]

    def in_view(self, selector):
        return self.run(IN_VIEW, selector)

    def too_wide(self):
        return self.run(TOO_WIDE)

    @property
    def log(self):
        return self.texts("#log li")[::-1]

    @property
    def score(self):
        return tuple(map(int, self.texts(".score")))

    @property
    def over(self):
        return bool(self.texts("#ending button"))
