"""Makes the manual's pictures from the running product: `make pictures`."""

import os
import random
import shutil
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import sync_playwright
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rollhold import PigRules, SevensRules, simulate, solve
from rollhold.app.hosting.game import HostedGame
from rollhold.app.hosting.guests import guest_with
from rollhold.app.opening import open_game
from rollhold.app.preferences import PREFERENCES, Preferences
from rollhold.app.referee import Referee
from rollhold.app.setup import set_up
from rollhold.app.tips import TIPS_LEARNT
from rollhold.games import simple_play_for, skunk
from rollhold.lab.recording import Recording
from rollhold.play.game import with_dice
from rollhold.storage.hosted import Pupil, SkunkState, save_skunk
from rollhold.storage.saved_table import SavedTable
from rollhold.storage.store import Store
from rollhold.ui.charts.figures import save
from rollhold.ui.charts.simulation_graphs import simulation_sheet
from rollhold.ui.charts.strategy_map import map_sheet
from rollhold.ui.web.hosting import Hosting
from rollhold.ui.window.kit.chart_view import ChartView
from rollhold.ui.window.kit.worker import Worker
from rollhold.ui.window.main_window import MainWindow
from rollhold.ui.window.navigator import Navigator

PICTURES = Path(__file__).parent / "pictures"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-headless-shell")
SECRET = "a" * 32
CLASS = [
    *("Red", "Blue", "Amber", "Jade", "Coral", "Olive", "Indigo", "Violet", "Teal", "Ruby"),
    *("Hazel", "Ivory", "Sage", "Scarlet", "Slate", "Mint", "Plum", "Rose", "Sky", "Lilac"),
    *("Copper", "Navy", "Peach", "Silver", "Moss", "Cherry", "Lemon", "Ochre"),
]


def wait_for(window):
    """Until nothing is being solved or drawn."""
    for _ in range(2):
        QTest.qWait(150)
        while Worker.any_busy() or any(chart.drawing for chart in window.findChildren(ChartView)):
            QApplication.processEvents()


def play(table, until):
    """The first player has off moments, so that the coach has something to say."""
    rng, simple_play = random.Random(1), simple_play_for(table.rules)
    while table.winner is None and not until(table):
        careless = table.player == 0 and rng.random() < 0.4
        table.play(simple_play.easy if careless else solve(table.rules).roll_again)
    return table


def photograph(store, table, name, prepare):
    window = MainWindow(store, Referee(table))
    navigator = Navigator(window, store)
    window.show()
    wait_for(window)
    prepare(window.pacer, navigator)
    wait_for(window)
    window.grab().save(str(PICTURES / f"{name}.png"))
    window.close()


def photograph_phone(store):
    with closing(Hosting(store, local=True, port=0)) as hosting, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 360, "height": 640}, device_scale_factor=1.5)
        page.goto(hosting.link)
        page.click("#new-table")
        page.get_by_label("Your name").fill("Red")
        page.keyboard.press("Enter")
        page.click("#start")
        page.get_by_text("Your turn!").wait_for()
        (hosted,) = hosting.hub.lobby.tables.values()
        game = with_dice(replace(hosted.game.referee.game, scores=(46, 52)), None, "34 56")
        hosted.game = HostedGame(open_game(store, game), hosted.seating, hints=False)
        for _ in range(2):
            page.wait_for_timeout(1200)  # a tap on a button that has just appeared is ignored
            page.click("#roll")
        page.wait_for_timeout(1200)
        page.screenshot(path=PICTURES / "phone.png")


def photograph_skunk(store):
    """The second round of a class of 28, in which each pupil sits at their own number."""
    rng, game = random.Random(2), skunk.Game()
    pupils = [Pupil(number, name, name) for number, name in enumerate(CLASS)]
    pupils[0] = Pupil(0, CLASS[0], guest_with([SECRET]).id)
    limits = [24, *(rng.randrange(8, 36) for _ in pupils[1:])]
    for faces in (4, 5), (2, 4), (6, 3), (4, 4), (1, 5), (5, 2), (2, 3), (6, 5):
        for player in game.standing:
            if skunk.points_of(game.rounds[-1].rolls) >= limits[player]:
                game = game.sit(player)
        game = game.roll(faces, range(len(pupils)))
    save_skunk(store, SkunkState(tuple(pupils), game))
    with closing(Hosting(store, local=True, port=0)) as hosting, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        for name, link, width, height in (
            ("skunk", hosting.projectors_link, 1024, 768),
            ("skunk-phone", hosting.pupils_link, 360, 652),
        ):
            page = browser.new_page(viewport={"width": width, "height": height})
            page.add_init_script(f"localStorage.secrets = '{SECRET}'")
            page.goto(link)
            page.get_by_text("23 points").wait_for()
            page.wait_for_timeout(300)
            page.screenshot(path=PICTURES / f"{name}.png")


def main():
    store = Store(print)
    store.save_setting(TIPS_LEARNT, {"sevens-start", "sevens-pair", "sevens-stuck"})
    store.save_setting(PREFERENCES, Preferences(theme="light"))

    def late_choice(table):
        return min(table.scores) > 30 and table.player == 0 and table.state.dice_left == 4

    def ask_for_hint(pacer, navigator):
        for place in table.rules.first_pair(table.state):
            pacer.pick(place)
        pacer.ask_for_hint()

    sevens = with_dice(set_up(SevensRules(), ["Red", "Blue"]), 12, ())
    table = play(SavedTable(store, sevens), late_choice)
    photograph(store, table, "play", ask_for_hint)

    store.save_setting(PREFERENCES, Preferences(theme="dark"))
    pig = with_dice(set_up(PigRules(), ["Red"], ["perfect"]), 8, ())
    finished = play(SavedTable(store, pig), lambda table: False)
    photograph(store, finished, "review", lambda pacer, navigator: navigator.show_tab("Review"))

    photograph_phone(store)
    photograph_skunk(store)

    sheet = map_sheet(solve(PigRules()))
    sheet.set_dpi(90)
    save(sheet, PICTURES / "map.png")

    players, recording = ["perfect", "easy"], Recording(100_000, 200)
    exact = simulate(PigRules(), *players, games=100_000, seed=1, recording=recording).exact
    sheet = simulation_sheet(PigRules(), players, recording, exact)
    sheet.set_dpi(90)
    save(sheet, PICTURES / "simulation.png")


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    application = QApplication([])
    with tempfile.TemporaryDirectory() as os.environ["ROLLHOLD_HOME"]:
        main()
