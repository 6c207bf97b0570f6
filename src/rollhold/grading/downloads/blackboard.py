"""Blackboard puts the assignment, the username and the time in front of each file's own name.

Pig_jdoe_attempt_2026-10-01-09-00-00_Pig.java
Pig_jdoe_attempt_2026-10-01-09-00-00.txt          the attempt's receipt, which has her name
"""

import os
import re
from collections.abc import Iterator, Sequence
from datetime import datetime

from rollhold.grading.downloads.files import File
from rollhold.grading.downloads.submissions import Handed, Layout, Sender, matches
from rollhold.grading.downloads.times import order_of

_NAME = re.compile(r"(?P<who>.+_.+)_attempt_(?P<when>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)")
_RECEIPT = re.compile(r"^\w+ ?: *(?P<name>.+) \((?P<id>[^()]+)\)\s*$", re.MULTILINE)


def read(files: Sequence[File]) -> Iterator[Handed]:
    named = list(matches(_NAME, files))
    # Titles and usernames can both hold _, so the title is what all the names start with.
    shared = os.path.commonprefix([found["who"] for _, found, _ in named])  # noqa: RUF071
    title = shared.rpartition("_")[0]
    people = {}
    for file, found, _ in named:
        person = None if found["file"] else _RECEIPT.search(file.text)
        if person and found["who"].endswith(f"_{person['id']}"):  # a comment could say anything
            people[found["who"]] = person["name"], person["id"]

    for file, found, below in named:
        who, time = found["who"], _time(found["when"])
        if who in people:
            sender = Sender(Layout.BLACKBOARD, *people[who], prefix=who)
        else:
            # With no receipt, the end of what we took for the title may be the username's start.
            username, words = who.removeprefix(f"{title}_"), title.split("_")
            longer = tuple("_".join([*words[at:], username]) for at in range(1, len(words)))
            sender = Sender(Layout.BLACKBOARD, username, username, longer, who)
        own = (found["file"], *below) if found["file"] else ()
        yield Handed(file, sender, own, time=time, order=order_of(time))


def _time(text: str) -> datetime | None:
    try:
        return datetime.strptime(text, "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return None
