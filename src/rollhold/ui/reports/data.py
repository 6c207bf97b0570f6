"""Grades for programs: our own JSON, and Gradescope's."""

from rollhold.grading.downloads.submissions import Layout
from rollhold.grading.marking.to_do import to_do_list
from rollhold.grading.results import Graded, Report


def grades_json(graded: Graded, layout: Layout | None) -> dict[str, object]:
    topics = to_do_list(graded._replace(strays=[]))  # those have a key of their own
    items = (item for texts in topics.values() for own in texts.values() for item in own)
    return {
        "submissions": list(map(_submission, graded.reports)),
        "strays": graded.strays,
        "layout": layout,
        "changes": [
            {"id": c.id, "from": c.before, "to": c.after, "why": c.why} for c in graded.changes
        ],
        "to_do": [
            {"student": i.student or None, "id": i.id or None, "text": str(i)} for i in items
        ],
    }


def _submission(report: Report) -> dict[str, object]:
    return {
        "student": report.student,
        "id": report.id,
        "late": report.late,
        "score": report.score,
        "out_of": report.out_of,
        "grade": report.grade.total if report.grade else None,
        "grade_out_of": report.grade.out_of if report.grade else None,
        "files": report.files,
        "problem": report.problem or None,
        "notes": report.notes,
        "checks": [
            {
                "name": result.check.name,
                "section": result.check.section,
                "requirement": result.check.requirement,
                "status": result.status,
                "score": result.score,
                "out_of": result.check.points,
                "detail": result.detail,
                "replay": result.replay,
                "ruling": result.ruled.reason if result.ruled else None,
            }
            for result in report.results
        ],
    }


def gradescope_json(report: Report, for_a_person: str) -> dict[str, object]:
    """Return one student's report in the form of Gradescope's results.json."""
    return {
        "score": report.score,
        "output": "\n".join(filter(None, [report.problem, *report.notes, for_a_person])),
        "output_format": "text",
        "test_output_format": "text",  # by default, Gradescope would read it as HTML
        "tests": [
            {
                "name": result.check.requirement,
                "score": result.score,
                "max_score": result.check.points,
                "status": "passed" if result.is_good else "failed",
                "output": "\n".join([*result.lines, *map(". ".join, report.habits)]),
                "visibility": "visible",
            }
            for result in report.results
        ],
    }
