"""Turns a request about the whole class into changes to the assignment's files."""

from msgspec.structs import replace

from rollhold.app.desk import requests as ask
from rollhold.app.desk.marking import OUT_OF_DATE, as_typed
from rollhold.app.final_grades import FinalGrades
from rollhold.errors import RollholdError
from rollhold.games.words import count
from rollhold.grading.assignment.memory import MEMORY_FILE
from rollhold.grading.assignment.stored import encode_stored
from rollhold.grading.marking.answers import AnswersFile
from rollhold.grading.marking.desk_marks import Deduction, Seen
from rollhold.grading.marking.rubric import short_hash
from rollhold.system.files import Writes


def writes_for(final: FinalGrades, request: ask.ClassRequest) -> Writes:
    """Return what a request changes. marks.csv may first be brought into step, moving no mark."""
    book, rubric = final.book, final.book.rubric
    match request:
        case ask.ChangeDeduction(name):
            changed = as_typed(_deduction(final, name), request)
            book.take_over_edits()  # or a cell typed before this change would seem to clash with it
            return book.shared_writes(replace(changed, replaces=rubric.first.get(name)))
        case ask.RemoveDeduction(name):
            if users := book.users()[name]:
                raise RollholdError(f"First remove it from the work of {count(users, 'student')}.")
            if name in rubric.first:
                raise RollholdError("This one is in assignment.toml. Take it out there.")
            return book.shared_writes(_deduction(final, name), is_kept=False)
        case ask.KeepShared(name, version):
            if not 0 <= version < len(rubric.disputed.get(name, ())):
                raise RollholdError(OUT_OF_DATE)
            return book.shared_writes(rubric.disputed[name][version])
        case ask.Answer(work, student):
            if not student.strip():
                raise RollholdError("Give a name, login or id.")
            answers = AnswersFile(final.folder)
            answers.answer(work, student.strip())
            return {answers.sheet.path: answers.sheet.as_bytes()}
        case ask.See(text, people):
            uploads = final.uploads()
            about = tuple((*who, uploads.get(who, 0)) for who in people)
            return book.shared_writes(Seen(short_hash(text, about), text, about))
        case ask.SeeMoves(people):
            final.save_sheets()  # the grades last given must fit marks.csv, as after a check
            given = [
                replace(each, unseen=[]) if (each.name, each.id) in people else each
                for each in final.outcome().moves.given
            ]
            return {final.folder / MEMORY_FILE: encode_stored(replace(final.memory, given=given))}


def _deduction(final: FinalGrades, name: str) -> Deduction:
    if name not in final.book.rubric.deductions:
        raise RollholdError(OUT_OF_DATE)
    return final.book.rubric.deductions[name]
