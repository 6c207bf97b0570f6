"""On a small phone, either way up, everything that a player needs is in view and uncovered."""

import pytest
from msgspec.structs import replace

from tests.support import in_the_sweep

pytestmark = pytest.mark.slow
SIZES = [(320, 568), (360, 640), (390, 664), (568, 320), (640, 360), (844, 340)]
NEEDED = (
    "#cards .name, #cards .score, #dice .die, #caption, #line, #hint, #controls button, #notice"
)
# An observer is first called after a layout, and after any that the page has made itself.
NEXT_FRAME = "new Promise((done) => new ResizeObserver(() => done()).observe(document.body))"
FIND_FAULTS = """(selector) => {
    const faults = document.documentElement.scrollWidth > innerWidth ? ["too wide"] : [];
    const shown = [...document.querySelectorAll(selector)].filter((each) => each.offsetWidth);
    for (const each of shown) {
        const {left, top, right, bottom} = each.getBoundingClientRect();
        const [x, y, name] = [(left + right) / 2, (top + bottom) / 2, each.id || each.outerHTML];
        const points = [[x, y], [left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]];
        if (!points.every((at) => each.contains(document.elementFromPoint(...at)))) {
            faults.push(`covered, or out of view: ${name}`);
        }
        if (each.scrollWidth > each.clientWidth + 1) faults.push(`cut short: ${name}`);
        if (each.matches("button") && each.offsetHeight < 30) faults.push(`too small: ${name}`);
    }
    return shown.length > 8 ? faults : ["too little is shown"];
}"""


def check_at_every_size(phone, needed=NEEDED):
    for width, height in SIZES:
        phone.page.set_viewport_size({"width": width, "height": height})
        phone.page.evaluate(NEXT_FRAME)
        assert phone.page.evaluate(FIND_FAULTS, needed) == [], (width, height)


@pytest.mark.parametrize("seats", [*in_the_sweep(2, 3, 4), 6])
@pytest.mark.parametrize("game", [*in_the_sweep("pig"), "sevens"])
@pytest.mark.parametrize("real_dice", [False, True], ids=["rolled", "real"])
def test_turn_scores_dice_line_and_buttons_fit(game, seats, real_dice, phone, hosting, dice):
    faces = {"pig": "56", "sevens": "243315"}[game]
    dice(faces)
    ada = phone(hosting.link, "Ada").tap("New table")
    ada.page.select_option("#game", game)
    ada.tick("#hints")
    if real_dice:
        ada.tick("#real_dice")
    ada.tap(*["Add a computer: classic"] * (seats - 1), "Start").sees("Your turn!")
    # As in a rematch, so that the wins need room too.
    (table,) = hosting.hub.lobby.tables.values()
    table.seating.places = tuple(replace(place, wins=1) for place in table.seating.places)
    ada.tap(*([f"Enter a {face}" for face in faces] if real_dice else ["Roll"])).sees("1 win")
    check_at_every_size(ada.sees("Ada rolled"))
    ada.tap("Hint").page.wait_for_selector("#hint")
    phone(hosting.link).tap("Watch", "Ada", "This is me")
    check_at_every_size(ada.sees("Is that so?"))


def test_the_ending_of_sevens_puts_the_lowest_score_first_and_undo_in_view(phone, hosting):
    ada = phone(hosting.link, "Ada").tap("New table")
    ada.page.select_option("#game", "sevens")
    ada.page.fill("#target", "20")
    ada.tick("#real_dice")
    ada.tap("Start", *["Enter a 6"] * 6).sees("No two dice").tap("Pass").sees("Computer wins")
    places = ada.page.locator("#cards .card")
    assert [places.nth(at).locator(".status").inner_text() for at in (0, 1)] == ["1.", "2."]
    assert "Computer" in places.first.inner_text()
    ada.page.wait_for_selector("#graph svg")
    check_at_every_size(ada)


def test_at_the_end_of_a_rematch_for_six_undo_is_where_it_was(phone, hosting):
    ada = phone(hosting.link, "Ada").tap("New table")
    ada.page.fill("#target", "12")
    ada.tick("#real_dice").tap(*["Add a computer: classic"] * 5, "Start").sees("Your turn!")
    (table,) = hosting.hub.lobby.tables.values()
    table.seating.places = tuple(replace(place, wins=1) for place in table.seating.places)

    def places_of_undo():
        for width, height in SIZES:
            ada.page.set_viewport_size({"width": width, "height": height})
            ada.page.evaluate(NEXT_FRAME)
            yield [round(each / 4) for each in ada.centre_of("Undo")]

    before = list(places_of_undo())
    ada.tap("Enter a 6", "Enter a 6").sees("2 wins").page.wait_for_selector("#graph svg")
    assert list(places_of_undo()) == before
    check_at_every_size(ada, "#next button, #cards .name, #cards .score, #undo")
