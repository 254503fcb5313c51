import pytest

from tests.mqtt.broker import Broker, make_credentials


@pytest.fixture(scope="package")
def credentials(tmp_path_factory):
    return make_credentials(tmp_path_factory.mktemp("credentials"))


@pytest.fixture
def broker(tmp_path, credentials):
    made = Broker(tmp_path, credentials)
    yield made.start()
    made.stop()
