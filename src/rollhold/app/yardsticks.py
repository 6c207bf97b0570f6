"""What to measure a player against: the computer's levels, and the rule of thumb."""

from typing import NamedTuple

from rollhold.games.rules import Rules
from rollhold.games.words import listed
from rollhold.progress import Progress, no_progress
from rollhold.solver import solve
from rollhold.storage.store import Store


class Yardsticks(NamedTuple):
    rule_of_thumb: str
    chances: dict[str, float]  # each one's against perfect play, the weakest first

    @property
    def line(self) -> str:
        wins = listed(f"{name} wins {100 * chance:.0f}" for name, chance in self.chances.items())
        return f"Of 100, {wins}."


def yardsticks(store: Store, rules: Rules, progress: Progress = no_progress) -> Yardsticks:
    """They take a second or more to work out, so they are kept."""
    name = f"yardsticks {rules.name} {rules.variant} {rules.target}"
    match store.setting(name):
        case [str(words), dict(chances)] if all(type(each) is float for each in chances.values()):
            return Yardsticks(words, chances)
    from rollhold.lab.rule_of_thumb import rule_of_thumb  # these load NumPy
    from rollhold.lab.tournament import level_strengths

    words, chance = rule_of_thumb(solve(rules, progress), progress)
    found = Yardsticks(words, level_strengths(rules, progress) | {"the rule of thumb": chance})
    store.keep_setting(name, found)
    return found
