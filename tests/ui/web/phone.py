"""Uses the page as a person does."""

import re

from playwright.sync_api import expect

expect.set_options(timeout=20_000)
# The page times taps by this clock. It moves only when told, however busy the machine is.
SKIP_TIME = """
let now = 0;
performance.now = () => now;
window.skipTime = (ms) => { now += ms; };
"""


class Phone:
    def __init__(self, browser, link, name, **options):
        usual = {"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}
        self.context, self.errors, self.sent = browser.new_context(**usual | options), [], []
        self.context.add_init_script(SKIP_TIME)
        self.page = self.new_tab(link)
        if name:
            self.page.get_by_label("Your name").fill(name)

    def new_tab(self, link):
        page = self.context.new_page()
        page.on("pageerror", self.errors.append)
        page.on(
            "console", lambda said: "Content Security" in said.text and self.errors.append(said)
        )
        page.on(
            "websocket", lambda socket: socket.on("framesent", lambda text: self.sent.append(text))
        )
        page.goto(link)
        return page

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first

    def tap(self, *names):
        """Tap each button, after a look at the screen."""
        for name in names:
            self.skip_guard()
            self.button(name).click()
        return self

    def centre_of(self, name):
        box = self.button(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap_blindly(self, point):
        """Tap half a second after the last tap, by the page's clock, whatever is there now."""
        self.page.evaluate("skipTime(500)")
        self.page.mouse.click(*point)

    def skip_guard(self):
        """Put the page's clock forward, past its guard against double taps."""
        self.page.evaluate("skipTime(2000)")

    def move(self, name, then):
        return self.tap(name).sees(then)

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True)
        return self


def two_at_a_table(phone, link, target=100, real_dice=False):
    ada = phone(link, "Ada").tap("New table")
    ada.page.fill("#target", str(target))
    if real_dice:
        ada.page.click("#real_dice")
    ben = phone(link, "Ben").tap("Join")
    ada.sees("Ben").tap("Start").sees("Your turn!")
    return ada, ben.sees("Ada to play")
