"""A teacher and a class at Skunk's table, with no server between them and it."""

from rollhold.app.hosting.guests import Guest
from rollhold.app.skunk.messages import Enter, Join, Order, Sit, Step, UseRealDice
from rollhold.app.skunk.table import SkunkTable
from rollhold.app.skunk.views import SkunkView
from rollhold.games.dice import read_faces
from rollhold.storage.hosted import save_skunk
from tests.app.hosting.party import guest

TEACHER = Guest(("teacher",), is_host=True)


class Classroom:
    """It plays with real dice, so that a test can say what comes."""

    def __init__(self, store, *names):
        self.store, self.table = store, SkunkTable(store)
        self.teacher(UseRealDice(True)).join(*names)

    @property
    def view(self):
        return SkunkView(self.table.state)

    def phone(self, name):
        return self.view.phones.get(guest(name).id)

    def pupil(self, name, request):
        self.table.handle(guest(name), request)
        return self

    def teacher(self, *requests):
        for each in requests:
            self.table.handle(TEACHER, Order(each) if isinstance(each, Step) else each)
        return self

    def join(self, *names):
        for name in names:
            self.pupil(name, Join(name))
        return self

    def count_down(self):
        self.teacher(Step.ROLL)
        while self.table.state.count:
            self.table.tick()
        return self

    def play(self, script):
        """Each word is a roll, the name of someone who sits, or "end"."""
        for word in script.split():
            if word == "end":
                self.teacher(Step.END_ROUND)
            elif word.isdigit():
                self.count_down().table.finish_count()
                self.teacher(Enter(read_faces(word)))
            else:
                self.pupil(word, Sit(self.table.state.moment))
        return self

    def slide(self, number):
        self.teacher(*[Step.NEXT] * (number - self.table.state.slide))
        return self.view.projector.slide

    def restart(self):
        save_skunk(self.store, self.table.state)
        self.table = SkunkTable(self.store)
        return self
