"""The virtual table's things outlast the daemon, as a real table's do."""

import asyncio

from tablekeeper.virtual.session import VirtualSession
from tests.live import live_table


def test_after_a_restart_the_tokens_and_cards_lie_as_they_did(tmp_path):
    def lying(live):
        return VirtualSession(live.hands).view().layout.items

    async def session():
        async with live_table(tmp_path) as live:
            await live.play("keys 1 3\npress 1\npress 2\nexpect seats.2.score 0\nkeys 1 #")
            await live.play('expect phase "play"\nkeys 1 1\nexpect played.red 1\ntoken red 4 on')
            await live.until(lambda: live.hands.table.view.scene.move.reading.space == 4)
            before = lying(live)
        async with live_table(tmp_path) as live:
            await live.until(lambda: live.hands.table.view.scene.move.reading.space == 4)
            assert live.hands.table.view.menu.moved == ()
            assert [(i.id, i.at, i.look) for i in lying(live)] == [
                (i.id, i.at, i.look) for i in before
            ]

    asyncio.run(session())
