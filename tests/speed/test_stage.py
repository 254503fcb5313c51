import asyncio
import sys

import pytest

from benchmarks.stage import Stage


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks need Linux")
def test_the_measured_daemon_answers_a_press_on_its_buzzer(tmp_path):
    async def press():
        async with Stage(tmp_path).table(MOCK_PINS="1") as table:
            await table.process.press(1)
            return await table.process.answers()

    [(sent, felt, answered)] = asyncio.run(press())
    assert sent < felt < answered
