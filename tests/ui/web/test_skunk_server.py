"""Skunk's count and its saving, tried with plain clients on loopback."""

import json
import subprocess
import threading
import time
from contextlib import closing

import pytest

from rollhold.games.skunk import Game, Round
from rollhold.storage.hosted import SkunkState, load_skunk, save_skunk
from rollhold.ui.web import pages, skunk_room
from rollhold.ui.web.hosting import Hosting
from tests.app.hosting.party import secret_of
from tests.support import ROLLHOLD, running
from tests.ui.web.client import ask, get, is_told_on_closing

pytestmark = pytest.mark.usefixtures("quick_count")


@pytest.fixture
def page(hosting, connection):
    """Opens a pupil's page and joins or, with no name, opens the projector."""

    def open_(name=""):
        client, key = (
            connection(f"{hosting.pupils_link}/"),
            "" if name else hosting.hub.lobby.host_key,
        )
        ask(client, "Hello", "link", secrets=[secret_of(name)], host_key=key)
        if name:
            ask(client, "Join", '"me":{', name=name)
        return client

    return open_


@pytest.fixture
def at_seven(page, hosting, skunk_dice):
    """Ada is standing with 7, and a 1 comes next."""
    skunk_dice("34 16")
    teacher, ada = page(), page("Ada")
    return teacher, ada, ask(teacher, "Order", '"points":7', step="roll")["board"]["at"]


def test_the_roll_waits_for_a_slow_phones_tap(at_seven):
    teacher, ada, at = at_seven
    ask(teacher, "Order", '"count":0', step="roll")
    ada.send(json.dumps({"do": "Stand", "at": at - 1}))  # a late answer to the count before
    time.sleep(0.2)  # the roll waits for ever, so only a faulty host can gain by this
    assert ask(ada, "Sit", "A 1!", at=at)["me"]["score"] == 7


def test_the_roll_comes_once_a_phone_has_seen_the_choices_close(at_seven):
    teacher, ada, at = at_seven
    ask(teacher, "Order", '"count":0', step="roll")
    ask(ada, "Stand", "A 1!", at=at)
    assert ask(ada, "Sit", "too late", at=at)["me"]["score"] == 0


@pytest.mark.parametrize("limit", ["LONGEST_WAIT", "ASLEEP_AFTER"])
def test_a_silent_phone_does_not_hold_up_the_class(limit, at_seven, monkeypatch):
    monkeypatch.setattr(skunk_room, limit, 0)
    assert ask(at_seven[0], "Order", "A 1!", step="roll")["board"]["faces"] == [1, 6]


def test_a_phone_is_seated_only_once_that_is_saved(at_seven, monkeypatch):
    _, ada, at = at_seven
    disk_is_ready, save = threading.Event(), skunk_room.save_skunk
    monkeypatch.setattr(
        skunk_room, "save_skunk", lambda *all: disk_is_ready.wait(60) and save(*all)
    )
    ada.send(json.dumps({"do": "Sit", "at": at}))
    assert ask(ada, "Nonsense", "not understood")["me"]["is_standing"]
    disk_is_ready.set()
    assert ask(ada, "Ping", "Seated")["me"]["score"] == 7


def test_a_phone_that_seems_asleep_still_gets_a_moment(at_seven, monkeypatch):
    teacher, ada, at = at_seven
    monkeypatch.setattr(skunk_room, "ASLEEP_AFTER", 0)
    monkeypatch.setattr(skunk_room, "SHORTEST_WAIT", 10_000)
    ask(teacher, "Order", '"count":0', step="roll")
    time.sleep(0.2)
    assert ask(ada, "Sit", "Seated", at=at)["me"]["score"] == 7


def test_the_count_waits_for_a_slow_disk(at_seven, hosting, monkeypatch):
    disk_is_ready = threading.Event()
    monkeypatch.setattr(skunk_room, "save_skunk", lambda *all: disk_is_ready.wait(60))
    at_seven[0].send(json.dumps({"do": "Order", "step": "roll"}))
    ask(at_seven[0], "Nonsense", "not understood")
    time.sleep(0.2)
    count = hosting.skunk.table.state.count
    disk_is_ready.set()
    assert count == 3


@pytest.mark.parametrize("is_stopped", [False, True])
def test_a_save_that_failed_is_made_later(is_stopped, store, connection, monkeypatch):
    monkeypatch.setattr(skunk_room, "SAVE_AGAIN_AFTER", 10_000 if is_stopped else 0.01)
    is_saved = threading.Event()
    with closing(Hosting(store, local=True, port=0)) as hosting:
        monkeypatch.setattr(skunk_room, "save_skunk", lambda *all: False)
        ask(ada := connection(f"{hosting.pupils_link}/"), "Hello", "link", secrets=["a" * 32])
        ask(ada, "Join", '"me":{', name="Ada")
        monkeypatch.setattr(
            skunk_room, "save_skunk", lambda *all: save_skunk(*all) and not is_saved.set()
        )
        assert is_stopped or is_saved.wait(60)
    assert load_skunk(store).pupils[0].name == "Ada"


def test_a_pupil_is_told_nothing_of_the_others_or_the_hosts_key(page, hosting):
    page("Benedict")
    news = ask(page("Ada"), "Order", "Only the host", step="roll")
    assert "Benedict" not in str(news) and news["link"] == hosting.pupils_link
    assert hosting.hub.lobby.host_key not in str(ask(page(), "Ping", "Benedict"))


def test_a_whole_class_can_come_from_one_address(hosting, connection, monkeypatch):
    monkeypatch.setattr("rollhold.ui.web.server._address_of", lambda connection: "192.0.2.1")
    for number in range(pages.MOST_FROM_AN_ADDRESS + 1):
        assert ask(
            connection(f"{hosting.pupils_link}/"), "Hello", "link", secrets=[f"{number:032}"]
        )


def test_a_table_whose_game_makes_no_sense_is_dropped(store):
    save_skunk(store, SkunkState(game=Game((Round((), {}),))))
    with closing(Hosting(store, local=True, port=0)) as hosting:
        assert hosting.skunk.view.board.rounds == 0


def test_a_new_link_forgets_the_class(page, hosting):
    ada = page("Ada")
    hosting.start_afresh()
    assert is_told_on_closing(ada, "no longer works")
    assert ask(page(), "Ping", '"names":[]')


@pytest.mark.parametrize(("end", "to"), [("skunk.", "skunk"), ("skunk/", "../skunk")])
def test_a_link_with_something_on_its_end_is_put_right(end, to, hosting):
    assert get(hosting, f"/{hosting.hub.lobby.key}/{end}")[1]["Location"] == to


@pytest.mark.slow
def test_the_command_prints_both_links_and_goes_on_after_a_kill(connection):
    command = [*ROLLHOLD, "host", "--skunk", "--local"]
    with running([*command, "--port=0"], stdout=subprocess.PIPE) as host:
        link, projectors = (host.stdout.readline().split()[-1] for _ in range(2))
        ask(ada := connection(f"{link}/"), "Hello", "link", secrets=["a" * 32])
        ask(ada, "Join", '"me":{', name="Ada")
        host.kill()
    assert projectors.startswith(f"{link.removesuffix('skunk')}projector#host=")
    with running(command, stdout=subprocess.PIPE) as host:
        lines = [host.stdout.readline() for _ in range(3)]
        news = ask(connection(f"{lines[0].split()[-1]}/"), "Hello", "link", secrets=["a" * 32])
    assert news["me"]["name"] == "Ada" and "class, of 1, is still at the table" in lines[2]
