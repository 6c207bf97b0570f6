import pytest

from rollhold.app.opening import open_game
from rollhold.app.preferences import Preferences


@pytest.fixture
def sit(store):
    def sit_down(game, **preferences):
        referee = open_game(store, game)
        referee.prefer(Preferences(**preferences))
        return referee

    return sit_down
