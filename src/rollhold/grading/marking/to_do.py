"""The teacher's list of what is still to do."""

from collections import defaultdict
from collections.abc import Iterator

from rollhold.games.words import listed
from rollhold.grading.results import Alert, Graded, Report, Status, ToDo, Topic


def to_do_list(graded: Graded) -> dict[Topic, dict[str, list[ToDo]]]:
    """Return all that there is to do, by topic. Those with the same text are put together."""
    items = [*(item for report in graded.reports for item in _in_report(report)), *graded.warnings]
    topics: dict[Topic, dict[str, list[ToDo]]] = {topic: defaultdict(list) for topic in Topic}
    for item in items:
        topics[item.topic][item.text].append(item)
    return {topic: dict(texts) for topic, texts in topics.items() if texts}


def _in_report(report: Report) -> Iterator[ToDo]:
    def item(topic: Topic, text: str) -> ToDo:
        return ToDo(topic, text, *report.who)

    if not report.is_checked:
        yield item(Topic.UNCHECKED, f"{report.problem} There is no score until you check again.")
    if report.grade and report.grade.missing:
        yield item(
            Topic.MARKS,
            f"Enter {listed(report.grade.missing)} in marks.csv. Until then there is no grade.",
        )
    if report.grade and (report.grade.total or 0) > report.grade.out_of:
        yield item(Topic.UPLOAD, f"Their grade is more than {report.grade.out_of:g}.")
    if not (report.compiles or report.grade):  # an assignment says more, about a mended copy
        yield item(Topic.COMPILING, "The compiler's message is in their report.")
    if report.problem and report.compiles and report.is_checked:
        yield item(Topic.FILES, report.problem)
    for note in report.notes:
        if isinstance(note, Alert):
            yield item(Topic.FILES, note)
    for result in report.having(Status.UNSURE):
        yield item(Topic.JUDGE, f"{result.check.name} was given its points. {result.detail}")
    unexplained = report.compiles and not (report.problem or report.having(Status.FAILED))
    if unexplained and (blocked := report.having(Status.BLOCKED)):
        points = sum(result.check.points for result in blocked)
        yield item(
            Topic.JUDGE,
            f"{points:g} points could not be judged, and were not given. {blocked[0].detail}",
        )
