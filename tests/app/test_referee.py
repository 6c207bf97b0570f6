from dataclasses import replace

import pytest

from rollhold.app.opening import auto_play
from rollhold.app.preferences import Preferences, keep_preference, load_preferences
from rollhold.app.setup import play_from, set_up
from rollhold.app.view import Drama
from rollhold.games.pig.rules import PigRules
from rollhold.games.rules import Action, Position
from rollhold.games.sevens.rules import SevensRules
from rollhold.play.table import with_dice
from tests.app.driver import keys, play_out, settle
from tests.support import every_game, game_of, reopen, scripted

PIG, SEVENS = PigRules(), SevensRules()


def allowed(view):
    return tuple("-R"[seat.roll.allowed] + "-S"[seat.stop.allowed] for seat in view.seats)


def states(view):
    return " ".join(die.state.name.lower() for die in view.dice)


def helped(referee):
    return [move.helped for move in referee.game.moves]


def test_pig_in_every_phase(sit):
    referee = sit(scripted(PIG, "34 61 55 66", scores=(90, 0)))
    assert allowed(referee.view()) == ("R-", "--")
    view = keys(referee, "R")
    assert (allowed(view), view.seats[0].stop.label) == (("RS", "--"), "Hold +7")
    assert (view.caption, view.seats[0].score) == ("Round: 7", 90)
    view = keys(referee, "R")
    assert (allowed(view), states(view), view.caption) == (("--", "R-"), "lost lost", "Round lost")
    assert "loses the round's 7 points. Blue to play" in view.line
    view = keys(referee, "R H R")
    assert (allowed(view), view.prompt) == (("--", "--"), "Red wins, 102 to 10!")
    assert view.log == [("Red", "lost", "90"), ("Blue", "+10", "10"), ("Red", "+12", "102")]
    assert keys(referee, "R").refusal == "The game is over."


def test_the_dice_that_end_sevens_show_which_were_set_aside(sit):
    view = keys(sit(scripted(SevensRules(10), "354135 4424")), "R 1 3 R P")
    assert "took 14" in view.happened
    assert states(view) == "aside frozen aside frozen frozen frozen"


@every_game
@pytest.mark.parametrize("computer", [None, "perfect"])
def test_a_whole_game_is_stored_and_graded(rules, computer, sit, store):
    referee = sit(scripted(rules, "", computer=computer, stream=5))
    view = play_out(referee)
    (entry,) = store.entries()
    assert view.prompt.startswith(f"{entry.names[entry.winner]} wins")
    assert tuple(seat.score for seat in view.seats) == entry.scores
    assert entry.grades[0].cost > 0 and (entry.grades[1].cost == 0) == bool(computer)


def test_nobody_moves_for_the_computer(sit):
    referee = sit(scripted(PIG, "34", computer="classic", first=1))
    assert (referee.view().due, allowed(referee.view())) == (True, ("--", "--"))
    assert not referee.move(Action.ROLL) and referee.view().line == "It is Blue's turn."


def test_picking_pairs_for_a_player_lets_a_forced_pass_follow(sit):
    referee = sit(scripted(SEVENS, "243315 6666"))
    keys(referee, "R")
    assert referee.table.pair == ()
    referee.prefer(Preferences(pick_pairs=True))
    assert referee.table.pair == (0, 5)
    keys(referee, "1")
    assert referee.game.picked == (5,)
    assert keys(referee, "1 R").log == [("Red", "+24", "24")]


def test_a_hint_lasts_until_the_next_move_and_marks_the_rest_of_the_turn(sit):
    referee = sit(scripted(PIG, "45 33 22", scores=(50, 50)))
    assert keys(referee, "R R ?").hint.chances == ["Roll: 60.5%", "Hold: 59.6%"]
    assert (keys(referee, "R H").hint, helped(referee)) == (None, [False, False, True, True])


def test_a_hint_that_never_came_is_no_help(sit):
    referee = sit(scripted(PIG, "45"))
    referee.move(Action.ROLL)
    referee.ask_for_hint()
    assert referee.wants_solution and referee.move(Action.STOP)
    assert helped(referee) == [False, False]


def test_live_chances_count_as_help_even_once_switched_off(sit):
    referee = sit(scripted(PIG, "55 55 22"))
    assert keys(referee, "R R").chances == ()
    referee.prefer(Preferences(live_bar=True))
    assert dict(settle(referee).chances) == pytest.approx({0: 0.576010849625, 1: 0.423989150375})
    keys(referee, "R")
    referee.prefer(Preferences())
    keys(referee, "H")
    assert helped(referee) == [False, False, True, True]


def test_the_tutor_questions_a_costly_move_and_not_the_best(sit):
    referee = sit(scripted(SEVENS, "166666 1111"), tutor=True, pick_pairs=True)
    assert "Best is to roll" in keys(referee, "R P").question.text
    assert (keys(referee, "!").seats[0].score, helped(referee)) == (24, [False, True])
    referee = sit(scripted(SEVENS, "166666 1111"), tutor=True, pick_pairs=True)
    assert (keys(referee, "R R").seats[0].score, any(helped(referee))) == (4, False)


def test_passing_with_a_pair_left_lying_asks_first_and_is_no_help(sit):
    referee = sit(scripted(SEVENS, "243315"))
    assert "7 more points" in keys(referee, "R P").question.text
    assert (keys(referee, "!").seats[0].score, any(helped(referee))) == (18, False)


def test_a_wiped_score_is_more_than_a_lost_round(sit):
    view = keys(sit(scripted(PIG, "11", scores=(40, 0))), "R")
    assert (view.drama, view.caption) == (Drama.DISASTER, "All 40 points wiped out!")


def test_a_referee_that_is_behind_tells_and_overwrites_nothing(sit, store, notices):
    referee = sit(scripted(PIG, "34 61"))
    keys(referee, "R")
    reopen(store, 1).roll()
    view = keys(referee, "H")
    assert "another window" in notices[0]
    assert (view.seats[0].score, view.player, store.entries()[0].scores) == (0, 1, (0, 0))


def test_a_broken_bot_stays_due_until_it_is_mended(sit, write):
    bot = write("bot.py", "def roll_again(p):\n    return 1 / 0")
    referee = sit(replace(with_dice(set_up(PIG, ["Red"], [bot]), None, "34"), first=1))
    view = settle(referee)
    assert "line 2: ZeroDivisionError" in view.fault and view.due
    write("bot.py", "def roll_again(p):\n    return False")
    assert settle(referee).seats[1].score == 7
    referee.close()


def test_first_game_tips_come_once(sit):
    def tips(game, line):
        referee = sit(game)
        return referee.view().tip + "".join(keys(referee, key).tip for key in line.split())

    pig, sevens = scripted(PIG, "34 61 55 22"), scripted(SEVENS, "243315 6666 243315")
    said = tips(pig, "R R R R") + tips(sevens, "R 2 3 R P R")
    lessons = ["Race to 100", "once you hold", "Hold before a 1", "77 loses", "A pair", "no pair"]
    assert [lesson for lesson in lessons if lesson not in said] == []
    assert tips(pig, "R R R R") + tips(sevens, "R 2 3 R P R") == ""


@every_game
def test_auto_play_needs_nobody_and_stores_nothing(rules, home):
    assert settle(auto_play(rules)).prompt.startswith("Classic ") and not home.exists()


def test_play_from_here_reaches_the_position_as_a_marked_game(sit):
    position = Position(51, 45, 7, 2, 77)
    referee = sit(play_from(game_of(SEVENS), position))
    assert referee.table.position == position and "given dice" in referee.game.marks


def test_preferences_last_and_damaged_ones_take_their_defaults(store):
    store.keep_setting("window", {"theme": "pink", "tutor": "yes", "pace": "fast"})
    keep_preference(store, "pick_pairs", True)
    assert load_preferences(store) == Preferences(pace="fast", pick_pairs=True)


def test_a_look_at_the_map_counts_as_help_for_the_rest_of_the_turn(sit):
    referee = sit(scripted(PIG, "61 22 22 22"))
    keys(referee, "R")
    referee.note_help()
    keys(referee, "R R H R H")
    assert helped(referee) == [False, False, True, True, False, False]
