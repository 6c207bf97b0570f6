"""Uses the page as a person does.

The page's clock stands still until a test moves it, and the server's news waits while a finger is
down, so a busy machine cannot change a tap.
"""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=60_000)
A_LOOK = 1100  # ms. After so long, the page takes no tap for the second half of a double tap
# News can move a button. If it came between the press and the release, the tap would miss.
HOLD_NEWS_DURING_A_TAP = """{
  let lifted = Promise.resolve();
  const onPress = () => {
    lifted = new Promise((resolve) => {
      addEventListener("pointerup", () => realSetTimeout(resolve), { capture: true, once: true });
    });
  };
  addEventListener("pointerdown", onPress, { capture: true });
  window.WebSocket = class extends WebSocket {
    set onmessage(hear) {
      super.onmessage = hear && ((news) => lifted.then(() => hear(news)));
    }
  };
}"""


class Phone:
    def __init__(self, browser, link, name, **options):
        usual = {"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}
        self.context, self.errors, self.sent = browser.new_context(**usual | options), [], []
        self.loaded = []
        self.context.on("response", lambda response: self.loaded.append(response))
        self.context.set_default_timeout(60_000)
        self.context.add_init_script("window.realSetTimeout = setTimeout")
        self.context.add_init_script(HOLD_NEWS_DURING_A_TAP)
        self.context.clock.install(time=0)
        self.context.clock.pause_at(10**6)
        self.page, self.name = self.new_tab(link), name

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
        """Tap each button, once it has come and there has been time to look at it."""
        for name in names:
            self.button(name).wait_for()
            self.look()
            self.button(name).click()
            if self.name and name.startswith(("New table", "Join")):
                self.gives(self.name)
        return self

    def gives(self, name):
        """Type a name when asked, and press the keyboard's Go."""
        self.page.get_by_label("Your name").fill(name)
        self.page.keyboard.press("Enter")
        return self

    def tick(self, selector):
        self.page.locator(selector).wait_for()
        self.look().page.click(selector)
        return self

    def centre_of(self, name):
        box = self.button(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap_blindly(self, point):
        """Tap half a second after the last tap, whatever is there now."""
        self.wait(500).page.mouse.click(*point)

    def wait(self, ms):
        self.context.clock.run_for(ms)
        return self

    def look(self):
        return self.wait(A_LOOK)

    def reconnects(self):
        """Let time pass until the page has its socket back."""
        for _ in range(600):
            if "Reconnecting" not in self.page.inner_text("body"):
                return self
            self.wait(500).page.wait_for_timeout(100)
        raise AssertionError("it never reconnected")

    def accessibility_faults(self):
        # axe waits on timers of its own.
        swap = "() => { [window.setTimeout, realSetTimeout] = [realSetTimeout, setTimeout]; }"
        self.page.evaluate(swap)
        faults = Axe().run(self.page).response["violations"]
        self.page.evaluate(swap)
        return faults

    def move(self, name, then):
        return self.tap(name).sees(then)

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True)
        return self


def two_at_a_table(phone, link, target=100, real_dice=False):
    ada = phone(link, "Ada").tap("New table")
    ada.page.fill("#target", str(target))
    if real_dice:
        ada.tick("#real_dice")
    ben = phone(link, "Ben").tap("Join")
    ada.sees("Ben").tap("Start").sees("Your turn!")
    return ada, ben.sees("Ada to play")
