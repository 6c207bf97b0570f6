"""Whatever happens to the network or the host between two taps, the record is what was tapped."""

import re
from contextlib import closing

import pytest

from rollhold.ui.web import room
from rollhold.ui.web.hosting import Hosting
from tests.support import in_the_sweep
from tests.ui.web.phone import two_at_a_table

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("quick_pace")]
TAPS = [*(f"Enter a {face}" for face in "345"), "Undo", *(f"Enter a {face}" for face in "5662")]
TAPS.append("Hold")
MOVES = [(3, 4), (5, 6), (6, 2), ()]


class Network:
    """Loses what the page sends, or what the server answers, until the socket is cut."""

    def __init__(self, phone):
        self.loses, self.is_down = "", False
        phone.page.route_web_socket(re.compile("socket"), self._route)
        phone.page.reload()

    def _route(self, page):
        if self.is_down:
            page.close()
            return
        self._page, server = page, page.connect_to_server()
        page.on_message(lambda text: self.loses == "requests" or server.send(text))
        server.on_message(lambda text: self.loses == "answers" or page.send(text))

    def cut(self):
        self.loses, self.is_down = "", True
        self._page.close()


def start(phone, link):
    ada = phone(link, "Ada").tap("New table").tick("#real_dice")
    return ada.tap("Start").sees("Your turn!")


def check_record(ada, store):
    ada.reconnects().sees("banked 26")
    assert [move.faces for move in store.load().game.moves] == MOVES


@pytest.mark.parametrize("loses", ["requests", "answers"])
@pytest.mark.parametrize("before", [1, *in_the_sweep(0, 2, 3, 4, 5, 6, 7, 8)])
def test_a_socket_that_is_cut_before_any_tap(before, loses, phone, hosting, store):
    """That tap is lost in the network, and the next two are made with no socket at all."""
    network = Network(ada := start(phone, hosting.link))
    ada.sees("Your turn!").tap(*TAPS[:before])
    network.loses = loses
    ada.tap(TAPS[before])
    network.cut()
    ada.sees("Reconnecting").tap(*TAPS[before + 1 : before + 3])
    network.is_down = False
    check_record(ada.tap(*TAPS[before + 3 :]), store)


@pytest.mark.parametrize("before", [5, *in_the_sweep(1, 2, 3, 4, 6, 7, 8)])
def test_a_host_that_restarts_before_any_tap(before, phone, store):
    with closing(Hosting(store, local=True, port=0)) as first:
        ada = start(phone, first.link).tap(*TAPS[:before])
    ada.sees("Reconnecting").tap(TAPS[before])
    with closing(Hosting(store, local=True, port=first.port)):
        check_record(ada.tap(*TAPS[before + 1 :]), store)


def test_a_computers_rolls_need_not_wait_for_it_to_ask(phone, hosting, store, monkeypatch):
    monkeypatch.setattr(room, "PAUSE", 10_000)
    ada = start(phone, hosting.link).tap("Enter a 1", "Enter a 2").sees("Round lost")
    for roll, points in (("23", 5), ("45", 14), ("62", 22)):
        ada.tap(*(f"Enter a {face}" for face in roll)).sees(f"Round: {points}")
    assert [move.faces for move in store.load().game.moves] == [(1, 2), (2, 3), (4, 5), (6, 2)]


def test_taps_from_a_seat_that_was_lost_meanwhile_are_named_until_that_is_read(
    phone, hosting, store
):
    ada, ben = two_at_a_table(phone, hosting.link, real_dice=True)
    ada.context.set_offline(True)
    ada.sees("Reconnecting").tap(*TAPS[:3])
    ben.tap("Let the computer play").sees("throw 2 dice")
    for is_offline in (False, True, False):
        ada.context.set_offline(is_offline)
        ada.sees("Reconnecting") if is_offline else ada.reconnects()
        ada.sees("That 3 4 5 was not entered")
    assert "Sending" not in ada.page.inner_text("body") and store.count() == 0


def test_half_a_roll_outlasts_a_reload(phone, hosting, store):
    ada = start(phone, hosting.link).tap(TAPS[0])
    ada.page.reload()
    check_record(ada.sees("Enter 1 more die").tap(*TAPS[1:]), store)
