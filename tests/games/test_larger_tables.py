import random
from dataclasses import replace

import pytest

from rollhold.games.dice import Dice, random_faces
from rollhold.games.pig.rules import PigRules
from rollhold.games.rules import Action, Move
from rollhold.games.sevens.rules import SevensRules
from rollhold.play.game import LiveGame
from rollhold.play.table import new_game
from rollhold.players import find_player
from rollhold.records.reading import read_record
from rollhold.records.writing import write_record
from rollhold.storage.saved_table import SavedTable
from tests.support import NAMES, every_game, game_of, in_the_sweep, play_at_random, reopen

pytestmark = pytest.mark.slow

every_size = pytest.mark.parametrize("seats", [2, 3, *in_the_sweep(4, 5), 6])


@every_game
@every_size
def test_with_random_undo_a_game_replays_stores_and_exports_the_same(rules, seats, store):
    game = game_of(replace(rules, target=30), NAMES[:seats], real_dice=True, first=seats - 1)
    table, rng = SavedTable(store, LiveGame(game)), random.Random(seats)
    for turn in range(1000):
        play_at_random(table, turn, moves=len(table.steps) + 4)
        assert table.steps == table.game.replay()
        if table.winner is not None and turn % 2:
            break
        before = [step.before for step in table.steps]
        for _ in range(rng.randrange(3)):
            table.undo()
            assert table.state == before.pop()
    assert table.winner is not None and reopen(store, 1).steps == table.steps
    assert write_record(read_record(write_record(table.game))) == write_record(table.game)


@every_game
@every_size
def test_turns_go_round_those_still_in_until_the_right_player_wins(rules, seats):
    table = play_at_random(new_game(replace(rules, target=40), scores=(0,) * seats, seed=1), 1)
    for before, _, after in filter(lambda step: step.ends_turn, table.steps):
        onward = [(before.player + step) % seats for step in range(1, seats)]
        assert after.player == next(at for at in onward if after.scores[at] < 40)
    reached = {player for player, score in enumerate(table.scores) if score >= 40}
    assert reached == ({table.winner} if rules.target_wins else set(range(seats)) - {table.winner})


@pytest.mark.parametrize(("rules", "theirs"), [(PigRules(), 50), (SevensRules(), 20)])
def test_a_bot_sees_the_best_placed_rival(rules, theirs):
    assert new_game(rules, scores=(10, 30, 50, 20)).position.theirs == theirs


@pytest.mark.parametrize(("rules", "share"), [(PigRules(), 0.375), (SevensRules(), 0.395)])
def test_perfect_wins_its_known_share_at_a_table_of_three(rules, share):
    players = [find_player(name, rules) for name in ("perfect", "classic", "classic")]
    games, wins = 900, 0
    for seed in range(games):
        state, dice = rules.start((0, 0, 0), seed % 3), Dice(random_faces(seed))
        while state.winner is None:
            roll_again = players[state.player].roll_again
            action = state.forced or Action.of(roll_again(rules.position(state)))
            faces = dice.roll(state.dice_left) if action is Action.ROLL else ()
            state = rules.play(state, Move(action, faces, rules.first_pair(state)))
        wins += state.winner == 0
    assert wins / games == pytest.approx(share, abs=0.04)
