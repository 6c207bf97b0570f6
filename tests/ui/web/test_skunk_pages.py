"""Skunk on the projector and on phones, in Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.ui.web.client import ask

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("quick_count")]
NAMES = [
    f"{name} {letter}"
    for name in ("Alexandra", "Mohammed", "Ben", "Zoë")
    for letter in "ABCDEFGHIJ"
]
SPILLS = """[...document.querySelectorAll("html, #names, #leading, #felt, #slide, #invitation")]
  .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.id || box.tagName)"""


@pytest.fixture
def teacher(phone, hosting):
    return phone(hosting.projectors_link, viewport={"width": 1024, "height": 768}).sees("Scan")


@pytest.fixture
def pupil(phone, hosting):
    return lambda name, **options: (
        phone(hosting.pupils_link, **options).gives(name).sees("You are in")
    )


def press(teacher, key, then):
    teacher.page.keyboard.press(key)
    return teacher.sees(then)


def roll(teacher, then):
    """Press Space, and wait for the roll, even if it reads like the last."""
    before = teacher.page.get_attribute("#felt", "data-at")
    teacher.page.keyboard.press("Space")
    expect(teacher.page.locator("#felt")).not_to_have_attribute("data-at", before)
    return teacher.sees(then)


def test_a_lesson_from_the_first_name_to_the_download(teacher, pupil, skunk_dice, hosting):
    skunk_dice("34 66 12 11 12 12 55 61")
    ada, ben = pupil("<b>Ada"), pupil("Ben", viewport={"width": 320, "height": 568})
    roll(teacher.sees("<b>Ada"), "2 still standing")
    ada.move("Sit and bank 7", "Seated").page.reload()
    roll(teacher, "19 points")
    assert ada.sees("Seated").accessibility_faults() == teacher.accessibility_faults() == []
    ben.move("Sit and bank 19", "1st of 2")
    press(teacher.sees("Everyone is seated"), "Space", "Stand up for round 2")
    skunk_dice("12 12 12 55 61")
    for _ in range(4):
        roll(teacher, "")
    ada.move("Sit and bank 10", "2nd of 2")
    roll(teacher, "The winner, with 19")
    assert "Ada" not in teacher.page.inner_text("body")
    for title in (
        "our luck",
        "36 rolls",
        "Where we sat",
        "One more",
        "today's dice",
        "10,000 games",
    ):
        assert press(teacher, "Space", title).page.evaluate(SPILLS) == []
        assert teacher.accessibility_faults() == []
        if title == "36 rolls":
            assert teacher.page.locator("#grid [data-drama]:visible").count() == 36
    assert ben.sees("Luck").page.evaluate(SPILLS) == []
    with teacher.sees("36.29").page.expect_download() as download:
        teacher.tap("Download CSV")
    assert "\n1,<b>Ada,2,17," in Path(download.value.path()).read_text("utf-8-sig")
    assert hosting.hub.lobby.host_key not in teacher.page.url + teacher.page.content()
    teacher.tap("Close table", "Close the table")
    ada.sees("no longer at the table")


def test_40_names_can_be_read_from_the_back(teacher, hosting, connection, skunk_dice, monkeypatch):
    monkeypatch.setattr("rollhold.ui.web.skunk_room.LONGEST_WAIT", 0)
    skunk_dice("34")
    for number, name in enumerate(NAMES):
        ask(
            client := connection(f"{hosting.pupils_link}/"),
            "Hello",
            "link",
            secrets=[f"{number:032}"],
        )
        ask(client, "Join", '"me":{', name=name)
    size = "parseFloat(getComputedStyle(document.getElementById('names')).fontSize)"
    assert teacher.sees("40 players").page.evaluate(SPILLS) == []
    assert roll(teacher, "40 still standing").page.evaluate(SPILLS) == []
    assert teacher.page.evaluate(size) >= 24


def test_the_sliders_find_the_line_with_no_phones_at_all(teacher, skunk_dice):
    skunk_dice("34 12")
    press(roll(teacher, "7 points"), "e", "All sat")
    skunk_dice("12")
    for _ in range(4):
        roll(teacher, "is over")
    for title in ("Today's rounds", "36 rolls", "Where we sat", "One more"):
        press(teacher, "Space", title)
    for points, bank, choice in (
        (18, 0, "Stand"),
        (19, 0, "Sit"),
        (10, 90, "Either"),
        (10, 95, "Sit"),
    ):
        teacher.page.get_by_role("slider").first.fill(str(points))
        teacher.page.get_by_role("slider").last.fill(str(bank))
        assert teacher.page.inner_text("#weighing b") == choice
    teacher.move("Show the line", "11 × points + bank = 200")  # noqa: RUF001


@pytest.mark.parametrize(("width", "height"), [(320, 568), (568, 320)])
def test_the_longest_name_leaves_the_button_in_view(width, height, teacher, pupil, skunk_dice):
    skunk_dice("34")
    ada = pupil("W" * 60, viewport={"width": width, "height": height})
    roll(teacher, "7 points")
    assert ada.sees("Sit and bank 7").page.evaluate(SPILLS) == []


def test_the_count_is_on_the_phones_and_undo_stops_it(teacher, pupil, monkeypatch):
    monkeypatch.setattr("rollhold.ui.web.skunk_room.TICK", 10_000)
    ada = pupil("Ada")
    teacher.page.keyboard.press("Space")
    expect(ada.page.locator("#count")).to_have_text("3")
    press(teacher, "u", "1 player so far")


def test_real_dice_are_typed_and_mended(teacher, pupil):
    ada = pupil("Ada")
    press(teacher.tick("#real-dice"), "Space", "Throw the dice")
    press(press(teacher, "6", "6 and"), "Backspace", "Throw the dice")
    press(teacher, "7", "no face 7")
    press(press(teacher, "3", "3 and"), "4", "7 points")
    press(teacher, "5", "Press Space first")
    ada.move("Sit and bank 7", "Seated")
    press(teacher, "u", "Enter the dice again")
    press(press(teacher, "3", "3 and"), "5", "8 points")
    ada.sees("Sit and bank 8").sees("taken back")


@pytest.mark.parametrize("is_in_time", [True, False])
def test_a_tap_with_no_network_is_sent_when_that_is_back(
    is_in_time, teacher, pupil, skunk_dice, monkeypatch
):
    monkeypatch.setattr("rollhold.ui.web.skunk_room.LONGEST_WAIT", 0)
    skunk_dice("34 22")
    ada = pupil("Ada")
    roll(teacher, "7 points")
    ada.sees("Sit and bank 7").context.set_offline(True)
    ada.sees("Reconnecting").move("Sit and bank 7", "Sending")
    if not is_in_time:
        roll(teacher, "11 points")
    ada.context.set_offline(False)
    ada.reconnects().sees("You banked 7" if is_in_time else "too late")


def test_a_second_phone_is_asked_about_and_the_teacher_renames_and_removes(
    teacher, pupil, phone, hosting
):
    old = pupil("Sam")
    new = phone(hosting.pupils_link).gives("sam").move("Yes, that is me", "Ask your teacher")
    teacher.sees("Is Sam on a new phone?").tap("Yes")
    old.sees("no longer at the table")
    teacher.tap("Names").page.locator("#class button").click()
    teacher.page.get_by_label("Name", exact=True).fill("Sam B")
    teacher.page.keyboard.press("Enter")
    new.sees("Sam B")
    teacher.tap("Rename or remove Sam B", "Remove", "Yes, remove").sees("Scan")


def test_only_the_hosts_page_offers_skunk_or_opens_the_projector(phone, hosting):
    assert "Skunk" not in phone(hosting.link).sees("New table").page.inner_text("body")
    phone(f"{hosting.link}projector").sees("needs the projector's link")
    phone(hosting.hosts_link).move("Skunk", "Scan the code")
