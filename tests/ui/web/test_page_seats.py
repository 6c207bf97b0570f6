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
    scanner = phone(ada.sees("Ben").page.inner_text("#link") + ".").sees("Join Ada's table")
    scanner.gives("ben").sees("Is ben you?").tap("Yes").sees("Waiting for a player to agree")
    ada.sees("says they are Ben")
    assert ada.accessibility_faults() == []
    ada.tap("Yes")
    ben.sees("Another browser now has your seat")
    ada.tap("Start").sees("Start without them?").page.locator("#dialog").get_by_text(
        "Start", exact=True
    ).press("Enter")
    ada.move("Roll", "Round: 7").tap("Hold")
    scanner.sees("Your turn!")


def test_a_seat_that_is_left_goes_to_the_computer_and_back_or_to_a_newcomer(phone, hosting, store):
    ada, ben = two_at_a_table(phone, hosting.link)
    ada.context.set_offline(True)
    ben.sees("Ada is away").tap("Let the computer play").sees("Ada held, and banked 21")
    ada.context.set_offline(False)
    ada.sees("Ben gave your seat to the computer").tap("Take my seat back")
    ben.sees("Ada took the seat back").tap("Give up my seat", "Leave").sees("Tables")
    cy = phone(hosting.link).sees("Ben's seat is open").tap("Join")
    cy.sees("Take over Ben's seat?").gives("Cy").sees("Your turn!").move("Roll", "Cy rolled")
    ada.sees("Cy rolled")
    assert store.load().game.names == ("Computer for Ada", "Cy")


def test_the_last_player_to_give_up_their_seat_closes_the_table(phone, hosting):
    ada = phone(hosting.link, "Ada").tap("New table", "Start", "Give up my seat")
    watcher = phone(hosting.link).tap("Watch").sees("You are watching")
    ada.sees("the table closes").tap("Leave").sees("None yet")
    watcher.sees("Its last player has left")


def test_sitting_down_elsewhere_asks_first_and_a_removed_player_is_told(phone, hosting):
    ada, ben = two_at_a_table(phone, hosting.link)
    cy = phone(hosting.link, "Cy").tap("New table").sees("You start the game")
    ada.page.go_back()
    ada.name = ""
    ada.tap("Join").sees("You are in the game of Ada and Ben").tap("Leave it")
    expect(ada.page.get_by_label("Your name")).to_have_value("Ada")
    ada.page.keyboard.press("Enter")
    ben.sees("Ada has left the table")
    cy.tick("#is_closed").tap("Remove: Ada")
    expect(ada.sees("Cy removed your seat").page.locator("#join")).to_be_hidden()
    ada.sees("takes no more players")


def test_someone_in_a_new_browser_is_led_back_to_their_game(phone, hosting):
    phone(hosting.link, "Ada").tap("New table", "Start").move(
        "Roll", "Round: 7"
    ).context.set_offline(True)
    other = phone(hosting.link, "Ada").sees("Deserted").tap("New table").sees("at another table")
    other.tap("Yes, take me").move("Roll", "Round: 14")


def test_the_screen_stays_awake_until_the_game_is_over(phone, hosting):
    ada = phone(hosting.link, "Ada").tap("New table")
    ada.page.evaluate("""() => { window.locks = 0; navigator.wakeLock.request = async () => {
        locks += 1; return { release: () => (locks -= 1) }; }; }""")
    ada.page.fill("#target", "5")
    assert ada.tap("Start").sees("Your turn!").page.evaluate("locks") == 1
    assert ada.move("Roll", "Ada wins").page.evaluate("locks") == 0


def test_before_you_pass_closes_once_the_game_has_moved_on(phone, hosting, dice):
    dice("243315")
    ada = phone(hosting.link, "Ada").tap("New table")
    ada.page.select_option("#game", "sevens")
    ada.tap("Start").move("Roll", "Pick two").move("Pass", "Before you pass")
    second = ada.new_tab(ada.page.url)
    second.click("#pick-pairs")
    second.get_by_text("Pass +11").wait_for()
    second.keyboard.press("r")
    expect(ada.page.locator("#dialog")).to_be_hidden()


@pytest.mark.sweep
def test_twelve_phones_get_to_six_games(phone, hosting):
    """Two have one name. Every third guest first makes a table, or joins one, and goes Back."""
    names = iter(["Al", "Sam", "Bo", "Cy", "Di", "Sam", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"])
    pairs = [(phone(hosting.link, next(names)), phone(hosting.link, next(names))) for _ in range(6)]
    for number, (maker, friend) in enumerate(pairs):
        if number % 3 == 0:
            friend.tap("New table").sees("You start the game").page.go_back()
        link = maker.tap("New table").sees("You start the game").page.inner_text("#link")
        if number % 3 == 1:
            friend.tap("Join: Pig to 100 with Al").sees("Al starts the game").page.go_back()
        friend.sees("Tables").page.goto(link)
        friend.sees(f"Join {maker.name}'s table").gives(friend.name)
        if number == 2:
            friend.sees("Is Sam you?").tap("No").sees("Add an initial").gives("Sam B")
        friend.sees(f"{maker.name} starts the game")
    for maker, friend in pairs:
        maker.sees("You start the game").tap("Start").move("Roll", "Round: 7")
        friend.sees(f"{maker.name} rolled")
    overview = hosting.overview()
    assert [(each.players, each.stage) for each in overview.tables] == [
        (players, "playing")
        for players in (
            "Al and Sam",
            "Bo and Cy",
            "Di and Sam B",
            "Ed and Flo",
            "Gus and Hal",
            "Ivy and Jo",
        )
    ]
    assert len({each.name for each in overview.guests}) == len(overview.guests) == 12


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
    assert ada.sees("Ben to play").sees("1 win").page.evaluate("scrollY") == 0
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
