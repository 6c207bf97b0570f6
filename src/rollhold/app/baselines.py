"""What a player's strength is compared with: the computer's levels, and the rule of thumb."""

from typing import Any, NamedTuple

from rollhold.app.reviews import is_quick_to_solve
from rollhold.games import Rules, listed
from rollhold.progress import Progress, no_progress
from rollhold.solver import solve
from rollhold.storage.settings import Setting
from rollhold.storage.store import Store


class Baselines(NamedTuple):
    rule_of_thumb: str  # in words
    chances: dict[str, float]  # each baseline's chance against perfect play, the weakest first

    @property
    def line(self) -> str:
        wins = listed(f"{name} wins {100 * chance:.0f}" for name, chance in self.chances.items())
        return f"Against perfect, {wins}."


def rule_line(words: str) -> str:
    """Offer the rule of thumb. It is the cure for any habit, and no puzzle goes against it."""
    return f"The rule to follow: {words}"


def baselines_for(store: Store, rules: Rules, progress: Progress = no_progress) -> Baselines:
    """Return a game's baselines. They take a second or more to work out, so they are stored."""
    name = f"baselines {rules.name} {rules.variant} {rules.target}"
    setting = Setting[Baselines | None](name, None, _from_json)
    if stored := store.setting(setting):
        return stored
    from rollhold.lab.rule_of_thumb import rule_of_thumb  # these load NumPy
    from rollhold.lab.tournament import level_strengths

    words, chance = rule_of_thumb(solve(rules, progress), progress)
    found = Baselines(words, level_strengths(rules, progress) | {"the rule of thumb": chance})
    store.save_setting(setting, found)
    return found


def quick_baselines(store: Store, rules: Rules, progress: Progress) -> Baselines | None:
    """Return a game's baselines, or None if solving it would be slow."""
    return baselines_for(store, rules, progress) if is_quick_to_solve(rules) else None


def _from_json(stored: Any) -> Baselines:
    words, chances = stored
    return Baselines(str(words), {name: float(chance) for name, chance in chances.items()})
