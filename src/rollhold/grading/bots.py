"""Grades bots by their exact chance against perfect play."""

from collections import Counter
from functools import partial
from pathlib import Path

from rollhold.errors import BrokenBot, KilledBot
from rollhold.games.rules import Rules
from rollhold.grading.downloads.files import File, as_checked
from rollhold.grading.downloads.layouts import read_download
from rollhold.grading.downloads.submissions import Layout
from rollhold.grading.grader import Grader
from rollhold.grading.results import (
    CannotCheck,
    Check,
    CheckerFailed,
    Report,
    Result,
    Status,
)
from rollhold.grading.running.sources import choose_bot, is_bot, lay_out_python
from rollhold.lab.advice import advice_for
from rollhold.lab.leaks import chance_against_perfect, losses
from rollhold.lab.strategies import strategy_of
from rollhold.players.bot import Bot
from rollhold.players.player import Player
from rollhold.progress import Progress
from rollhold.solver import solve

NO_POINTS, FULL_POINTS = 0.30, 0.49  # chances; perfect play itself has 0.5
_SCALE = f"Points rise evenly from none at {NO_POINTS:.0%} to all at {FULL_POINTS:.0%}."


class BotGrader(Grader):
    for_a_person = "Left for a person: style, and whether the strategy is the student's own."

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        wanted = f"The bot wins often against perfect play, taking turns to start. {_SCALE}"
        self.checks = [Check("strength", 100, "Strength", wanted)]

    def is_solution(self, file: File) -> bool:
        return is_bot(file)

    def bot_of(self, student: str, files: list[File]) -> Bot:
        """Raises CannotCheck."""
        file, folder = choose_bot(files)[0], self._new_folder()
        lay_out_python(file, files, folder)
        return Bot(str(folder / file.name), student, partial(self.sandbox.start, folder))

    def _fill_in(self, report: Report, files: list[File], progress: Progress) -> Report:
        file, notes = choose_bot(files)
        report = report._replace(file=file.name, notes=report.notes + notes)
        solution, (check,) = solve(self._rules, progress), self.checks
        try:
            strategy = strategy_of(self.bot_of(file.name, files), solution.graph, progress)
        except KilledBot:
            raise CheckerFailed("the process that ran it was ended") from None
        except BrokenBot as fault:
            return report._replace(results=[Result(check, Status.FAILED, str(fault))])
        chance = chance_against_perfect(solution, strategy, progress)
        share = min(1.0, max(0.0, (chance - NO_POINTS) / (FULL_POINTS - NO_POINTS)))
        status = Status.PASSED if share else Status.FAILED
        result = Result(check, status, f"Its exact chance is {chance:.2%}.", share=share)
        habits = advice_for(solution, losses(solution, strategy, progress).habits)
        return report._replace(results=[result], habits=habits)


def entrants_in(
    path: Path, grader: BotGrader, layout: Layout | None
) -> tuple[list[Player], list[str]]:
    """Return a player for each student in a download, and the files that belong to nobody."""
    download, players = read_download(path, is_bot, layout), list[Player]()
    names = Counter(each.sender.name for each in download.submissions)
    for sender, files, *_ in download.submissions:
        name = sender.name if names[sender.name] == 1 else f"{sender.name} ({sender.id})"
        try:
            players.append(grader.bot_of(name, list(map(as_checked, files))))
        except CannotCheck as problem:
            players.append(_Absent(name, str(problem)))
    return players, [file.full_name for file in download.strays]


class _Absent(Player):
    """Stands for a student who handed in no bot, so that the ranking still has their row."""

    def __init__(self, name: str, why: str) -> None:
        super().__init__(name, lambda position: False)
        self._why = why

    def get_ready(self, progress: Progress) -> None:
        raise BrokenBot(f"{self.name}: {self._why}")
