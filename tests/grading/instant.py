"""A grader for tests of the bookkeeping, which answers at once and runs no code."""

from rollhold.grading.results import DoesNotCompile, Result, Status
from rollhold.grading.running.outline import parse_python
from rollhold.grading.solutions import SolutionGrader


class InstantGrader(SolutionGrader):
    """It chooses a student's file as the real one does. Then it looks for two things in the text.

    `test_instant.py` holds it to the real grader's scores.
    """

    def _fill_in(self, report, files, progress):
        solution = self._find(files)
        file = solution.source.file
        report.notes.extend(solution.notes)
        report.listings.append(self._listing(solution.source))
        if file.ends_in(".py") and not parse_python(file.text):
            raise DoesNotCompile("It does not compile.", "SyntaxError")
        is_met = {
            "welcome": "Welcome" in file.text,
            "player-won": f"= {self.handout.target}" in file.text,
        }
        results = [
            Result(check, Status.PASSED if is_met.get(check.name, True) else Status.FAILED)
            for check in self.checks
        ]
        return report._replace(file=file.name, results=results)
