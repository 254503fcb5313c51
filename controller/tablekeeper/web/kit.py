"""Tonight's paper kit, as a download for the Judge's page."""

import asyncio
from collections.abc import Callable
from urllib.parse import quote

import msgspec
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from tablekeeper.api.refusals import Refused
from tablekeeper.api.setting import BadSetting
from tablekeeper.api.text import _
from tablekeeper.engine import Table
from tablekeeper.errors import BadInput
from tablekeeper.printing.tonight import Tonight, tonights_pdf
from tablekeeper.web.middleware import device
from tablekeeper.web.permissions import Permissions
from tablekeeper.web.refusal import NotAllowed
from tablekeeper.web.responses import saved_as


class KitPrinter:
    """Serves it to the Judge alone, one at a time."""

    def __init__(self, table: Callable[[], Table], permissions: Permissions) -> None:
        self._table = table
        self._permissions = permissions
        self._printing = asyncio.Lock()

    async def serve(self, request: Request) -> Response:
        self._permissions.check_judge(device(request))
        table = self._table()
        names = [seat.name if seat.named else "" for seat in table.view.seats]
        joined = [seat.number for seat in table.view.joined]
        try:
            wanted = {**request.query_params, "names": names, "joined": joined}
            tonight = msgspec.convert(wanted, Tonight, strict=False)
        except msgspec.ValidationError:
            raise NotAllowed(_("That kit cannot be made. Check the numbers.")) from None
        if tonight.game not in table.registry.games:
            raise NotAllowed(_("This table has no such game."))
        if self._printing.locked():
            raise NotAllowed(_("Another kit is being made. Try again in a moment."))
        try:
            way = table.shelf.ways(tonight.game)[0]
            changes = table.house_rules.get(tonight.game, {}) | way.rules
            rules = table.registry.amended(tonight.game, changes)[1]
            async with self._printing:
                printed = await tonights_pdf(tonight, rules)
        except (BadSetting, Refused) as error:
            raise NotAllowed(error.advice) from None
        except BadInput as error:
            return PlainTextResponse(str(error), 404)
        headers = saved_as(f"tablekeeper-{tonight.game}.pdf")
        headers["tablekeeper-left-out"] = quote(printed.left_out, errors="replace")
        return Response(printed.pdf, headers=headers, media_type="application/pdf")
