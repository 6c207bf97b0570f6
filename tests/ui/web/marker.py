"""Uses the desk as a teacher does, and counts their keys."""

from playwright.sync_api import expect

expect.set_options(timeout=60_000)
MOST_KEYS = 200  # so that a test which presses until something happens always ends


class Marker:
    def __init__(self, browser, link):
        self.context = browser.new_context(viewport={"width": 1366, "height": 768})
        self.context.set_default_timeout(60_000)
        self.page, self.errors, self.keys = self.context.new_page(), [], 0
        self.page.on("pageerror", self.errors.append)
        self.page.on("console", lambda said: "Security" in said.text and self.errors.append(said))
        self.page.goto(link)
        self.settle()

    def settle(self):
        """Wait until the page has done all that it was asked."""
        self.page.wait_for_selector("body[aria-busy=false]", state="attached")

    def press(self, keys):
        """Press some keys as fast as can be, without waiting for what each one does."""
        for key in keys.split():
            self.page.keyboard.press(key)
            self.keys += 1
        self.settle()
        assert self.keys < MOST_KEYS, self.text("main")

    def type(self, text):
        self.page.keyboard.type(text)
        self.keys += len(text)
        self.settle()

    def click(self, name, inside="body"):
        """Click the first button or link that has a name."""
        self.page.locator(f"{inside} :is(button, a):visible").filter(has_text=name).first.click()
        self.settle()

    def text(self, selector):
        return " ".join(" ".join(self.page.locator(selector).all_inner_texts()).split())

    def sees(self, selector, text):
        """Wait for a change that is made elsewhere."""
        expect(self.page.locator(selector)).to_contain_text(text)

    @property
    def student(self):
        return self.text("h1 bdi")

    @property
    def grade(self):
        return self.text("#grade")
