from dataclasses import replace

import pytest

from rollhold import PigRules, SevensRules
from rollhold.app.setup import remember_setup, set_up
from rollhold.app.view import Drama
from rollhold.play.game import LiveGame, with_dice
from rollhold.ui.window.table import pacer
from tests.support import game_of, random_game, scripted

PIG, SEVENS = PigRules(), SevensRules()


def test_pigs_buttons_in_every_phase(open_window):
    ui = open_window(scripted(PIG, "34 61 55 66", scores=(90, 0)))
    red, blue = ui.play.buttons
    assert (ui.enabled, ui.window.windowTitle()) == (("R-", "--"), "Red's Game of Pig")
    ui.click(red.roll)
    assert (ui.enabled, red.stop.text(), ui.cards[0].score.text()) == (
        ("RS", "--"),
        "Hold +7",
        "90",
    )
    assert ui.play.caption.text() == "Round: 7"
    ui.click(red.roll)
    assert (ui.enabled, [die.face for die in ui.dice]) == (("--", "R-"), [6, 1])
    assert "loses the round's 7 points. Blue to play" in ui.status
    ui.click(blue.roll)
    assert ui.enabled == ("--", "RS")
    ui.click(blue.stop, red.roll)
    assert (ui.enabled, ui.popup.heading.text()) == (("--", "--"), "Red wins, 102 to 10!")
    assert ui.side.log.grid.rows == [
        ("Red", "lost", "90"),
        ("Blue", "+10", "10"),
        ("Red", "+12", "102"),
    ]


def test_sevens_buttons_and_dice_in_every_phase(open_window):
    ui = open_window(scripted(SEVENS, "243315 5662 16 246622", scores=(0, 60)))
    red, blue = ui.play.buttons

    def looks():
        return [die.look.split()[-1] if die.look != "can be picked" else "?" for die in ui.dice]

    assert (ui.enabled, [die.face for die in ui.dice]) == (("R-", "--"), [None] * 6)
    ui.click(red.roll)
    assert (ui.enabled, red.stop.text()) == (("RS", "--"), "Pass +18")
    assert looks() == ["?", "?", "?", "?", "rolled", "?"] and "saves 7" in ui.status
    ui.click(red.roll)
    assert len(ui.table.steps) == 1 and "first set aside two dice" in ui.status
    ui.click(ui.dice[4], ui.dice[0], ui.dice[0], ui.dice[1], ui.dice[2])
    assert (ui.table.game.picked, red.stop.text(), red.roll.text()) == (
        (1, 2),
        "Pass +11",
        "Roll 4 dice",
    )
    ui.click(red.roll, ui.dice[1], ui.dice[0], ui.dice[5])
    assert looks() == ["picked", "aside", "aside", "rolled", "rolled", "picked"]
    ui.click(red.roll, ui.dice[3], ui.dice[4])
    assert (ui.enabled, red.stop.text()) == (("-S", "--"), "Pass +0")
    ui.click(red.stop)
    assert (ui.enabled, [die.face for die in ui.dice]) == (("--", "R-"), [None] * 6)
    ui.click(blue.roll, ui.dice[0])
    assert (ui.enabled, looks()) == (("--", "-S"), ["frozen"] * 6)
    ui.click(blue.stop)
    assert (ui.enabled, ui.popup.heading.text()) == (("--", "--"), "Red wins, 0 to 82!")


@pytest.mark.parametrize(
    ("rules", "computer"), [(PigRules(30), "perfect"), (SevensRules(30), None)]
)
def test_a_whole_game_by_clicks(rules, computer, open_window, store):
    game = with_dice(
        set_up(rules, ["Red"] if computer else ["Red", "Blue"], [computer] * bool(computer)), 5, ()
    )
    ui, seen = open_window(game), set()
    ui.pacer.changed.connect(lambda: seen.add(ui.enabled[1]))
    ui.play_out()
    assert ui.popup.heading.text().startswith(f"{game.game.names[ui.table.winner]} wins")
    assert [int(card.score.text()) for card in ui.cards] == list(store.entries()[0].scores)
    assert (seen == {"--"}) == bool(computer)
    ui.tap(ui.popup.buttons["Rematch"])
    assert (ui.table.game.first, ui.table.game.names, ui.popup) == (1, game.game.names, None)


def test_pick_pairs_for_me_is_off_at_first_and_lasts(open_window):
    ui = open_window(scripted(SEVENS, "243315"))
    ui.keys("R")
    assert ui.table.pair == ()
    ui.menu("Pick Pairs for Me")
    assert ui.table.pair == (0, 5)
    ui = open_window(scripted(SEVENS, "243315"))
    ui.keys("R 1")
    assert ui.table.game.picked == (5,)


def test_the_computer_waits_between_rolls_and_can_be_skipped(open_window, monkeypatch):
    monkeypatch.setitem(pacer.PAUSES, "slow", 600_000)
    ui = open_window(scripted(PIG, "66 34 22", computer="classic", first=1), pace="slow")
    ui.wait(100)
    assert (ui.table.steps, ui.enabled, ui.play.skip.isVisible()) == ([], ("--", "--"), True)
    ui.keys("S")
    assert (ui.table.scores, ui.play.skip.isVisible()) == ((0, 23), False)


def test_auto_play_stores_nothing_and_gives_the_game_back(open_window, store):
    ui = open_window(scripted(replace(SEVENS, target=30), "243315"))
    ui.keys("R")
    ui.menu("Auto Play")
    assert ui.enabled == ("--", "--")
    ui.settle()
    assert ui.popup.heading.text().startswith("Classic ")
    ui.click(ui.popup.buttons["Back to my game"])
    assert (len(store.entries()), ui.table.state.faces) == (1, (2, 4, 3, 3, 1, 5))


def test_switching_games_and_back_finds_the_game_as_it_was(open_window):
    ui = open_window(scripted(PIG, "34"))
    ui.click(ui.buttons(0).roll, ui.window.switch["sevens"])
    assert (len(ui.dice), ui.window.goal.text()) == (6, "First to 77 loses")
    ui.click(ui.window.switch["pig"], ui.window.switch["pig"])
    assert ui.table.position.points == 7
    assert [button.isChecked() for button in ui.window.switch.values()] == [True, False]


def test_new_game_checks_its_fields_gives_strengths_and_remembers(open_window):
    ui = open_window(set_up(PIG))
    ui.keys("Ctrl+N")
    dialog = ui.popup
    assert "easy wins 38 and classic wins 47" in dialog.note.text()
    mine, theirs = dialog.seats.rows
    mine.name.setEditText("Ada")
    dialog.variant.setCurrentIndex(dialog.variant.findData("big"))
    dialog.target.setValue(40)
    theirs.who.setCurrentIndex(theirs.who.findData("easy"))
    assert not mine.score.isVisible()
    ui.click(dialog.seats.with_scores)
    mine.score.setValue(40)
    ui.click(dialog.start_button)
    assert ui.popup is dialog and "0 to 39" in dialog.note.text()
    mine.score.setValue(9)
    ui.keys("Return")
    first = ui.table.game
    assert (first.rules, first.names[0], first.seats[1].computer) == (
        PigRules(40, "big"),
        "Ada",
        "easy",
    )
    ui.keys("Ctrl+N Return")
    assert ui.table.game is not first and replace(ui.table.game, id=first.id) == first
    assert first.scores == (9, 0)


def test_the_players_stay_when_new_game_changes_the_game(open_window, store):
    remember_setup(store, set_up(PIG, ["Mia", "Leo"]))
    ui = open_window(set_up(PIG))
    ui.keys("Ctrl+N Down Return")
    assert (ui.table.rules, ui.table.game.names) == (SEVENS, ("Mia", "Leo"))


def test_a_store_that_fails_is_reported_once_and_play_goes_on(open_window, home):
    ui = open_window(scripted(PIG, "34 25"))
    (home / "rollhold.sqlite3").unlink()
    (home / "rollhold.sqlite3").mkdir()
    ui.keys("R R H")
    assert (ui.table.scores, ui.window.banner.notice.text().count("nothing is being saved")) == (
        (14, 0),
        1,
    )
    assert "Cannot use" in ui.tab("History").message.text()


def test_a_store_damaged_in_mid_game_is_reported_in_the_window(open_window, home):
    ui = open_window(scripted(PIG, "34 25"))
    ui.keys("R")
    (home / "rollhold.sqlite3").write_bytes(b"not a database" * 99)
    ui.keys("R")
    (aside,) = home.glob("damaged-*")
    assert str(aside) in ui.window.banner.notice.text()


def test_a_bot_that_breaks_is_reported_in_the_window(open_window, write):
    bot = write("bot.py", "def roll_again(p):\n    return 1 / 0")
    ui = open_window(with_dice(set_up(PIG, computers=[bot], first=1), None, "34"))
    ui.until(lambda: "line 2: ZeroDivisionError" in ui.status)
    assert len(ui.table.steps) == 1
    write("bot.py", "def roll_again(p):\n    return False")
    ui.click(ui.play.skip)
    assert ui.table.scores == (0, 7)


def test_a_tip_is_shown_on_the_table(open_window):
    assert open_window(scripted(PIG, "")).play.tip.text().startswith("Race to 100")


@pytest.mark.parametrize("less_motion", [False, True])
def test_less_motion_means_no_tumbling_and_no_confetti(less_motion, open_window, real_pace):
    ui = open_window(scripted(PigRules(5), "34"), less_motion=less_motion)
    ui.press("R")
    assert all(die.spin for die in ui.dice) != less_motion
    ui.until(lambda: ui.popup)
    assert ui.navigator.confetti.isVisible() != less_motion


def test_new_game_adds_and_removes_seats_and_offers_known_names(open_window, store):
    store.save(LiveGame(random_game(PIG, 1, names=("Mia", "Leo"))))
    ui = open_window(set_up(PIG))
    ui.keys("Ctrl+N")
    seats = ui.popup.seats
    ui.click(seats.add)
    ui.wait(20)
    ui.click(seats.add)
    ui.wait(20)
    ui.click(seats.rows[0].remove)
    seats.rows[1].name.setCurrentIndex(1)
    ui.keys("Return")
    assert ui.table.game.names == ("Computer", "Leo", "Player 3")


def test_real_dice_take_one_key_or_click_each_and_can_be_undone(open_window):
    ui = open_window(game_of(PigRules(12), real_dice=True))
    ui.keys("6 Backspace 3")
    assert [die.face for die in ui.dice] == [3, None]
    ui.click(ui.play.keypad.keys[3])
    ui.keys("9")
    assert "no face 9" in ui.status
    ui.keys("6 6")
    assert ui.popup.heading.text() == "Red wins, 19 to 0!"
    ui.keys("Ctrl+Z")
    assert (ui.popup, ui.table.position.points) == (None, 7)
    ui.keys("U")
    assert ui.table.steps == []


def test_with_real_dice_hold_waits_for_the_whole_roll(open_window):
    ui = open_window(game_of(PIG, real_dice=True))
    ui.keys("6 6 1 H")
    assert (ui.table.scores, ui.buttons(0).stop.isEnabled()) == ((0, 0), False)


def test_the_table_has_new_game_pick_pairs_and_dice_that_roll_on_a_click(open_window):
    ui = open_window(scripted(PIG, "34 11", scores=(9, 0)))
    ui.click(ui.dice[0], ui.dice[1])
    assert (ui.play.felt.drama, ui.play.pick_pairs.isVisible()) == (Drama.DISASTER, False)
    ui.click(ui.side.new_game)
    assert ui.popup.windowTitle() == "New Game"
    ui.keys("Escape")
    ui = open_window(scripted(SEVENS, "246622"))
    ui.click(ui.play.pick_pairs, ui.dice[0])
    assert ui.table.scores == (22, 0)


def test_no_confetti_falls_for_the_computer(open_window):
    ui = open_window(scripted(PigRules(5), "34", computer="easy", first=1))
    ui.until(lambda: ui.popup)
    assert not ui.navigator.confetti.isVisible()
