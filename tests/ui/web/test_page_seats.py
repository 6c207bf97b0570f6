"""Seats, the waiting room and the host's own page, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.ui.web.phone import two_at_a_table

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("dice")]


def test_a_locked_phone_keeps_its_seat_and_another_browser_can_claim_it(phone, hosting):
    ada = phone(hosting.link, "Ada").tap("New table", "Start").move("Roll", "Round: 7")
    ada.context.set_offline(True)
    other = phone(hosting.link, "Ben").sees("Deserted")
    expect(other.button("Join")).to_be_hidden()
    other.tap("Watch").sees("You are watching").tap("Ada", "This is me").move("Roll", "Round: 14")
    ada.context.set_offline(False)
    ada.sees("Another browser now has your seat").tap("Take my seat back").move("Roll", "Round: 21")
    other.sees("Ada took the seat back").sees("You are watching")


def test_before_the_start_a_player_is_asked_about_a_claim(phone, hosting):
    ada = phone(hosting.link, "Ada").tap("New table")
    ben = phone(hosting.link, "Ben").tap("Join")
    scanner = phone(ada.sees("Ben").page.inner_text("#link") + ".").sees("You are watching")
    scanner.tap("Ben", "This is me").sees("Waiting for a player to agree")
    ada.sees("says they are Ben")
    assert ada.accessibility_faults() == []
    ada.tap("Yes")
    ben.sees("Another browser now has your seat")
    ada.tap("Start").move("Roll", "Round: 7").tap("Hold")
    scanner.sees("Your turn!")


def test_a_seat_that_is_left_goes_to_the_computer_and_back_or_to_a_newcomer(phone, hosting, store):
    ada, ben = two_at_a_table(phone, hosting.link)
    ada.context.set_offline(True)
    ben.sees("Ada is away").tap("Let the computer play").sees("Ada held, and banked 21")
    ada.context.set_offline(False)
    ada.sees("Ben gave your seat to the computer").tap("Take my seat back")
    ben.sees("Ada took the seat back").tap("Give up my seat", "Leave").sees("Tables")
    cy = phone(hosting.link, "Cy").sees("Ben's seat is open").tap("Join")
    cy.sees("Take over Ben's seat?").tap("Take over").sees("Your turn!").move("Roll", "Cy rolled")
    assert ada.sees("Cy rolled") and store.load().game.changed_hands


def test_the_last_player_to_give_up_their_seat_closes_the_table(phone, hosting):
    ada = phone(hosting.link, "Ada").tap("New table", "Start", "Give up my seat")
    watcher = phone(hosting.link).tap("Watch").sees("You are watching")
    ada.sees("the table closes").tap("Leave").sees("None yet")
    watcher.sees("Its last player has left")


def test_back_closes_the_seat_dialog(phone, hosting):
    ada = phone(hosting.link, "Ada").tap("New table", "Start").sees("Your turn!").tap("Ada")
    ada.sees("Ada's seat").page.go_back()
    expect(ada.sees("Tables").page.locator("#dialog")).to_be_hidden()


def test_the_waiting_room_drops_nothing_that_was_typed(phone, hosting):
    ada = phone(hosting.link, "Ada").tap("New table").sees("You start the game")
    ada.page.fill("#target", "30")
    ada.page.fill("#other-name", "ADA")
    phone(hosting.link, "Cy").tap("Join").sees("Ada starts the game")
    ada.page.select_option("#game", "sevens")
    ada.sees("Sevens to 30").page.fill("#other-name", "Cy")
    ada.tap("Start").sees("Cy is here already")
    expect(ada.page.locator("#other-name")).to_have_value("Cy")
    assert ada.page.evaluate("qr.naturalWidth") > 0
    ada.page.fill("#other-name", "Ben")
    ada.tap("Start").sees("Your turn!")
    expect(ada.page.locator("#cards .name")).to_have_text(["Ada", "Cy", "Ben"])


def test_a_rematch_waits_for_both_then_starts_at_the_top_with_the_tally(phone, hosting):
    ada, ben = two_at_a_table(phone, hosting.link, target=5)
    ada.move("Roll", "Ada wins").tap("Rematch").sees("Waiting for Ben")
    ben.sees("Ada would like a rematch").sees("Ada wins")
    assert ben.accessibility_faults() == []
    ada.page.evaluate("scrollTo(0, 999)")
    ben.tap("Rematch").sees("Your turn!")
    assert ada.sees("Ben to play").sees("Ada 1").page.evaluate("scrollY") == 0
    ben.move("Roll", "Ben wins").tap("Change the game")
    ada.sees("Ben would like to change the game").tap("Change the game").sees("You start the game")


def test_the_host_removes_a_guest_and_closes_a_table_from_a_link_of_their_own(phone, hosting):
    ada, ben = two_at_a_table(phone, hosting.link)
    host = phone(hosting.hosts_link).sees("For you, as the host")
    assert host.page.url == hosting.link
    assert "as the host" not in phone(hosting.link).sees("Tables").page.inner_text("body")
    host.tap("Remove Ben").page.locator("#dialog").get_by_text("Remove", exact=True).press("Enter")
    ben.sees("The host has removed you").page.reload()
    assert "Reconnecting" not in ben.sees("The host has removed you").page.inner_text("body")
    assert not ben.page.is_visible("#screens")
    ada.sees("The host removed Ben")
    host.tap("Close the table").page.locator("#dialog").get_by_text("Close", exact=True).press(
        "Enter"
    )
    ada.sees("The host has closed that table")


def test_a_wrong_link_gets_a_readable_page_and_a_stray_full_stop_is_forgiven(phone, hosting):
    wrong = phone(hosting.link.replace(hosting.hub.lobby.key, "wrong")).sees("does not work")
    assert wrong.page.evaluate("innerWidth") == 360
    for link in (hosting.link + ".", hosting.link[:-1] + "."):
        phone(link).sees("New table")
