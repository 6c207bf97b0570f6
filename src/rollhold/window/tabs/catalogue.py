"""The tabs beside the table, by name. The window imports this only when one is first shown."""

from rollhold.window.tabs.history import HistoryTab
from rollhold.window.tabs.practice import PracticeTab
from rollhold.window.tabs.review import ReviewTab
from rollhold.window.tabs.stats import StatsTab
from rollhold.window.tabs.strategy import StrategyTab
from rollhold.window.tabs.tab import Tab

KINDS: dict[str, type[Tab]] = {
    "Review": ReviewTab,
    "Practice": PracticeTab,
    "Strategy": StrategyTab,
    "History": HistoryTab,
    "Stats": StatsTab,
}
