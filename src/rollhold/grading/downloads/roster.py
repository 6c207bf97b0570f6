"""The people of a class, and how to find one by a whole name, a login or an id."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from difflib import get_close_matches
from typing import NamedTuple

from rollhold.grading.downloads.names import personal_words, run_together, spellings, words_in
from rollhold.grading.downloads.submissions import Layout, Sender

FEWEST_DIGITS = 6  # a shorter number inside a folder's name may be an id only by chance


class Person(NamedTuple):
    """One row of a gradebook, or someone whom only a download knows."""

    row: int | None
    name: str
    id: str = ""  # the one that the same course system's downloads have
    logins: tuple[str, ...] = ()  # usernames and other ids, which a folder may be named by
    groups: tuple[str, ...] = ()
    time: datetime | None = None  # when they handed in, if the gradebook says
    due: datetime | None = None  # their own due date, if it gives one
    late: bool = False  # it says so, in so many words
    lacks_time: bool = False  # it has times, but none for this person
    has_extension: bool = False  # or may have: it gives a date that is not plainly their due date
    is_draft: bool = False  # they have uploaded their work, but not submitted it

    @property
    def any_id(self) -> str:
        return next(filter(None, [self.id, *self.logins]), self.name)


class Roster:
    """Finds people. `system` is the course system whose ids they have, if that is known."""

    def __init__(self, people: Sequence[Person] = (), system: Layout | None = None) -> None:
        self.people, self.system = people, system
        self._index: dict[tuple[str, str], list[Person]] = defaultdict(list)
        for person in people:
            self.learn(person, person.name, person.id)
            self._add("login", map(_login_key, person.logins), person)
            self._add("group", map(run_together, person.groups), person)

    def learn(self, person: Person, name: str, own_id: str) -> None:
        """Know a person by this name and this id too."""
        self._add("id", [own_id.casefold()], person)
        self._add("login", [_login_key(own_id)], person)
        self._add("name", spellings(name), person)
        self._add("word", words_in(name), person)

    def has_ids_of(self, layout: Layout) -> bool:
        """Whether the ids here are those of a course system's downloads."""
        is_same = self.system in (layout, None) and layout is not Layout.BRIGHTSPACE
        return is_same and any(person.id for person in self.people)

    def with_id(self, *ids: str) -> list[Person]:
        return self._find("id", map(str.casefold, ids))

    def named(self, name: str) -> list[Person]:
        return self._find("name", sorted(spellings(name)))

    def in_group(self, name: str) -> list[Person]:
        return self._find("group", [run_together(name)])

    def called(self, text: str) -> list[Person]:
        """Return the people whose whole name, login, email address or id this is."""
        if text.isdigit() and (by_id := self.with_id(text)):
            return by_id
        by_login = self._find("login", [_login_key(text)])
        return narrowed(by_login, self.named(text))

    def borne_by(self, sender: Sender) -> list[Person]:
        """Return the people whose whole name, login or id a folder or a file bears."""
        by_name, by_id = self.called(sender.name), self._find("login", [_login_key(sender.id)])
        found = narrowed(by_id, by_name) if sender.id != sender.name else by_name
        for alias in sender.aliases:
            if not (found or (alias.isdigit() and len(alias) < FEWEST_DIGITS)):
                found = self.called(alias)
        return found

    def sure_name(self, person: Person) -> str:
        """Return a person's name if it fits only them, or else such an id or login."""
        names = (person.name, person.id, *person.logins)
        return next((each for each in names if self.called(each) == [person]), person.name)

    def nearest(self, name: str) -> list[Person]:
        """Return the people of whom a name has the most words, or one whose name is much alike."""
        words = personal_words(name)
        found = [p for word in words for p in self._find("word", [word]) or self.called(word)]
        if found:
            most = max(map(found.count, found))
            return [person for person in dict.fromkeys(found) if found.count(person) == most]
        names = [key for kind, key in self._index if kind == "name"]
        return self._find("name", get_close_matches("".join(words), names, n=1, cutoff=0.7))

    def _add(self, kind: str, keys: Iterable[str], person: Person) -> None:
        for key in filter(None, keys):
            self._index[kind, key].append(person)

    def _find(self, kind: str, keys: Iterable[str]) -> list[Person]:
        return list(dict.fromkeys(p for key in keys for p in self._index.get((kind, key), ())))


def _login_key(login: str) -> str:
    """Return one key for "J.Doe" and "jdoe@example.org". A number must be just as it is."""
    key = run_together(login.partition("@")[0])
    return login.partition("@")[0] if key.isdigit() else key


def narrowed(some: list[Person], others: list[Person]) -> list[Person]:
    """Return those who fit in both of two ways, or else all who fit in either."""
    return [person for person in some if person in others] or some + others
