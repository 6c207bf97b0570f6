"""The dialog in which a player changes the name on their card."""

from PySide6.QtWidgets import QLineEdit, QWidget

from rollhold.app.history import other_games_of, rename
from rollhold.app.setup import rename_in_setup
from rollhold.errors import RollholdError
from rollhold.games import count
from rollhold.play.game import with_person_renamed
from rollhold.play.names import new_name, shorten
from rollhold.storage.database import StoreUnavailable
from rollhold.storage.store import Store
from rollhold.ui.window.dialogs.popups import Dialog
from rollhold.ui.window.kit import Button, FixedLinesLabel, Label, announce, group, named
from rollhold.ui.window.table.pacer import Pacer


class OwnNameDialog(Dialog):
    """A new name may mean a new person, so it asks whose the old name's other games are."""

    def __init__(self, parent: QWidget, store: Store, pacer: Pacer, player: int) -> None:
        super().__init__(parent, "Your name")
        self._store, self._pacer, self._old = store, pacer, pacer.own_game.names[player]
        try:
            others = other_games_of(store, self._old, pacer.own_game)
        except StoreUnavailable:
            others = 0
        self.name = named(QLineEdit(self._old), "Your name")
        self.note = FixedLinesLabel("", lines=2)
        self.from_now = Button("Rename", lambda: self._rename(everywhere=False), role="main")
        self.everywhere = Button("Those are mine too", lambda: self._rename(everywhere=True))
        buttons = [Button("Cancel", self.reject), self.from_now]
        if others:
            self.note.setText(
                f"{shorten(self._old)} has {count(others, 'other game')} in History. If those are "
                "yours, they join any under the new name, for good."
            )
            self.from_now.setText("Only from this game")
            buttons.insert(1, self.everywhere)
        self.name.returnPressed.connect(self.from_now.setFocus if others else self.from_now.click)
        self.lay_out(group(Label("Your name", "title"), self.name, self.note, None), buttons)
        self.name.selectAll()
        self.name.setFocus()

    def _rename(self, everywhere: bool) -> None:
        game = self._pacer.own_game
        try:
            new = new_name(self.name.text())
            with_person_renamed(game, self._old, new)  # refuses a name that is at the table
            if everywhere:
                rename(self._store, self._old, new)
            self._pacer.rename(self._old, new)
        except RollholdError as error:
            self.note.setText(str(error))
            announce(self.note, str(error))
            return
        rename_in_setup(self._store, game.rules.name, self._old, new)
        self.accept()
