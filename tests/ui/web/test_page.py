"""In real Chromium, with one browser context for each player."""

import json
import re
import subprocess
import threading
from itertools import islice

import pytest
from playwright.sync_api import expect

from rollhold.app.opening import resume_or_start
from rollhold.games.dice import random_faces
from rollhold.games.words import listed
from rollhold.storage.hosted import load_hosted
from tests.support import ROLLHOLD
from tests.ui.web.phone import two_at_a_table

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("dice")]


def moves(store):
    return len(store.load().game.moves)


def test_a_new_table_then_a_whole_game_and_a_rematch(phone, hosting, dice, store):
    dice("22 61 66 66")
    ada = phone(hosting.link, "<b>Ada").tap("New table")
    ada.page.fill("#target", "20")
    ada.tap("Start").sees("Pig to 20")
    ada.move("Roll", "Round: 4")
    ada.move("Hold +4", "Round lost")
    ada.sees("Roll").look()
    ada.page.keyboard.press("r")
    ada.sees("Round: 12").move("Roll", "<b>Ada wins, 28 to 0!")
    ada.sees("with 4 in the round, and chose to hold. Blunder")
    assert ada.page.locator("#graph polyline").count() == 2 and store.entry(1).scores == (28, 0)
    ada.move("Rematch", "Computer rolled")
    assert resume_or_start(store).game.names == ("Player 1", "Computer")  # not the guest's game


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_sevens_on_the_smallest_phone_is_accessible_and_loads_little(scheme, phone, hosting, dice):
    dice("243315")
    ada = phone(hosting.link, color_scheme=scheme)

    def check():
        assert ada.accessibility_faults() == []
        assert ada.page.evaluate("document.documentElement.scrollWidth") == 360

    ada.sees("New table")
    check()
    ada.tap("New table")
    check()
    ada.gives("W" * 60).page.select_option("#game", "sevens")
    ada.sees("Sevens to 77").tick("#hints")
    ada.tap(*["Add a computer: perfect"] * 5).sees("Computer 5").sees("best-placed")
    check()
    ada.tap("Start").move("Roll", "Pick two")
    ada.move("Pass +18", "A pair is still lying")
    ada.tap("Think again", "Die 2: 4").sees("partner for the 4").tap("Die 3").sees("Pass +11")
    check()
    box = ada.button("Pass").bounding_box()
    assert 540 < box["y"] <= 640 - box["height"]
    assert 10_000 < sum(len(each.body()) for each in ada.loaded) < 150_000
    assert all(each.url.startswith(hosting.link) for each in ada.loaded)


def test_others_see_that_a_hint_was_used_but_not_the_hint(phone, hosting):
    ada = phone(hosting.link, "Ada").tap("New table")
    ada.tick("#hints")
    ada.tap("Start").move("Roll", "Round: 7")
    watcher = phone(hosting.link).tap("Watch")
    ada.tap("Hint", "Why?").sees("11 of the 36").tap("Close").move("Roll", "Round: 14")
    assert "of the 36" not in watcher.sees("Round: 14").sees("1 hint").page.content()
    expect(watcher.page.locator("#roll")).to_be_hidden()


def test_real_dice_and_undo(phone, hosting):
    ada = phone(hosting.link, "Ada").tap("New table")
    ada.tick("#real_dice")
    ada.tap("Start", "Enter a 5", "Enter a 6").sees("Round: 11").tap("Hold").sees("throw 2 dice")
    # An Undo that is sent before the computer has chosen to roll again would be out of date.
    ada.tap("Enter a 2", "Enter a 2").sees("Round: 4").sees("throw 2 dice")
    ada.tap("Undo").sees("Ada undid Computer's roll of 2 and 2")


def test_reload_back_sleep_and_a_dropped_network_keep_the_seat(phone, hosting):
    ada, ben = two_at_a_table(phone, hosting.link)
    ada.move("Roll", "Round: 7")
    ada.page.reload()
    ada.sees("Round: 7").move("Roll", "Round: 14")
    ada.page.go_back()
    ada.tap("Return").move("Roll", "Round: 21")
    ada.context.set_offline(True)
    expect(ada.sees("Reconnecting").button("Roll")).to_be_disabled()
    ada.context.set_offline(False)
    expect(ada.page.locator("#notice")).to_be_hidden()
    sleeper = ben.context.new_cdp_session(ben.page)
    sleeper.send("Page.setWebLifecycleState", {"state": "frozen"})
    ada.move("Hold", "banked 21")
    sleeper.send("Page.setWebLifecycleState", {"state": "active"})
    ben.sees("Your turn!").move("Roll", "Ben rolled")


def test_a_network_that_dies_without_a_word_is_noticed(phone, hosting):
    ada, routes = phone(hosting.link, "Ada").tap("New table", "Start"), []
    ada.page.route_web_socket(
        re.compile("socket"), lambda route: routes.append(route.connect_to_server())
    )
    ada.page.reload()
    ada.sees("Your turn!")
    routes[0].on_message(lambda message: None)  # from now on, nothing arrives
    ada.wait(9000).sees("Reconnecting")  # three heartbeats
    ada.reconnects().move("Roll", "Round: 7")


def test_one_seat_in_two_tabs_moves_once(phone, hosting, store):
    ada, _ = two_at_a_table(phone, hosting.link)
    second = ada.new_tab(ada.page.url)
    expect(second.locator("#caption")).to_have_text("Your turn!")
    (table,) = hosting.hub._rooms.values()
    release = threading.Event()
    table.table.handle = lambda *asked, handle=table.table.handle: (
        release.wait(60) and handle(*asked)
    )
    for tab in (ada.page, second):  # both are sent before either is answered
        tab.click("#roll")
    release.set()
    for tab in (ada.page, second):
        expect(tab.locator("#caption")).to_have_text("Round: 7")
    assert moves(store) == 1


def test_a_double_tap_or_a_late_request_leaves_the_next_turn_alone(phone, hosting, store):
    ada, sockets = phone(hosting.link, "Ada").tap("New table"), []
    ada.page.route_web_socket(
        re.compile("socket"), lambda route: sockets.append(route.connect_to_server())
    )
    ada.sees("Players").page.reload()
    ada.page.fill("#other-name", "Ben")
    ada.page.press("#other-name", "Enter")
    ada.sees("Ben").tap("Start").sees("Your turn!")
    (table,) = hosting.hub.lobby.tables.values()
    first_roll = json.dumps({"do": "Move", "action": "roll", "at": table.game.moment})
    # The second tap comes as soon as the first has been answered, and finds Ben's Roll too.
    twice = """async ([first, second]) => {
        const drawn = new Promise((done) => {
            new MutationObserver(done).observe(line, {childList: true});
        });
        document.getElementById(first).click();
        await drawn;
        document.getElementById(second).click();
    }"""
    for taps in (["roll", "roll"], ["stop", "roll"]):
        ada.page.evaluate(twice, taps)
        ada.look()
    sockets[0].send(first_roll)
    sockets[0].send("nonsense")  # its answer shows that the server has heard all that came before
    assert ada.sees("not understood").sees("Ben to play") and moves(store) == 2


def test_a_killed_server_comes_back_with_the_same_link_seats_and_dice(phone, store):
    def serve(*options):
        command = [*ROLLHOLD, "host", "--local", *options]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
        return server, server.stdout.readline().split()[-1]

    server, link = serve("--port", "0")
    try:
        ada, ben = two_at_a_table(phone, link)
        (state,) = load_hosted(store, 99).values()
        with server:
            server.kill()
        for each in (ada, ben):
            each.sees("Reconnecting")
        server, again = serve()
        ada.reconnects()
        faces = list(islice(random_faces(state.game.stream), 2))
        ada.move("Roll", f"Ada rolled {listed(faces)}")
        assert again == link and ben.reconnects().sees("Ada rolled")
    finally:
        with server:
            server.kill()


@pytest.mark.parametrize(
    ("names", "computers", "told"), [("Ben BEN", 0, "here already"), ("Ben Cy", 4, "last seat")]
)
def test_of_two_who_want_one_name_or_seat_one_is_told(names, computers, told, phone, hosting):
    ada = phone(hosting.link, "Ada").tap("New table", *["Add a computer: easy"] * computers)
    rivals = [phone(hosting.link).tap("Join").sees("Your name") for _ in range(2)]
    (room,) = hosting.hub._rooms.values()
    release = threading.Event()
    room.table.handle = lambda *asked, handle=room.table.handle: release.wait(60) and handle(*asked)
    for number, (rival, name) in enumerate(zip(rivals, names.split(), strict=True), start=2):
        rival.gives(name)
        # So that their requests wait in this order.
        while sum(bool(page.name) for page in room.pages) < number:
            rival.page.wait_for_timeout(10)
    release.set()
    rivals[0].sees("Ada starts the game")
    rivals[1].sees(told)
    assert ada.sees("Ben").page.locator("#places li").count() == 2 + computers
