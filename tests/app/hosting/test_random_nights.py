"""Guests join, leave, sleep, claim and restart at random, and no seat changes hands unasked."""

import tempfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollhold.app.hosting.requests import (
    Again,
    Answer,
    ChangeSeat,
    Choose,
    Dismiss,
    Enter,
    Join,
    SeatAction,
    Start,
    Wish,
)
from rollhold.errors import RollholdError
from rollhold.storage.store import Store
from tests.app.hosting.party import Party, guest

BROWSERS = ["Red", "Blue", "Green", "Gold", "Grey"]
STEPS = (
    ["seat"] * 8 + ["join", "answer", "sleep"] * 3 + ["restart", "start", "win", "again", "wake"]
)


def random_request(step, browser, party, random):
    """Any request at all, whether or not the guest's page offers it."""
    seating, game = party.table.seating, party.table.game
    seat, at = random.choice(seating.places).name, game.moment if game else ""
    offered = party.seen_by(browser).sitters[seating.find(seat)].actions
    return {
        "seat": ChangeSeat(seat, random.choice(random.choice([offered, None]) or list(SeatAction))),
        "join": Join("", random.choice([browser, seat]), random.choice([seat, None])),
        "answer": Answer(seating.claims[0].number if seating.claims else 0, random.random() < 0.7),
        "start": Start(),
        "win": Enter(at, (6, 6)),
        "again": Again(at, random.choice(list(Wish))),
    }[step]


def check_was_asked_for(before, after, browser, request, was):
    """`was` is the table as it stood before the request: its claims, and who was where."""
    sender, claims, is_away, owners, lookers = guest(browser).id, *was
    if after and after.owner not in ("", before.owner):  # another browser has the seat
        if isinstance(request, Join) and after.name != before.name:
            assert before.is_open and (request.seat, after.owner) == (before.name, sender)
            assert after.wins == 0
            return
        assert (after.name, after.wins) == (before.name, before.wins)
        has_asked = (after.owner, before.name) in claims
        is_by_name = isinstance(request, Join) and request.name == before.name
        if is_by_name or request == ChangeSeat(before.name, SeatAction.TAKE_BACK):
            assert after.owner == sender and sender in before.earlier_owners
        elif isinstance(request, Answer) and request.agree:
            assert has_asked and sender in owners - {after.owner}
        else:
            is_asking = request == ChangeSeat(before.name, SeatAction.CLAIM)
            assert has_asked or (is_asking and after.owner == sender)
            assert not lookers - {after.owner}, "a player was here, and was not asked"
    else:
        if isinstance(request, Join):  # giving one's own name again takes the seat back
            request = ChangeSeat(request.name, SeatAction.TAKE_BACK)
        assert isinstance(request, ChangeSeat) and request.seat == before.name
        if request.action is SeatAction.REMOVE and sender in owners:
            return
        is_returning = request.action is SeatAction.TAKE_BACK and sender in before.earlier_owners
        assert sender == before.owner or is_away[before.name] or is_returning or not before.owner


def take_step(step, browser, party, random):
    """Let something happen, and check every seat that it changes."""
    if step not in ("sleep", "restart"):
        party.wake(browser)
    if step == "sleep":
        party.sleep(browser, seconds=0)
        party.clock.now += random.choice([2, 17])
    seating, game, request = party.table.seating, party.table.game, None
    places = seating.places
    is_away = {place.name: seating.is_away(at) for at, place in enumerate(places)}
    here = {guest(each).id for each in party.here}
    lookers = {place.owner for place in places if place.owner in here and not is_away[place.name]}
    owners = set(seating.owners)
    was = {(claim.guest.id, claim.seat) for claim in seating.claims}, is_away, owners, lookers

    if step == "restart":
        party.restart()
        assert party.table.seating.places == places
    elif step in ("sleep", "wake"):
        party.table.look_round()
    else:
        request = random_request(step, browser, party, random)
        with suppress(RollholdError):
            party.send(browser, request)

    now = party.table.seating
    is_next_game = step != "restart" and game is not None and party.table.game is not game
    for at, before in enumerate(places):
        after = next((place for place in now.places if place.name == before.name), None)
        if isinstance(request, Join) and after is None:
            after = now.places[at]
        if is_next_game:  # those who had left are dropped, and everyone else stays
            has_left = before.is_open or getattr(request, "seat", None) == before.name
            assert has_left or after.owner == before.owner or (after.owner, after.name) in was[0]
        elif not after or (after.owner, after.seat) != (before.owner, before.seat):
            check_was_asked_for(before, after, browser, request, was)
            chooser = after.owner if after and after.owner != before.owner else ""
            concerned = owners - {chooser or guest(browser).id}
            assert concerned <= {each.reader for each in now.unread}, "somebody was not told"


@settings(max_examples=120)
@given(random=st.randoms(use_true_random=True))
@pytest.mark.sweep
def test_no_seat_ever_changes_hands_unasked(clock, random):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROLLHOLD_HOME", folder)
        store = Store(pytest.fail)
        with store.database.held_open():
            party = Party(store, clock)
            for browser in BROWSERS[: random.randint(1, 3)]:
                party.join(browser)
            party.send("Red", Choose(target=12, real_dice=True))
            if random.random() < 0.7:
                party.send("Red", Start())
            for _ in range(40):
                if not party.table.seating.owners:
                    break  # the server closes such a table
                take_step(random.choice(STEPS), random.choice(BROWSERS), party, random)
                for browser in BROWSERS:  # so that only a new notice can pass for being told
                    for text in party.seen_by(browser).notices:
                        party.table.handle(guest(browser), Dismiss(party.table.code, text))
