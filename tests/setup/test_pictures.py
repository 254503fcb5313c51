from tablekeeper.outputs.display.canvas import Canvas
from tablekeeper.outputs.display.form import draw_form
from tablekeeper.outputs.display.status_bar import STRIP, has_alerts
from tests.setup.prompts import prompts


def test_every_page_shows_all_of_its_words_at_once(monkeypatch):
    written, write = [], Canvas.text

    def spy(canvas, x, y, text, *style, **more):
        drawn = write(canvas, x, y, text, *style, **more)
        assert y + 5 <= canvas.height
        written.append(text)
        return drawn

    monkeypatch.setattr(Canvas, "text", spy)
    for name, table in prompts():
        written.clear()
        poster = table.view.poster
        canvas = Canvas(("Zoë",), 0, 0, (126, 64 - STRIP * has_alerts(table.view)))
        draw_form(canvas, poster)
        chosen = poster.rows[poster.cursor] if poster.rows else ()
        wanted = " ".join((poster.title, *poster.lines, *poster.buttons, *chosen)).split()
        assert set(wanted) <= set(" ".join(written).split()), name
        assert canvas.changes_at is None, name
