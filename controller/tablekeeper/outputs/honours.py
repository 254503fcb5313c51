"""Has the table mention a new record or a personal best, once a result is saved."""

from tablekeeper.api.game import Event
from tablekeeper.api.text import Message
from tablekeeper.engine import Table
from tablekeeper.engine.commands.daemon import Say
from tablekeeper.journal.plays import play_id
from tablekeeper.records.honours import honours_in
from tablekeeper.records.store import Store


def mention_honours(table: Table) -> None:
    def look_up(event: Event) -> None:
        match, revision = table.view.match, table.view.revision
        if event.kind != "winner" or match is None:
            return

        def find(store: Store) -> list[Message]:
            play = store.play(play_id(match))
            return honours_in(store, play) if play else []

        def say(honours: list[Message]) -> None:
            if honours and (table.view.match, table.view.revision) == (match, revision):
                table.submit(Say(honours[0]))  # the display has no room for both

        table.records.look_up(find, say)

    table.subscribe("history", event=look_up)
