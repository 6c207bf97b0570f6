"""A grader for tests of the bookkeeping, which answers at once and runs no code."""

from rollhold.grading.results import DoesNotCompile, Result, Status
from rollhold.grading.running.outline import syntax_error_in
from rollhold.grading.solutions import SolutionGrader


class InstantGrader(SolutionGrader):
    """It chooses a student's file as the real one does. Then it looks for two things in the text.

    `test_instant.py` holds it to the real grader's scores.
    """

    def _fill_in(self, report, files, progress):
        file = self._find(files).source.file
        if file.ends_in(".py") and (error := syntax_error_in(file)):
            raise DoesNotCompile("It does not compile.", error)
        is_met = {
            "welcome": "Welcome" in file.text,
            "player-won": f"= {self.handout.target}" in file.text,
        }
        results = [
            Result(check, Status.PASSED if is_met.get(check.name, True) else Status.FAILED)
            for check in self.checks
        ]
        return report._replace(file=file.name, results=results)
