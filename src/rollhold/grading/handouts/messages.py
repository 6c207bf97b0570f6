"""Expectations of what a solution prints. Any words will do, so long as they give the fact."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rollhold.grading.handouts.handout import Assertion, Expectation, Fact, Position
from rollhold.grading.handouts.seen import PASSED, Event, Finding, Outcome, Seen, require

NUMBER_WORDS = r"(?i)\b(four|five|six|seven|eight|nine|ten|eleven|twelve)|teen\b|ty\b"
_WINNING = re.compile(r"\b(wins?|won|winner|victor\w*|congrat\w*)\b", re.I)
_LETTER = re.compile(r"[^\W\d]")
_LONGEST_QUOTE = 160


def numbers_in(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"(?<![0-9])[0-9]{1,9}", text)]


def quote(text: str) -> str:
    """Put printed text in quotes, on one line. Of a long text, only the end is given."""
    words = " / ".join(" ".join(line.split()) for line in text.splitlines() if line.strip())
    cut = words if len(words) <= _LONGEST_QUOTE else f"...{words[-_LONGEST_QUOTE:]}"
    return f'"{cut}"' if cut else "nothing"


def wordings(text: str) -> set[str]:
    """Return a text's lines without their numbers, so that a message is known when it recurs."""
    masked = re.sub(r"(?<![Pp]layer )(?<![Pp]layer)[0-9]+", "#", text)
    return {" ".join(line.split()) for line in masked.splitlines() if _LETTER.search(line)}


class PrintsSomething(Expectation):
    def judge(self, event: Event) -> Finding:
        return require(event.printed.strip(), "it printed nothing")

    def assertions(self, start: Position) -> list[Assertion]:
        return [Assertion("expectSomethingPrinted")]


class PrintsNoWords(Expectation):
    """Nothing is printed, apart from the digits and stars that show the dice."""

    def judge(self, event: Event) -> Finding:
        return require(not _LETTER.search(event.printed), f"it printed {quote(event.printed)}")

    def assertions(self, start: Position) -> list[Assertion]:
        return [Assertion("expectNoWordsPrinted")]


class PrintsNumber(Expectation):
    """One of these numbers is printed after the last roll."""

    def __init__(self, words: str, *allowed: int) -> None:
        self.words, self.allowed = words, allowed

    def judge(self, event: Event) -> Finding:
        return _gives_number(event.ending, self.words, self.allowed)

    def assertions(self, start: Position) -> list[Assertion]:
        return [Assertion("expectPrinted", (self.words, *self.allowed))]


@dataclass(frozen=True)
class Prints(Expectation):
    """A fact's value is printed. If the game has the value wrong, it may print that instead."""

    fact: Fact
    value: int

    def judge(self, event: Event) -> Finding:
        own = event.after.facts.get(self.fact.name)
        allowed = [self.value] if own is None else [self.value, own]
        return _gives_number(event.ending, self.fact.words, allowed)

    def assertions(self, start: Position) -> list[Assertion]:
        return [Assertion("expectPrinted", (self.fact.words, self.value))]


def _gives_number(text: str, words: str, allowed: Sequence[int]) -> Finding:
    if set(allowed) & set(numbers_in(text)):
        return PASSED
    is_spelt_out = not numbers_in(text) and re.search(NUMBER_WORDS, text)
    said = f"it should print {words}, {allowed[0]}, and printed {quote(text)}"
    return Finding(Outcome.DOUBTFUL if is_spelt_out else Outcome.FAILED, said)


class AnnouncesWin(Expectation):
    """Something is printed that the case's control, which does not win, does not print."""

    def judge(self, event: Event) -> Finding:
        news = wordings(event.printed) - wordings(event.control.printed if event.control else "")
        if any(map(_WINNING.search, news)):
            return PASSED
        said = f"it should say that the player has won, and printed {quote(event.printed)}"
        return Finding(Outcome.DOUBTFUL, said) if news else _missing(event, said)


def _missing(event: Event, said: str) -> Finding:
    """Return the finding for a win that is not announced.

    That is a failure, unless we replaced one of the student's methods with our own. Theirs might
    have printed the message, so then the case is not judged.
    """
    return Finding(Outcome.UNSEEN if event.replaced else Outcome.FAILED, said)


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

    def claims(self, text: str) -> set[int]:
        """Return each side that a text says has won, in so many words."""
        claims = set()
        for number, (_, name, _) in enumerate(self.both):
            subject = rf"\b(?:{name}) +(?:has +|have +|is the +|are the +)?"
            wins = rf"{subject}(?:wins?|won|winner)\b(?![:?'])"
            is_winner = rf"\bwinner(?: is|:| is:) +(?:the )?(?:{name})\b"
            if re.search(f"{wins}|{is_winner}", text, re.I):
                claims.add(number)
            if re.search(rf"{subject}(?:loses?|lost)(?: the game)? *(?:[.!]|$)", text, re.I | re.M):
                claims.add(1 - number)
        return claims

    def judge(self, winner: int, text: str, news: set[str], other_news: set[str]) -> Finding:
        """Judge whether a text names the right winner.

        `news` holds the lines that may announce the result, with their numbers masked. `other_news`
        holds the same for a game that the other side wins. If we cannot tell whom the text names,
        but the two differ, the teacher is asked to judge.
        """
        said = f"it should say that {self.both[winner].name} won, and said {quote(text)}"
        claims = self.claims(text)
        speaks_to_computer = re.search(r"(?i)(computer|cpu)\W+you\b", text)
        if len(claims) == 1 and not speaks_to_computer:
            return require(claims == {winner}, said)
        return Finding(Outcome.DOUBTFUL if news and news != other_news else Outcome.FAILED, said)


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
        is_missing = finding.outcome is Outcome.FAILED and not self.sides.claims(event.ending)
        return _missing(event, finding.text) if is_missing else finding


def _news(event: Event) -> set[str]:
    """Return the lines printed after the last roll and never before it, with numbers masked."""
    return wordings(event.ending) - wordings(event.printed.removesuffix(event.ending))
