import pytest

from tablekeeper.outputs.display.canvas import Canvas
from tablekeeper.outputs.display.compose import compose


@pytest.fixture
def read(monkeypatch):
    """`read(rig)` gives the words drawn. Each must be whole, drawable, and within its canvas."""
    drawn, text = [], Canvas.text

    def noting(canvas, x, y, words, *arguments, **options):
        width = text(canvas, x, y, words, *arguments, **options)
        _, top, right, bottom = piece = canvas._pieces[-1]
        font = arguments[0] if arguments else options.get("font")
        assert font is None or (font.can_draw(words) and font.width(words) == width), words
        assert piece[0] >= 0, words
        assert right <= canvas.width, words
        assert -2 <= top < bottom <= canvas.height, words
        drawn.append(words)
        return width

    def words(rig, later=0.0, view=None):
        drawn.clear()
        view = view or rig.view
        compose(view, rig.config.registry.games[view.game], rig.clock.now() + later)
        return " ".join(filter(None, drawn))

    monkeypatch.setattr(Canvas, "text", noting)
    return words
