"""A seat changes hands only by a choice that names it, and everyone concerned is told."""

import pytest

from rollhold.app.hosting.requests import Choose, Dismiss, Join, Start
from rollhold.errors import RollholdError
from tests.app.hosting.party import guest


def test_a_quiet_seat_is_not_open(party):
    party.start("Red").sleep("Red")
    assert (party.listing.has_room, party.listing.open_seat) == (False, None)
    for seat, refusal in ((None, "just started"), ("Red", "no longer open"), ("Computer", "open")):
        with pytest.raises(RollholdError, match=refusal):
            party.join("Blue", seat)
    assert party.seats_of("Red") == ["Red"] and party.seats_of("Blue") == []


def test_typing_a_players_name_does_not_give_their_seat(party):
    party.join("Red")
    party.sleep("Red")
    with pytest.raises(RollholdError, match="Add an initial"):
        party.send("Other", Join(party.table.code, "RED"))


@pytest.mark.parametrize("has_started", [False, True])
def test_a_player_agrees_to_a_claim_and_the_old_page_can_take_the_seat_back(has_started, party):
    for name in ("Red", "Blue"):
        party.join(name)
    if has_started:
        party.start("Red")
    party.choose("Scanner", "claim", "Red")
    assert party.seats_of("Scanner") == [] and party.seen_by("Watcher").claims == []
    with pytest.raises(RollholdError, match="Only another player"):
        party.answer("Scanner", agree=True)
    party.answer("Blue", agree=True)
    assert (party.seats_of("Scanner"), party.seats_of("Red")) == (["Red"], [])
    assert party.seen_by("Red").notices == ["Another browser now has your seat."]
    party.choose("Red", "take back", "Red")
    assert (party.seats_of("Scanner"), party.seats_of("Red")) == ([], ["Red"])
    assert party.seen_by("Scanner").notices == ["Red took the seat back, in another browser."]
    assert not (has_started and party.game.changed_hands)


def test_with_no_player_here_a_claim_goes_through_and_the_notice_outlasts_a_restart(party):
    party.start("Red").sleep("Red")
    party.choose("Scanner", "claim", "Red")
    party.restart()
    assert party.seats_of("Scanner") == ["Red"]
    (notice,) = party.seen_by("Red").notices
    party.send("Red", Dismiss(party.table.code, notice))
    assert party.seen_by("Red").notices == []


def test_a_claim_outwaits_a_reloading_player_but_not_one_who_has_gone(party):
    party.start("Red").choose("Scanner", "claim", "Red")
    party.sleep("Red", seconds=2)
    assert party.seats_of("Scanner") == []
    party.sleep()
    assert party.seats_of("Scanner") == ["Red"]


def test_someone_who_was_denied_cannot_wait_for_the_players_to_look_away(playing):
    playing.choose("Stranger", "claim", "Red")
    playing.answer("Red", agree=False)
    assert playing.seen_by("Stranger").notices == ["A player said that you are not Red."]
    playing.sleep("Red", "Blue", "Green")
    playing.choose("Stranger", "claim", "Red")
    playing.sleep()
    seen = playing.seen_by("Stranger")
    assert playing.seats_of("Stranger") == [] and seen.claims == []
    assert seen.notices[-1] == "No player is here to agree that you are Red."


def test_a_newcomer_gets_the_seat_that_they_name_and_none_of_its_wins(playing, store):
    playing.enter("Red", "66")
    for name in ("Red", "Blue", "Green"):
        playing.wish(name)
    playing.enter("Blue", "23")
    for name in ("Red", "Green"):
        playing.choose(name, "give up", name)
    assert playing.wins == [1, 0, 0]
    playing.join("Gold", seat="Red")
    assert playing.game.names == ("Gold", "Blue", "Green") and playing.listing.open_seat == "Green"
    assert playing.seen_by("Red").notices == ["Gold took over your seat."]
    assert playing.seen_by("Blue").notices[1:] == ["Gold took over Red's seat."]
    assert playing.wins == [0, 0, 0]
    assert not store.load(2).game.changed_hands  # as Red had not moved in it


def test_a_seat_taken_after_the_end_leaves_the_finished_game_as_it_was(playing, store):
    playing.enter("Red", "66")
    playing.choose("Red", "give up", "Red")
    playing.join("Gold", seat="Red")
    for name in ("Gold", "Blue", "Green"):
        playing.wish(name)
    assert (store.entry(1).names[0], playing.game.names[0]) == ("Red", "Gold")
    assert not store.load(1).game.changed_hands and not playing.game.changed_hands
    assert playing.wins == [0, 0, 0]


def test_the_computer_stands_in_only_for_someone_away_who_can_take_the_seat_back(playing):
    with pytest.raises(RollholdError, match="cannot be done"):
        playing.choose("Blue", "stand in", "Red")
    playing.sleep("Red")
    with pytest.raises(RollholdError, match="cannot be done"):
        playing.choose("Watcher", "stand in", "Red")
    playing.choose("Blue", "stand in", "Red")
    assert playing.game.seats[0].computer == "classic" and playing.listing.open_seat is None
    assert playing.seen_by("Red").notices == ["Blue gave your seat to the computer."]
    playing.choose("Red", "take back", "Red")
    assert playing.game.seats[0].is_person and not playing.game.changed_hands


@pytest.mark.parametrize("moves", [False, True])
def test_a_game_counts_unless_someone_else_really_moved(moves, playing, store):
    playing.enter("Red", "23")
    playing.sleep("Red")
    playing.choose("Blue", "stand in", "Red")
    playing.restart()
    playing.enter("Blue", "22" * moves)
    playing.choose("Red", "take back", "Red")
    playing.enter("Red", "66")
    assert store.entry(1).names[0] == "Red" and store.load(1).game.changed_hands == moves


def test_a_seat_that_is_out_of_sevens_can_change_hands_and_the_game_still_counts(party, store):
    party.start("Red", "Blue", "Green", game="sevens", target=20, real_dice=True)
    party.enter("Red", "666666")
    party.hold("Red")
    party.choose("Red", "give up", "Red")
    party.join("Gold", seat="Red")
    party.enter("Blue", "666666")
    party.hold("Blue")
    game = store.load(1).game
    assert party.table.game.is_over and game.names[0] == "Red" and not game.changed_hands


def test_a_rematch_that_a_stand_in_wins_is_not_the_absent_persons(playing, store):
    playing.enter("Red", "66")
    playing.sleep("Blue")
    for name in ("Red", "Green"):
        playing.wish(name)
    playing.choose("Red", "stand in", "Blue")
    playing.enter("Red", "66")
    entry = store.entry(2)
    assert entry.names[entry.winner] == "Computer for Blue" and playing.wins == [1, 0, 0]
    playing.choose("Blue", "take back", "Blue")
    playing.restart()
    assert playing.seats_of("Blue") == ["Blue"] and playing.wins == [1, 0, 0]


@pytest.mark.parametrize("browser", ["Red", "Other"])
def test_coming_back_to_ones_own_opened_seat_keeps_its_wins(browser, playing):
    playing.enter("Red", "66")
    for name in ("Red", "Blue", "Green"):
        playing.wish(name)
    playing.choose("Red", "give up", "Red")
    assert playing.seen_by("Red").sitters[0].actions == ["take back"]
    playing.sleep("Red", "Blue", "Green")
    playing.send(browser, Join(playing.table.code, "red", "Red", is_namesake=browser != "Red"))
    assert playing.seats_of(browser) == ["Red"] and playing.wins == [1, 0, 0]


def test_a_page_whose_seat_was_taken_back_does_not_wait_for_nobody(party):
    party.start("Red").sleep("Red")
    party.choose("New", "claim", "Red")
    party.choose("Red", "take back", "Red")
    party.sleep("Red")
    party.choose("New", "claim", "Red")
    assert party.seats_of("New") == ["Red"]


def test_the_maker_can_remove_anyone_and_close_the_table(party):
    for name in ("Red", "Blue"):
        party.join(name)
    assert party.seen_by("Blue").sitters[0].actions == ["claim"]
    party.send("Red", Choose(is_closed=True))
    party.choose("Red", "remove", "Blue")
    assert party.seen_by("Blue").notices == ["Red removed your seat."]
    with pytest.raises(RollholdError, match="closed to more"):
        party.join("Blue")
    party.send("Red", Join(party.table.code, "Gold"))
    assert party.seats_of("Red") == ["Red", "Gold"] and not party.listing.has_room


def test_after_a_minute_an_idle_maker_holds_nobody_up(party):
    for name in ("Red", "Blue"):
        party.sleep(seconds=100)
        party.join(name)
    party.sleep(seconds=59)
    with pytest.raises(RollholdError, match="maker"):
        party.send("Blue", Start())
    party.sleep(seconds=2)
    party.send("Blue", Choose(target=30))
    party.send("Blue", Start())
    assert party.game.rules.target == 30


def test_a_player_who_walks_off_with_the_page_open_can_be_replaced(playing):
    playing.sleep(seconds=121)
    assert [sitter.is_away for sitter in playing.seen_by("Blue").sitters] == [True, False, False]


def test_a_guest_whom_the_host_removes_has_no_way_back(playing):
    playing.table.remove(guest("Red"))
    assert playing.seen_by("Red").sitters[0].actions == ["take over"]
    assert playing.seen_by("Blue").notices == ["The host removed Red."]


def test_the_list_tells_waiting_playing_finished_and_deserted_apart(party):
    party.join("Red")
    stages = [party.listing.stage]
    stages.append(party.start("Red", target=2, real_dice=True).listing.stage)
    party.enter("Red", "22")
    stages.append(party.listing.stage)
    party.sleep("Red")
    assert [*stages, party.listing.stage] == ["waiting", "playing", "finished", "deserted"]
