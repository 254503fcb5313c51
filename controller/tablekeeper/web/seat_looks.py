"""The table of seats, as a script and a style sheet for the pages."""

import msgspec
from starlette.responses import Response
from starlette.routing import Route

from tablekeeper.seats import LOOKS


def seat_looks() -> list[Route]:
    """`static/seats.d.ts` declares the script."""
    shapes = msgspec.json.encode({seat: look.shape for seat, look in LOOKS.items()}).decode()
    script = f"export const SEATS = {list(LOOKS)};\nexport const SHAPES = {shapes};\n"
    style = "".join(
        f'[data-seat="{seat}"] {{ --seat: {look.on_screen}; }}\n' for seat, look in LOOKS.items()
    )
    return [
        _fixed("/static/seats.js", script, "text/javascript"),
        _fixed("/static/seats.css", style, "text/css"),
    ]


def _fixed(path: str, text: str, media_type: str) -> Route:
    async def serve(_: object) -> Response:
        return Response(text, media_type=media_type)

    return Route(path, serve)
