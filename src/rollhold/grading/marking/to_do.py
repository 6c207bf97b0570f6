"""The teacher's list of what is still to do."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from rollhold.games.words import listed
from rollhold.grading.results import AT_THE_DESK, Alert, Graded, Report, Status, ToDo, Topic


def to_do_list(graded: Graded) -> dict[Topic, dict[str, list[ToDo]]]:
    """Return all that there is to do, by topic. Those with the same text are put together."""
    items = [item for report in graded.reports for item in in_report(report)]
    items += [*graded.warnings, *(ToDo(Topic.STRAYS, name) for name in graded.strays)]
    topics: dict[Topic, dict[str, list[ToDo]]] = {topic: defaultdict(list) for topic in Topic}
    for item in unseen(items, graded.seen):
        topics[item.topic][str(item)].append(item)
    return {topic: dict(texts) for topic, texts in topics.items() if texts}


def unseen(items: Iterable[ToDo], seen: Collection[tuple[str, str, str]]) -> list[ToDo]:
    return [item for item in items if (item.text, item.student, item.id) not in seen]


def in_report(report: Report) -> Iterator[ToDo]:
    """Yield the things to do that one student's report shows by itself."""

    def item(topic: Topic, text: str, how: str = "") -> ToDo:
        return ToDo(topic, text, *report.who, how=how)

    if not report.is_checked:
        yield item(Topic.UNCHECKED, report.problem, "There is no score until you check again.")
    if report.grade and (missing := report.grade.missing):
        text = f"There is no grade without {listed(missing).replace('_', ' ')}."
        yield item(Topic.MARKS, text, f"Enter {listed(missing)} in marks.csv, or {AT_THE_DESK}.")
    if report.grade and (report.grade.total or 0) > report.grade.out_of:
        yield item(Topic.UPLOAD, f"Their grade is more than {report.grade.out_of:g}.")
    if not (report.compiles or report.grade):  # an assignment says more, about a mended copy
        yield item(Topic.COMPILING, "The compiler's message is in their report.")
    if report.problem and report.compiles and report.is_checked:
        yield item(Topic.FILES, report.problem)
    for note in report.notes:
        if isinstance(note, Alert):
            yield item(Topic.FILES, str(note))
    if report.kept:
        yield item(Topic.KEPT, f"It has {listed(report.kept)}, where you asked for your own.")
    how = f"Settle that {AT_THE_DESK}." if report.grade else ""
    unsettled = [result for result in report.results if result.is_open and not report.problem]
    for result in unsettled:
        if result.status is Status.UNSURE:
            yield item(
                Topic.JUDGE, f"{result.check.name} was given its points. {result.detail}", how
            )
    if blocked := [result for result in unsettled if result.status is Status.BLOCKED]:
        points = sum(result.check.points for result in blocked)
        text = (
            f"{points:g} {'point was' if points == 1 else 'points were'} neither judged nor given."
        )
        yield item(Topic.JUDGE, f"{text} {blocked[0].detail}", how)
