import pytest

from rollhold.app.coach import Coach
from rollhold.app.opening import auto_play, resume
from rollhold.app.preferences import PREFERENCES, Preferences, save_preference
from rollhold.app.replays import play_from
from rollhold.app.setup import set_up
from rollhold.app.view import Drama
from rollhold.games.pig.rules import PigRules
from rollhold.games.rules import Action, Position
from rollhold.games.sevens.rules import SevensRules
from rollhold.play.game import with_dice
from tests.app.driver import helped, keys, play_out, settle
from tests.support import every_game, game_of, reopen, scripted

PIG, SEVENS = PigRules(), SevensRules()


def allowed(view):
    return tuple("-R"[seat.roll.allowed] + "-S"[seat.stop.allowed] for seat in view.seats)


def states(view):
    return " ".join(die.state.name.lower() for die in view.dice)


def test_pig_in_every_phase(sit):
    coach = sit(scripted(PIG, "34 61 55 66", scores=(90, 0)))
    assert allowed(coach.view()) == ("R-", "--")
    view = keys(coach, "R")
    assert (allowed(view), view.seats[0].stop.label) == (("RS", "--"), "Hold +7")
    assert (view.caption, view.seats[0].score) == ("Round: 7", 90)
    view = keys(coach, "R")
    assert (allowed(view), states(view), view.caption) == (("--", "R-"), "lost lost", "Round lost")
    assert "loses the round's 7 points. Blue to play" in view.line
    view = keys(coach, "R H R")
    assert (allowed(view), view.prompt) == (("--", "--"), "Red wins, 102 to 10!")
    assert view.log == [("Red", "lost", "90"), ("Blue", "+10", "10"), ("Red", "+12", "102")]
    assert keys(coach, "R").refusal == "The game is over."


def test_the_dice_that_end_sevens_show_which_were_set_aside(sit):
    view = keys(sit(scripted(SevensRules(10), "354135 4424")), "R 1 3 R P")
    assert "took 14" in view.happened
    assert states(view) == "aside frozen aside frozen frozen frozen"


@every_game
@pytest.mark.parametrize("computer", [None, "perfect"])
def test_a_whole_game_is_stored_and_graded(rules, computer, sit, store):
    coach = sit(scripted(rules, "", computer=computer, stream=5))
    view = play_out(coach)
    (entry,) = store.entries()
    assert view.prompt.startswith(f"{entry.names[entry.winner]} wins")
    assert tuple(seat.score for seat in view.seats) == entry.scores
    assert entry.grades[0].cost > 0 and (entry.grades[1].cost == 0) == bool(computer)


def test_nobody_moves_for_the_computer(sit):
    coach = sit(scripted(PIG, "34", computer="classic", first=1))
    assert (coach.view().due, allowed(coach.view())) == (True, ("--", "--"))
    assert not coach.move(Action.ROLL) and coach.view().line == "It is Blue's turn."


def test_picking_pairs_for_a_player_lets_a_forced_pass_follow(sit):
    coach = sit(scripted(SEVENS, "243315 6666"))
    keys(coach, "R")
    assert coach.referee.table.pair == ()
    coach.referee.prefer(Preferences(pick_pairs=True))
    assert coach.referee.table.pair == (0, 5)
    keys(coach, "1")
    assert coach.referee.game.picked == (5,)
    assert keys(coach, "1 R").log == [("Red", "+24", "24")]


def test_a_hint_lasts_until_the_next_move_and_marks_the_rest_of_the_turn(sit):
    coach = sit(scripted(PIG, "45 33 22", scores=(50, 50)))
    assert keys(coach, "R R ?").hint.chances.endswith("60.5% if you roll, and 59.6% if you hold.")
    assert (keys(coach, "R H").hint, helped(coach)) == (None, [False, False, True, True])


def test_a_hint_that_never_came_is_no_help(sit):
    coach = sit(scripted(PIG, "45"))
    coach.move(Action.ROLL)
    coach.ask_for_hint()
    assert coach.wants_solution and coach.move(Action.STOP)
    assert helped(coach) == [False, False]


def test_live_chances_count_as_help_even_once_switched_off(sit):
    coach = sit(scripted(PIG, "55 55 22"))
    assert keys(coach, "R R").chances == ()
    coach.referee.prefer(Preferences(live_bar=True))
    assert dict(settle(coach).chances) == pytest.approx({0: 0.576010849625, 1: 0.423989150375})
    keys(coach, "R")
    coach.referee.prefer(Preferences())
    keys(coach, "H")
    assert helped(coach) == [False, False, True, True]


def test_the_tutor_questions_a_costly_move_and_not_the_best(sit):
    coach = sit(scripted(SEVENS, "166666 1111"), tutor=True, pick_pairs=True)
    assert "Best is to roll" in keys(coach, "R P").question.text
    assert (keys(coach, "!").seats[0].score, helped(coach)) == (24, [False, True])
    coach = sit(scripted(SEVENS, "166666 1111"), tutor=True, pick_pairs=True)
    assert (keys(coach, "R R").seats[0].score, any(helped(coach))) == (4, False)


def test_passing_with_a_pair_left_lying_asks_first_and_is_no_help(sit):
    coach = sit(scripted(SEVENS, "243315"))
    assert "7 more points" in keys(coach, "R P").question.text
    assert (keys(coach, "!").seats[0].score, any(helped(coach))) == (18, False)


def test_a_wiped_score_is_more_than_a_lost_round(sit):
    view = keys(sit(scripted(PIG, "11", scores=(40, 0))), "R")
    assert (view.drama, view.caption) == (Drama.DISASTER, "All 40 points wiped out!")


def test_a_referee_that_is_behind_tells_and_overwrites_nothing(sit, store, notices):
    coach = sit(scripted(PIG, "34 61"))
    keys(coach, "R")
    reopen(store, 1).roll()
    view = keys(coach, "H")
    assert "another window" in notices[0]
    assert (view.seats[0].score, view.player, store.entries()[0].scores) == (0, 1, (0, 0))


def test_a_broken_bot_stays_due_until_it_is_mended(sit, write):
    bot = write("bot.py", "def roll_again(p):\n    return 1 / 0")
    coach = sit(with_dice(set_up(PIG, ["Red"], [bot], first=1), None, "34"))
    view = settle(coach)
    assert "line 2: ZeroDivisionError" in view.fault and view.due
    write("bot.py", "def roll_again(p):\n    return False")
    assert settle(coach).seats[1].score == 7
    coach.close()


def test_first_game_tips_come_once(sit):
    def tips(game, line):
        coach = sit(game)
        return coach.view().tip + "".join(keys(coach, key).tip for key in line.split())

    pig, sevens = scripted(PIG, "34 61 55 22"), scripted(SEVENS, "243315 6666 243315")
    said = tips(pig, "R R R R") + tips(sevens, "R 2 3 R P R")
    lessons = ["Race to 100", "once you hold", "Hold before a 1", "77 loses", "A pair", "no pair"]
    assert [lesson for lesson in lessons if lesson not in said] == []
    assert tips(pig, "R R R R") + tips(sevens, "R 2 3 R P R") == ""


@every_game
def test_auto_play_needs_nobody_and_stores_nothing(rules, home):
    assert settle(Coach(auto_play(rules))).prompt.startswith("Classic ") and not home.exists()


def test_play_from_here_reaches_the_position_as_a_marked_game(sit):
    position = Position(51, 45, 7, 2, 77)
    coach = sit(play_from(game_of(SEVENS), position))
    assert coach.referee.table.position == position and "given dice" in coach.referee.game.marks


def test_preferences_last_and_damaged_ones_take_their_defaults(store):
    store.save_setting(PREFERENCES, Preferences(theme="pink", tutor="yes", pace="fast"))
    save_preference(store, "pick_pairs", True)
    assert store.setting(PREFERENCES) == Preferences(pace="fast", pick_pairs=True)


def test_a_look_at_the_map_counts_as_help_for_the_rest_of_the_turn(sit):
    coach = sit(scripted(PIG, "61 22 22 22"))
    keys(coach, "R")
    coach.referee.note_help()
    keys(coach, "R R H R H")
    assert helped(coach) == [False, False, True, True, False, False]


def test_one_players_hint_is_not_passed_to_another_by_an_undo(sit):
    coach = sit(game_of(PIG, real_dice=True))
    coach.referee.enter("34")
    assert keys(coach, "H ?").hint  # Blue's
    coach.referee.undo()
    assert settle(coach).hint is None
    coach.referee.enter("22")
    keys(coach, "H")
    assert helped(coach) == [False, False, False]


def test_help_outlasts_an_undo_within_the_turn_and_a_restart(sit, store):
    coach = sit(game_of(PIG, real_dice=True))
    coach.referee.enter("34")
    keys(coach, "? H")
    for _ in range(2):
        coach.referee.undo()
    coach = Coach(resume(store))
    for faces in ("22", "33"):
        coach.referee.enter(faces)
    keys(coach, "H")
    coach.referee.enter("22")
    keys(coach, "H")
    assert helped(coach) == [False, True, True, False, False]


def test_help_in_the_computers_turn_goes_to_the_next_person(sit):
    coach = sit(scripted(PIG, "66 66 22 61 22 61", computer="classic", first=1))
    coach.referee.note_help()
    keys(coach, "R H R H")
    assert helped(coach) == [False, False, False, False, True, False, False, False, False]


def test_a_hint_does_not_outlive_its_position(sit):
    coach = sit(game_of(PIG, real_dice=True))
    keys(coach, "?")
    coach.referee.enter("34")
    assert settle(coach).hint is None
    coach.referee.undo()
    assert settle(coach).hint is None


def test_a_win_that_is_taken_back_takes_its_review_with_it(sit):
    coach = sit(game_of(PigRules(5), real_dice=True))
    coach.referee.enter("34")
    assert settle(coach).review.winner == 0
    coach.referee.undo()
    assert settle(coach).review is None
