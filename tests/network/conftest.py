import pytest

from tests.network.air import Place


@pytest.fixture
def start_place(tmp_path):
    places = []

    def start(settings=""):
        (data := tmp_path / str(len(places))).mkdir()
        places.append(Place(data, settings))
        return places[-1]

    yield start
    for place in places:
        place.close()


@pytest.fixture
def home(start_place):
    return start_place()


@pytest.fixture
def cabin(home):
    """The home network is known but out of reach, and the hotspot is up."""
    home.lose_the_router()
    home.radio.calls.clear()
    return home
