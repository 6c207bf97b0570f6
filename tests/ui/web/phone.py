"""Uses the page as a person does."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)
SKIP_TIME = """
const now = performance.now.bind(performance);
let skipped = 0;
performance.now = () => now() + skipped;
window.skipTime = (ms) => { skipped += ms; };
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
        return self.page.get_by_role("button", name=name).first

    def tap(self, *names):
        for name in names:
            self.button(name).click()
        return self

    def skip_guard(self):
        """Put the page's clock forward, past its guard against double taps."""
        self.page.evaluate("skipTime(2000)")

    def move(self, name, then):
        self.skip_guard()
        self.tap(name).sees(then)

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True)
        return self


def two_at_a_table(phone, link):
    ada = phone(link, "Ada").tap("New table")
    ben = phone(link, "Ben").tap("Join")
    ada.sees("Ben").tap("Start").sees("Your turn!")
    return ada, ben.sees("Ada to play")
