"""A made-up language, which marks every message that went through the catalogue."""

import pytest

from tablekeeper import translations

PSEUDO = "xx"


class PseudoCatalogue:
    """Words that are left outside the marks were never marked for translation."""

    def __init__(self, opening="⟦", closing="⟧"):
        self.opening, self.closing = opening, closing
        self.asked = set()

    def gettext(self, message):
        self.asked.add(message)
        return f"{self.opening}{message}{self.closing}"

    def ngettext(self, singular, plural, count):
        self.asked.add(singular)
        return f"{self.opening}{singular if count == 1 else plural}{self.closing}"


@pytest.fixture
def pseudo(monkeypatch):
    """Within this process, `translations.wording("xx")` speaks it, and so does the German table."""
    catalogue, real = PseudoCatalogue(), translations.catalogue
    monkeypatch.setattr(
        translations, "catalogue", lambda code: catalogue if code in (PSEUDO, "de") else real(code)
    )
    return catalogue
