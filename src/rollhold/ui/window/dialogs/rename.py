"""The dialog that renames a player, or merges two."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from rollhold.app.history import merge_question, rename
from rollhold.errors import RollholdError
from rollhold.storage.store import Store
from rollhold.ui.window.dialogs.popups import Dialog
from rollhold.ui.window.kit import (
    Button,
    FixedLinesLabel,
    Label,
    announce,
    group,
    named,
)


class RenameDialog(Dialog):
    def __init__(self, parent: QWidget, store: Store, done: Callable[[str], None]) -> None:
        super().__init__(parent, "Rename a player")
        self._store, self._done = store, done
        self._asked: str | None = None
        self.old, self.new = (
            named(QComboBox(), "Player"),
            named(QLineEdit(placeholderText="New name"), "New name"),
        )
        self.old.addItems(store.people())
        self.note = FixedLinesLabel("strong", lines=2)
        self.confirm = Button("Rename", self._rename, role="main")
        self.new.returnPressed.connect(self._rename)
        body = group(Label("Rename a player in all games", "title"), self.old, self.new, self.note)
        self.lay_out(body, [Button("Cancel", self.reject), self.confirm])
        self.new.setFocus()

    def _rename(self) -> None:
        """Rename the player. If that would merge two people, ask first."""
        names = self.old.currentText(), self.new.text()
        try:
            question = merge_question(self._store, *names)
            if question and question != self._asked:  # pressing again says yes
                self._asked = question
                self._say(question, "Merge them")
                return
            news = rename(self._store, *names)
        except RollholdError as error:
            self._say(str(error), "Rename")
            return
        self.accept()
        self._done(news)

    def _say(self, note: str, button: str) -> None:
        self.note.setText(note)
        self.confirm.setText(button)
        announce(self.note, note)
