import pytest

from contextlab.models import caller
from contextlab.models.endpoint import HOSTED, Endpoint
from contextlab.models.protocol import Request
from tests.models.server import Server


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(caller, "FIRST_WAIT_SECONDS", 0.001)
    monkeypatch.delenv("CONTEXTLAB_API_KEY", raising=False)


@pytest.fixture
def server():
    with Server() as server:
        yield server


@pytest.fixture
def as_hosted(server, monkeypatch):
    """The loopback server stands where the providers' own APIs do."""
    monkeypatch.setitem(HOSTED, "openai", server.url)
    monkeypatch.setitem(HOSTED, "anthropic", server.url.removesuffix("/v1"))


@pytest.fixture(params=["openai", "anthropic"])
def provider(request):
    return request.param


@pytest.fixture(params=["chat", "responses", "anthropic"])
def model(request, monkeypatch):
    """A model's name for each of the three APIs."""
    monkeypatch.setattr(Endpoint, "takes_responses", request.param == "responses")
    return "anthropic/m" if request.param == "anthropic" else "openai/m"


@pytest.fixture
def connect(server, tmp_path):
    """Opens a model on the loopback server, as a function from prompts to replies."""
    opened = []

    def connect(model="openai/m", url=server.url, repeat=0, **settings):
        endpoint = Endpoint.of(model, url)
        defaults = {"window": None, "concurrency": 4, "max_cost": 2, "replay": False}
        opened.append(own := caller.Caller([endpoint], tmp_path / "cache", **defaults | settings))

        def ask(*prompts, most=50):
            return own.ask(endpoint, [Request.of("Be brief.", prompt, most) for prompt in prompts], repeat)

        ask.caller, ask.endpoint = own, endpoint
        return ask

    yield connect
    for own in opened:
        own.close()
