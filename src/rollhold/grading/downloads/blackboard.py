"""Blackboard puts the assignment, the username and the time in front of each file's own name.

Pig_jdoe_attempt_2026-10-01-09-00-00_Pig.java
Pig_jdoe_attempt_2026-10-01-09-00-00.txt          the attempt's receipt, which has her name
"""

import os
import re
from collections.abc import Iterator, Sequence
from datetime import datetime

from rollhold.grading.downloads.files import File
from rollhold.grading.downloads.submissions import Handed, Layout, Submission, matches
from rollhold.grading.downloads.times import upload_number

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
        username = found["who"].removeprefix(f"{title}_")
        name, username = people.get(found["who"], (username, username))
        own, time = (found["file"], *below) if found["file"] else (), _time(found["when"])
        # With no receipt, the end of what we took for the title may be the start of the username.
        words = [] if found["who"] in people else title.split("_")
        longer = ["_".join([*words[at:], username]) for at in range(1, len(words))]
        aliases = (*longer, found["who"])
        yield Handed(
            file, name, username, own, time=time, upload=upload_number(time), aliases=aliases
        )


def title_and_username(submission: Submission) -> str:
    """Return how a Blackboard submission's file names start, or "" for any other."""
    return submission.aliases[-1] if submission.layout is Layout.BLACKBOARD else ""


def has_receipt(submission: Submission) -> bool:
    """Whether a submission came with Blackboard's .txt receipt, which confirms the username.

    Without a receipt we have no real name, so `student` and `id` both hold the username.
    """
    return submission.student != submission.id


def _time(text: str) -> datetime | None:
    try:
        return datetime.strptime(text, "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return None
