"""A teacher at the desk, with no browser."""

from pathlib import Path

from rollhold.app.desk.desk import Desk
from rollhold.app.desk.requests import Address, Ask
from rollhold.app.desk.views import State
from rollhold.grading.marking.to_do import to_do_list
from rollhold.ui.reports.desk_screens import screen_html
from rollhold.ui.reports.hand_back import hand_back


class DeskUser:
    def __init__(self, folder="project"):
        self.desk = Desk(Path(folder), lambda final, outcome: hand_back(final, outcome).warnings)

    def screen(self, name=None, **more):
        """Return a student's screen, or the class's. It is drawn too, which tries its template."""
        self.desk.keep_up()
        entries = self.desk.screen(Address()).entries
        key = next(each.key for each in entries if each.name == name) if name else ""
        screen = self.desk.screen(Address(key, **more))
        self.html = screen_html(screen, self.desk.final.cache, "", "")
        return screen

    def view(self, name=None, **more):
        return self.screen(name, **more).view

    def do(self, name, *requests):
        """Make some requests from a student's screen, or the class's. Return the last reply."""
        for request in requests:
            screen = self.screen(name)
            reply = self.desk.do(Ask(request, screen.address, getattr(screen.view, "shown", "")))
        return reply

    def wait(self):
        """Let the desk check all the work."""
        for _ in range(50):
            if all(each.state is not State.WAITING for each in self.screen().entries):
                return
        raise AssertionError("The work is never checked.")

    def grades(self):
        return {each.name: each.grade for each in self.screen().entries}

    def to_do(self):
        """Return each thing to do, under its topic."""
        topics = to_do_list(self.view().graded)
        return {at: [i for items in texts.values() for i in items] for at, texts in topics.items()}
