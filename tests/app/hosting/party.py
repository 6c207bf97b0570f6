"""Guests at one hosted table, with no server between them and it."""

from rollhold.app.hosting.guests import guest_with
from rollhold.app.hosting.lobby import Lobby
from rollhold.app.hosting.requests import (
    Again,
    Answer,
    ChangeSeat,
    Choose,
    Enter,
    Join,
    Move,
    SeatAction,
    Start,
    Wish,
)
from rollhold.app.hosting.views import TableView
from rollhold.games import Action


def secret_of(browser):
    return browser.encode().hex().ljust(32, "0")


def guest(browser):
    return guest_with([secret_of(browser)])


class Clock:
    """Stands in for the `time` module."""

    def __init__(self):
        self.now = 0.0

    def monotonic(self):
        return self.now


class Party:
    """Each browser goes by a name. Once it has sent something, it is here until it sleeps."""

    def __init__(self, store, clock, code=None):
        self.store, self.clock, self.here = store, clock, set()
        self.lobby = Lobby(store)
        self.table = self.lobby.tables[code] if code else self.lobby.new_table(None)

    def start(self, *names, **settings):
        for name in names:
            self.join(name)
        self.send(names[0], Choose(**settings))
        self.send(names[0], Start())
        return self

    def send(self, browser, request):
        self.wake(browser)
        self.table.handle(guest(browser), request)
        self._call_the_roll()

    def join(self, browser, seat=None):
        self.send(browser, Join(self.table.code, browser, seat))

    def choose(self, browser, action, seat):
        self.send(browser, ChangeSeat(seat, SeatAction(action)))

    def answer(self, browser, agree):
        self.send(browser, Answer(self.seen_by(browser).claims[0].number, agree))

    def enter(self, browser, faces):
        for roll in faces.split():
            self.send(browser, Enter(self.at, tuple(map(int, roll))))

    def hold(self, browser):
        self.send(browser, Move(self.at, Action.STOP))

    def wish(self, browser, wish="rematch"):
        self.send(browser, Again(self.at, Wish(wish)))

    def wake(self, browser):
        self.here.add(browser)
        self._call_the_roll()

    def sleep(self, *browsers, seconds=17):
        self.here -= set(browsers)
        self._call_the_roll()
        self.clock.now += seconds
        self.table.look_round()

    def restart(self):
        self.__init__(self.store, self.clock, self.table.code)

    def seen_by(self, browser):
        return TableView(self.table).for_guest(guest(browser))

    def seats_of(self, browser):
        return [sitter.name for sitter in self.seen_by(browser).sitters if sitter.is_mine]

    @property
    def wins(self):
        return [card.wins for card in self.seen_by("Watcher").board.cards]

    @property
    def at(self):
        return self.table.game.moment

    @property
    def game(self):
        return self.table.game.referee.game

    @property
    def listing(self):
        return TableView(self.table).listing()

    def _call_the_roll(self):
        guests = list(map(guest, self.here))
        self.table.seating.attendance.update(guests, guests, self.table.seating.owners)
