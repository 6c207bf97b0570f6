import pytest

from rollhold.app.coach import Coach
from rollhold.app.opening import open_game
from rollhold.app.preferences import Preferences
from tests.support import as_live


@pytest.fixture
def sit(store):
    def sit_down(game, **preferences):
        referee = open_game(store, as_live(game))
        referee.prefer(Preferences(**preferences))
        return Coach(referee)

    return sit_down
