from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollhold import PigRules, RollholdError, SevensRules
from rollhold.play.game import LiveGame
from rollhold.play.table import Table
from rollhold.records.format import KEYS
from rollhold.records.reading import open_record, read_record
from rollhold.records.writing import write_record
from tests.support import every_game, random_game, scripted

HEADER = "rollhold 1\ngame: pig\nplayer 1: Red\nplayer 2: Blue\n\n"
PIG = HEADER + "Red: 34 25 hold\nBlue: 66 41\nRed: 55\n"
SEVENS = (
    "rollhold 1\ngame: sevens\nplayer 1: Zoë\nplayer 2: Blue\n\n"
    "Zoë: 243315 (43) 5662 (52) 46 pass\nBlue: 246622 pass\nZoë: 245622 () pass\n"
)


def test_the_two_examples():
    pig, sevens = Table(LiveGame(read_record(PIG))), Table(LiveGame(read_record(SEVENS)))
    assert (pig.scores, pig.player, pig.position.points) == ((14, 0), 0, 10)
    assert (sevens.scores, sevens.player, sevens.game.names) == ((31, 22), 1, ("Zoë", "Blue"))


@every_game
@pytest.mark.parametrize("moves", [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10_000])
def test_a_written_game_reads_back_the_same(rules, moves):
    extras = {"scores": (3, 7), "seed": -5, "given_dice": True, "computer": "easy"}
    game = random_game(rules, moves, moves, **(extras if moves % 2 else {}))
    text = write_record(game)
    again = read_record(text)
    assert replace(again, moves=()) == replace(game, moves=())
    assert [(m.faces, m.helped) for m in again.moves] == [(m.faces, m.helped) for m in game.moves]
    assert Table(LiveGame(again)).position == Table(LiveGame(game)).position
    assert write_record(again) == text


AWKWARD = [
    *KEYS,
    "Scorer",
    "taget",
    "game",
    "A: B",
    "# x",
    "1",
    "2",
    "Player 2",
    "player1",
    "34 hold",
    "66",
    "rollhold 2",
]


@pytest.mark.slow
@given(
    names=st.lists(st.sampled_from([*AWKWARD, "3"]) | st.text(max_size=8), min_size=2, max_size=3),
    moves=st.integers(1, 8),
)
@settings(max_examples=400)
def test_any_names_read_back_the_same(names, moves):
    try:
        game = random_game(
            PigRules(), moves, moves, names=names, seed=3, scores=(4, 5, 6)[: len(names)]
        )
    except RollholdError:
        return
    assert read_record(write_record(game)) == game


@pytest.mark.parametrize(
    "retyped",
    [
        SEVENS.encode("utf-8-sig"),
        SEVENS.encode("utf-16"),
        SEVENS.encode("utf-16-be"),
        SEVENS.encode("utf-16-le"),
        SEVENS.encode("cp1252"),
        f"\ufeff{SEVENS}".encode("utf-16-be"),
        pytest.param(("#\n" * 200_000 + SEVENS).encode("cp1252"), id="a late accent"),
        "BMW club\n" + SEVENS,  # which starts as a picture's file does
        SEVENS + "\x1a",
        SEVENS.replace("\n", "\r\n"),
        SEVENS.replace("\n", "\r"),
        SEVENS.replace("ë:", "e\u0308:"),
        SEVENS.upper().replace("1: ZOË", "1: Zoë").replace("2: BLUE", "2: Blue"),
        SEVENS.replace(" ", " \t\u00a0").replace("\n", " \n\n\t").replace(":", " :"),
        "Friday night\nat the club\n" + SEVENS,
        SEVENS.replace("rollhold 1\n", "").replace("Blue: 2", "# a comment: 77\nBlue: 2"),
        SEVENS.replace(") ", "), ").replace("46 pass", "46; pass."),
        SEVENS.replace("243315 (43)", "2-4-3-3-1-5(3-4)").replace("46 ", "4 + 6 "),
        SEVENS.replace("(52) 46 pass", "46").replace("246622 pass", "246622 hold"),
        SEVENS.replace("player 1: Zoë\nplayer 2: Blue\n", ""),
        SEVENS.replace("Zoë: ", "1: ").replace("Blue: ", "Player 2: "),
    ],
)
def test_a_record_as_people_save_or_type_it_reads_like_a_clean_one(retyped, write):
    assert open_record(Path(write("game.txt", retyped))) == read_record(SEVENS)


@pytest.mark.parametrize("header", ["", "computer: easy\n"])
def test_a_player_called_computer(header):
    game = read_record(f"game: pig\n{header}Computer: 22 hold\nAda: 34 hold\nComputer: 55")
    assert game.names == (("Ada", "Computer") if header else ("Computer", "Ada"))


def test_whoever_has_the_first_turn_started():
    game = read_record("game: pig\nplayer 1: Red\nBlue: 61\nRed: 22")
    assert (game.names, game.first) == (("Red", "Blue"), 1)


def test_turns_headed_player_1_are_turns_and_not_names():
    table = Table(LiveGame(read_record("game: pig\nPlayer 1: 34 hold\nPlayer 2: 66 41")))
    assert (table.game.names, table.scores) == (("Player 1", "Player 2"), (7, 0))


@pytest.mark.parametrize(
    ("last", "scores", "picked"),
    [
        ("243315", (0, 0), (0, 5)),
        ("243315 ()", (0, 0), ()),
        ("246622", (22, 0), ()),
        ("246622 ...", (0, 0), ()),
    ],
)
def test_the_last_line_is_in_progress_unless_its_roll_ended_it(last, scores, picked):
    table = Table(LiveGame(read_record(f"game: sevens\nRed: {last}")))
    assert (table.rules, table.scores, table.game.picked) == (SevensRules(), scores, picked)


@pytest.mark.parametrize(
    ("text", "line", "why"),
    [
        (PIG.replace("25", "27"), 6, "no face 7"),
        (SEVENS.replace("246622", "24662"), 7, "6 dice, not 5"),
        (SEVENS.replace("(43)", "(61)"), 6, "not a pair"),
        (SEVENS.replace("(43)", "(43) (25)"), 6, "one pair"),
        (SEVENS.replace("(43)", "()"), 6, "first set aside"),
        (SEVENS.replace("246622", "246622 1111"), 7, "turn is over"),
        (PIG.replace("41", "41 22"), 7, "turn was lost"),
        (PIG.replace("hold", "hold 22"), 6, "turn has ended"),
        (PIG.replace("Blue: 6", "Red: 6"), 7, "two turns in a row"),
        (PIG.replace("2: Blue", "2: RED"), 4, "two names"),
        (PIG.replace("pig", "pig\ntarget: 14"), 8, "already over"),
        (PIG.replace("pig", "pig\ntarget: 7"), 7, "game is over"),
        (PIG.replace("rollhold 1", "rollhold 4"), 1, "newer"),
        (PIG.replace("pig", "pig\ncolour: red"), 3, "Unknown key 'colour'"),
        (PIG.replace("Blue\n", "Blue\ncolour: red\n"), 5, "Unknown key 'colour'"),
        (PIG.replace("pig", "pig\nscores: 100 0"), 3, "0 to 99"),
        (PIG.replace("pig", "pig\nscores: -5 0"), 3, "0 to 99"),
        (PIG.replace("pig", "pig\ntarget: 1.000"), 3, "whole number"),
        (PIG.replace("pig", "pig\ncomputer: genius"), 3, "no player"),
        (PIG.replace("Blue: 6", "Bleu: 6"), 7, "'Red' and 'Blue'"),
        (PIG.replace("Blue: 6", "Blue 6"), 7, "no colon"),
        (PIG.replace("Red", "Seed"), 6, "could be a player or a key"),
        (PIG.replace("34 25 hold", "hold"), 6, "Roll first"),
        (PIG.replace("hold\n", "oops\n"), 6, "'oops'"),
        ("game: pig\nscore: 25 36\nAda: 34 hold", 2, "Unknown key 'score'"),
        ("game: pig\nTaget: 50\nAda: 34 hold", 2, "Unknown key 'Taget'"),
        ("game: pig\nround: 12\nAda: 34 hold", 2, "Unknown key 'round'"),
        ("Class 7B, 10:30\ngame: pig\nAda: 34", 1, "Unknown key 'Class 7B, 10'"),
        ("game: pig\nAda: 3 4, 2 5, hold", 2, "faces together"),
        ("game: pig\nAda: 34 hold # lucky", 2, "line of its own"),
        (PIG + PIG, 9, "second record"),
    ],
)
def test_what_is_illegal_or_ambiguous_is_refused_with_its_line(text, line, why):
    with pytest.raises(RollholdError, match=f"^Line {line}: .*{why}"):
        read_record(text)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "game: pig"),
        (b"game: pig", "no rolls"),
        (b"#" * 1_000_001, "1 MB"),
        (b"\x81\x8d", "not plain text"),
        (rb"{\rtf1\ansi game: pig}", "not plain text"),
        (
            b"PK\x03\x04\x14\x00\x06\x00\x08\x00\x00\x00!\x00\xdf\xa4\xd2lZ\x01\x00\x00",
            "not plain text",
        ),
    ],
    ids=["empty", "header", "large", "binary", "rich text", "Word"],
)
def test_a_file_that_is_no_record(data, why, write):
    with pytest.raises(RollholdError, match=f"^game.txt: .*{why}"):
        open_record(Path(write("game.txt", data)))


WORDS = "hold|...|Red: |34 |243315 |seed|scores|player 1|computer|x.py|variant|target|date|id|dice"
PIECES = st.sampled_from([*"\n\n\n:: ()*#-+,1267²٣", "game: pig\n", "9" * 5000, *WORDS.split("|")])


@pytest.mark.slow
@given(
    base=st.sampled_from(["", PIG, SEVENS]),
    edits=st.lists(
        st.tuples(st.integers(0, 140), st.integers(0, 6), PIECES | st.text(max_size=5)), max_size=5
    ),
)
@settings(max_examples=1500)
def test_any_text_either_reads_or_gives_a_clear_error(base, edits):
    for at, cut, piece in edits:
        base = base[:at] + piece + base[at + cut :]
    try:
        game = read_record(base)
    except RollholdError as error:
        assert str(error).startswith(("Line ", "The record"))
        assert str(error).replace("\n", "", 1).isprintable() and len(str(error)) < 400
    else:
        assert len(game.replay()) == len(read_record(write_record(game)).moves) > 0


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("game: pig\nKit: 12\nLu: 15\nKit: 21\nLu: 14", "may be totals"),
        ("game: pig\nKit: 23\nLu: 24\nKit: 46", "may be totals"),
        ("game: pig\nKit: 12 hold\nLu: 25 hold", "may be totals"),
        ("game: pig\nKit: 18\nLu: 0\nKit: 20", "may be totals"),
        ("game: pig\nKit: 22 hold\nLu: 25 hold\nKit: 24 hold\nLu: 23 hold", "may be totals"),
        ("game: sevens\nKit: 12\nLu: 15", "may be totals"),
        ("target 50\ngame: pig\nKit: 34 hold", "`target: 50`"),
        ("Pig to 50\ngame: pig\nKit: 34 hold", "`target: 50`"),
        ("Big Pig\ngame: pig\nKit: 34 hold", "`variant: Big`"),
        ("scores 40 0\ngame: pig\nKit: 34 hold", "`scores: 40 0`"),
        ("Lu 25 hold\ngame: pig\nKit: 34 hold", "looks like a turn"),
        ("game: pig\nGoal: 55\nKit: 34 hold", "Unknown key 'Goal'"),
        ("game: pig\nKit: 34 hold\nFirst to: 51", "Unknown key 'First to'"),
        ("game: pig\nZiel: 55\nKit: 34 hold", "Unknown key 'Ziel'"),
    ],
)
def test_a_doubt_is_named_and_not_guessed_at(text, why):
    with pytest.raises(RollholdError, match=why):
        read_record(text)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("game: pig\nRed: (3,4) (2, 5) hold", "game: pig\nRed: 34 25 hold"),
        ("game: sevens\nRed: (2,4,3,3,1,5) (4,3) (5,6,6,6)", "game: sevens\nRed: 243315 (43) 5666"),
        ("Pig to 100\ngame: pig\nRed: 1-2\nBlue: 1-5", "game: pig\nRed: 1+2\nBlue: 1+5"),
    ],
)
def test_rolls_in_brackets_and_harmless_titles(typed, clean):
    assert read_record(typed) == read_record(clean)


def test_an_export_that_looks_like_totals_still_imports():
    table = Table(scripted(PigRules(), "12 15 21 14"))
    for _ in range(4):
        table.roll()
    assert read_record(write_record(table.game)) == table.game


@pytest.mark.parametrize("name", ["Player 3", "3", "Computer 1"])
def test_format_2s_keys_are_still_names_in_format_1(name):
    text = f"rollhold 1\ngame: pig\nplayer 1: {name}\nplayer 2: B\n\n{name}: 34 hold\nB: 22"
    assert Table(LiveGame(read_record(text))).scores == (7, 0)


def test_three_names_that_take_turns_need_no_header():
    table = Table(LiveGame(read_record("game: pig\n" + "A: 22 hold\nB: 6-1\nC: 33 hold\n" * 2)))
    assert (table.game.names, table.scores) == (("A", "B", "C"), (8, 0, 12))
