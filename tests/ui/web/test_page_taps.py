"""No button appears under a finger that is still tapping, and no roll is made up."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.ui.web.phone import two_at_a_table

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("dice")]
UPRIGHT, SIDEWAYS = {"width": 320, "height": 568}, {"width": 640, "height": 360}


def requests_from(phone):
    return [each["do"] for each in map(json.loads, phone.sent) if each["do"] != "Ping"]


@pytest.mark.parametrize("viewport", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_taps_after_a_winning_roll_leave_the_verdict_alone(viewport, phone, hosting):
    ada = phone(hosting.link, "Ada", viewport=viewport).tap("New table")
    ada.page.fill("#target", "5")
    roll = ada.tap("Start").sees("Your turn!").centre_of("Roll")
    ada.move("Roll", "Ada wins").look()  # so that only the layout is tested
    expect(ada.button("Rematch")).to_be_enabled()
    ada.page.mouse.click(*roll)
    assert requests_from(ada)[-1] == "Move" and not ada.page.is_visible("#dialog")


def test_a_tests_tap_is_not_lost_to_news_that_comes_while_it_is_down(phone, hosting):
    ada = phone(hosting.link, "Ada").tap("New table").sees("You start the game").look()
    # Sevens has no menu of variants, so choosing it moves the box up.
    ada.page.evaluate("""() => {
      onpointerdown = () => { game.value = "sevens"; game.onchange(); onpointerdown = null; };
    }""")
    ada.page.click("#real_dice", delay=300)
    ada.sees("Sevens to 77")
    assert any("real_dice" in request for request in ada.sent)


def test_a_button_that_comes_under_a_tapping_finger_waits_until_it_rests(phone, hosting):
    ada, ben = two_at_a_table(phone, hosting.link)
    roll = ben.centre_of("Roll")
    ben.tap_blindly(roll)
    ada.context.set_offline(True)
    ben.button("Let the computer play").wait_for()
    for _ in range(4):
        ben.tap_blindly(roll)
    expect(ben.button("Let the computer play")).to_be_enabled()
    assert "ChangeSeat" not in requests_from(ben)
    ben.look()
    ben.tap_blindly(roll)
    ben.sees("Ada rolled")


def test_a_second_tap_on_undo_lands_on_undo(phone, hosting):
    ada = phone(hosting.link, "Ada").tap("New table")
    ada.tick("#real_dice")
    ada.tap("Start", "Enter a 5", "Enter a 6").sees("Round: 11").tap("Hold").sees("throw 2 dice")
    undo = ada.tap("Enter a 6", "Enter a 6").sees("Round: 12").centre_of("Undo")
    ada.tap("Enter a 6", "Enter a 6").sees("Computer held")
    ada.tap_blindly(undo)
    expect(ada.button("Go on")).to_be_visible()
    ada.tap_blindly(undo)
    ada.sees("undid Computer's roll of 6 and 6")
    assert requests_from(ada)[-2:] == ["Undo", "Undo"]


def test_quick_undos_all_count_and_a_tap_that_is_ignored_shows_it(phone, hosting, store):
    ada, _ = two_at_a_table(phone, hosting.link, real_dice=True)
    ada.tap(*(f"Enter a {face}" for face in "234566")).sees("Round: 26")
    ada.look().page.dblclick("#undo")
    ada.sees("Round: 5").look().page.dblclick("#stop")
    expect(ada.sees("banked 5").page.locator("#stop")).to_have_class(re.compile("ignored"))
    assert rolls(store) == [(2, 3)]


def test_no_table_moves_while_the_list_is_in_view(phone, hosting):
    first, _ = (
        phone(hosting.link, name).tap("New table").sees("You start") for name in ("Al", "Bo")
    )
    looker = phone(hosting.link, "Cy").sees("Bo")
    join = looker.centre_of("Join: Pig to 100 with Bo")
    phone(hosting.link, "Di").tap("New table")
    first.tap("Leave")
    looker.sees("Di").sees("This table has closed")
    assert looker.centre_of("Join: Pig to 100 with Bo") == join
    assert looker.wait(3000).page.locator("#tables li").count() == 2


class SlowNetwork:
    """Holds back the server's answers, as a long delay would, until told to deliver them."""

    def __init__(self, phone):
        self.held, self.is_slow = [], False
        phone.page.route_web_socket(re.compile("socket"), self._route)
        phone.page.reload()

    def _route(self, page):
        self.page = page
        page.connect_to_server().on_message(
            lambda text: self.held.append(text) if self.is_slow else page.send(text)
        )

    def deliver(self):
        self.is_slow = False
        while self.held:
            self.page.send(self.held.pop(0))


def rolls(store):
    return [move.faces for move in store.load().game.moves if move.is_roll]


def test_real_dice_tapped_ahead_of_a_slow_network_are_recorded_as_tapped(phone, hosting, store):
    ada, ben = two_at_a_table(phone, hosting.link, real_dice=True)
    network = SlowNetwork(ada)
    ada.sees("Your turn!")
    network.is_slow = True
    for face in "345662":
        ada.tap_blindly(ada.centre_of(f"Enter a {face}"))
    ada.tap_blindly(ada.centre_of("Hold"))
    ada.sees("Sending 3 4 5 6 6 2 Hold")
    network.deliver()
    ben.sees("banked 26")
    assert rolls(store) == [(3, 4), (5, 6), (6, 2)]


def test_after_one_face_is_missed_the_rest_make_no_roll(phone, hosting, store):
    ada, ben = two_at_a_table(phone, hosting.link, real_dice=True)
    network = SlowNetwork(ben)
    ben.sees("Ada to play")
    network.is_slow = True
    ada.tap("Enter a 3", "Enter a 4").move("Hold", "banked 7")
    ben.tap_blindly(ben.centre_of("Enter a 5"))  # before this page knows whose turn it is
    network.deliver()
    ben.sees("Your turn!")
    for face in "662":
        ben.tap_blindly(ben.centre_of(f"Enter a {face}"))
    ben.sees("That 5 6 6 2 was not entered").look().tap("Enter a 5")
    expect(ben.button("Hold")).to_be_disabled()
    ben.tap("Enter a 6").sees("Round: 11")
    assert rolls(store) == [(3, 4), (5, 6)]
