import json

import pytest
from rollhold.app.hosting.places import free_places

from rollhold.app.hosting import places
from rollhold.app.hosting.requests import Request
from rollhold.app.hosting.table import HostedTable
from rollhold.errors import RollholdError


def send(table, who, verb, **fields):
    """As the guest whose name is `who`. Their secret is made from it."""
    secret = who.encode().hex().ljust(32, "0")
    request = Request(
        json.dumps(
            {"do": verb, "secret": secret, "at": table.moment, "sure": True, "name": who, **fields}
        )
    )
    table.handle(request, {request.secret})
    for place in table.places:
        place.gone_since = None


@pytest.fixture
def table(store):
    table = HostedTable(store, "code")
    for name in ("Ada", "Ben", "Cy"):
        send(table, name, "join")
    send(table, "Ada", "target", value=2)
    send(table, "Ada", "real_dice", value=True)
    send(table, "Ada", "start")
    return table


def test_a_seat_that_changes_hands_after_the_end_leaves_the_game_as_it_was(table, store):
    send(table, "Ada", "enter", faces="22")
    send(table, "Ada", "leave")
    send(table, "Di", "join")
    send(table, "Di", "rematch")
    assert (store.entry(1).names[0], table.referee.game.names) == ("Ada", ("Di", "Ben", "Cy"))


def test_a_newcomer_gets_the_seat_that_they_chose(table):
    for name in ("Ben", "Cy"):
        send(table, name, "leave")
    send(table, "Di", "join", seat="Cy")
    with pytest.raises(RollholdError, match="not free"):
        send(table, "Ed", "join", seat="Ada")
    assert table.referee.game.names == ("Ada", "Ben", "Di")


def test_a_player_who_walks_off_with_the_page_open_can_be_replaced(table, monkeypatch):
    monkeypatch.setattr(places, "IDLE_AFTER", 0)
    with pytest.raises(RollholdError, match="still here"):
        send(table, "Ben", "give", name="Cy")
    send(table, "Ben", "give", name="Ada")
    assert table.referee.game.seats[0].computer == "classic"


def test_with_everyone_gone_a_player_can_come_back_from_another_browser(table):
    for place in table.places:
        place.gone_since = -1000
    send(table, "Other", "join", name="ben")
    assert table.referee.game.names == ("Ada", "ben", "Cy") and not free_places(table.places)
