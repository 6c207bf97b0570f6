"""Expectations of what a solution prints. Any words will do, so long as they give the fact."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from rollhold.grading.handouts.expectations import one_of
from rollhold.grading.handouts.handout import Expectation, Fact, Position
from rollhold.grading.handouts.seen import (
    PASSED,
    Event,
    Finding,
    Outcome,
    Seen,
    require,
    students_own,
)

# Matches output that gives a number in words, and none in digits. The students' tests use it too.
NUMBER_IN_WORDS = (
    r"(?i)^\D*\b(four|five|six|seven|eight|nine|ten|eleven|twelve|twen|thir|fif|forty)\D*$"
)
_WINNING = re.compile(r"\b(wins?|won|winner|victor\w*|congrat\w*)\b", re.I)
_LETTER = re.compile(r"[^\W\d]")
_LONGEST_QUOTE = 160


def numbers_in(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"(?<![0-9])[0-9]{1,9}", text)]


def quote(text: str) -> str:
    """Put printed text in quotes, on one line. Of a long text, only the end is given."""
    lines = students_own(text).splitlines()
    words = " / ".join(" ".join(line.split()) for line in lines if line.strip())
    cut = words if len(words) <= _LONGEST_QUOTE else f"...{words[-_LONGEST_QUOTE:]}"
    return f'"{cut}"' if cut else "nothing"


def it_prints(text: str) -> str:
    return f"it prints {quote(text)}"


def wordings(text: str) -> set[str]:
    """Return a text's lines without their numbers, so that a message is known when it recurs."""
    masked = re.sub(r"(?<![Pp]layer )(?<![Pp]layer)[0-9]+", "#", text)
    return {" ".join(line.split()) for line in masked.splitlines() if _LETTER.search(line)}


class PrintsSomething(Expectation):
    def judge(self, event: Event) -> Finding:
        return require(event.printed.strip(), "prints nothing", "a message", "no output")

    def claims(self, start: Position) -> list[str]:
        return ["the output has something"]


class PrintsNoWords(Expectation):
    """Nothing is printed, apart from the digits and stars that show the dice."""

    def judge(self, event: Event) -> Finding:
        is_silent = not _LETTER.search(event.printed)
        return require(is_silent, "prints, and should not", it_prints(""), it_prints(event.printed))

    def claims(self, start: Position) -> list[str]:
        return ["the output has no words"]


class PrintsNumber(Expectation):
    """One of these numbers is printed after the last roll."""

    def __init__(self, words: str, *allowed: int) -> None:
        self.words, self.allowed = words, allowed

    def judge(self, event: Event) -> Finding:
        if set(self.allowed) & set(numbers_in(event.ending)):
            return PASSED
        is_spelt_out = re.search(NUMBER_IN_WORDS, event.ending)
        outcome = Outcome.DOUBTFUL if is_spelt_out else Outcome.FAILED
        wanted = f"it prints {self.words}, {self.allowed[0]}"
        return Finding(outcome, f"does not print {self.words}", wanted, it_prints(event.ending))

    def claims(self, start: Position) -> list[str]:
        return [f"the output has {one_of(self.allowed)}"]


class Prints(PrintsNumber):
    """A fact's value is printed. If the game has the value wrong, it may print that instead."""

    def __init__(self, fact: Fact, value: int) -> None:
        super().__init__(fact.words, value)
        self.fact = fact

    def judge(self, event: Event) -> Finding:
        is_own = event.after.facts.get(self.fact.name) in numbers_in(event.ending)
        return PASSED if is_own else super().judge(event)


class AnnouncesWin(Expectation):
    """Something is printed that the case's control, which does not win, does not print."""

    def judge(self, event: Event) -> Finding:
        news = wordings(event.printed) - wordings(event.control.printed if event.control else "")
        if any(map(_WINNING.search, news)):
            return PASSED
        fault, wanted = "does not announce the win", "it says that the player has won"
        finding = Finding(Outcome.DOUBTFUL, fault, wanted, it_prints(event.printed))
        return finding if news else _missing(event, finding)


class AnnouncesWinAgain(Expectation):
    """If the case's control announces a win in so many words, these calls do too."""

    def judge(self, event: Event) -> Finding:
        was_said = event.control and _WINNING.search(event.control.printed)
        fault, wanted = "does not announce the next win", "it says that the player has won"
        is_said = _WINNING.search(event.printed)
        return require(is_said or not was_said, fault, wanted, it_prints(event.ending))


def _missing(event: Event, finding: Finding) -> Finding:
    """Return the finding for a win that is not announced.

    That is a failure, unless we replaced one of the student's methods with our own. Theirs might
    have printed the message, so then the case is not judged.
    """
    return finding._replace(outcome=Outcome.UNSEEN if event.replaced else Outcome.FAILED)


class Side(NamedTuple):
    """One of a game's two sides, as messages speak of it."""

    name: str
    pattern: str  # matches what a student might call it
    score: Fact


class Sides(NamedTuple):
    """Both sides, and how one of them wins."""

    both: tuple[Side, Side]
    target: int
    target_wins: bool

    def winner(self, seen: Seen) -> int | None:
        """Return who has won by the game's own scores, if just one side has."""
        scores = [seen.facts.get(side.score.name) or 0 for side in self.both]
        reached = [score >= self.target for score in scores]
        if reached.count(True) != 1:
            return None
        there = reached.index(True)
        return there if self.target_wins else 1 - there

    def said_to_win(self, text: str) -> set[int]:
        """Return each side that a text says has won, in so many words."""
        named = set()
        for number, (_, name, _) in enumerate(self.both):
            subject = rf"\b(?:{name}) +(?:has +|have +|is the +|are the +)?"
            wins = rf"{subject}(?:wins?|won|winner)\b(?![:?'])"
            is_winner = rf"\bwinner(?: is|:| is:) +(?:the )?(?:{name})\b"
            if re.search(f"{wins}|{is_winner}", text, re.I):
                named.add(number)
            if re.search(rf"{subject}(?:loses?|lost)(?: the game)? *(?:[.!]|$)", text, re.I | re.M):
                named.add(1 - number)
        return named

    def judge(self, winner: int, text: str, news: set[str], other_news: set[str]) -> Finding:
        """Judge whether a text names the right winner.

        `news` holds the lines that may announce the result, with their numbers masked. `other_news`
        holds the same for a game that the other side wins. If we cannot tell whom the text names,
        but the two differ, the teacher is asked to judge.
        """
        said = f"it says that {self.both[winner].name} won", f"it says {quote(text)}"
        named = self.said_to_win(text)
        speaks_to_computer = re.search(r"(?i)(computer|cpu)\W+you\b", text)
        if len(named) == 1 and not speaks_to_computer:
            return require(named == {winner}, "names the wrong winner", *said)
        outcome = Outcome.DOUBTFUL if news and news != other_news else Outcome.FAILED
        return Finding(outcome, "does not say clearly who won", *said)


@dataclass(frozen=True)
class NamesWinner(Expectation):
    """The end of a game says who won. The case's control is a game that the other side wins."""

    sides: Sides
    winner: int

    def judge(self, event: Event) -> Finding:
        own = self.sides.winner(event.after)
        other_news = _news(event.control) if event.control else set()
        winner = self.winner if own is None else own
        finding = self.sides.judge(winner, event.ending, _news(event), other_news)
        is_missing = finding.outcome is Outcome.FAILED and not self.sides.said_to_win(event.ending)
        return _missing(event, finding) if is_missing else finding


def _news(event: Event) -> set[str]:
    """Return the lines printed after the last roll and never before it, with numbers masked."""
    return wordings(event.ending) - wordings(event.printed.removesuffix(event.ending))
