"""Which key goes where, and that none is kept."""

import pytest

from contextlab import ContextLabError
from contextlab.experiment.roles import ModelOptions, Models
from contextlab.models.endpoint import Endpoint
from contextlab.models.protocol import Cause
from tests.models.server import Raw, Say, Server, error

KEY = "sk-test-0123456789abcdef"


def test_a_missing_key_is_reported_before_any_work(server, as_hosted, provider, tmp_path):
    with pytest.raises(ContextLabError, match=f"Set {provider.upper()}_API_KEY"):
        Models(ModelOptions.of(f"{provider}/m"))
    assert not server.seen and not list(tmp_path.iterdir())


def test_the_provider_gets_its_key_and_only_parameters_that_all_its_models_take(
    server, as_hosted, connect, provider, monkeypatch
):
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", f"{KEY}\n")
    monkeypatch.setenv("OPENAI_ADMIN_KEY", "sk-admin")
    connect(f"{provider}/m", url=None)("Hello")
    [seen] = server.seen
    assert seen.headers["authorization"] == f"Bearer {KEY}"
    if provider == "openai":
        assert (seen.path, seen.body["store"]) == ("/v1/responses", False)
        assert set(seen.body) == {"model", "input", "store", "max_output_tokens"}
    else:
        assert set(seen.body) == {"model", "messages", "max_tokens", "system"}


def test_another_server_gets_none_of_the_providers_credentials(server, connect, provider, monkeypatch):
    for name in ("API_KEY", "AUTH_TOKEN", "ADMIN_KEY", "ORG_ID"):
        monkeypatch.setenv(f"{provider.upper()}_{name}", KEY)
    monkeypatch.setenv(f"{provider.upper()}_CUSTOM_HEADERS", f"Authorization: Bearer {KEY}\nX-Gate: {KEY}")
    monkeypatch.setenv("CONTEXTLAB_API_KEY", "for-this-server")
    assert connect(f"{provider}/m")("Hello")[0].text == "fine"
    assert KEY not in str(server.seen) and "for-this-server" in str(server.seen[0].headers)


def test_the_environment_can_pair_a_key_with_a_server(server, connect, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    connect()("Hello")
    assert server.seen[0].headers["authorization"] == f"Bearer {KEY}"


def test_neither_a_redirect_nor_a_proxy_takes_a_local_call_elsewhere(server, connect, provider, monkeypatch):
    with Server() as other:
        monkeypatch.setenv("http_proxy", other.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        server.script = [Raw(307, "", (("location", other.url),))]
        assert connect(f"{provider}/m")("Hello")[0].failure is Cause.REJECTED
        assert not other.seen


def test_an_echoed_key_reaches_no_reply_and_no_file(server, connect, provider, monkeypatch, tmp_path):
    monkeypatch.setenv("CONTEXTLAB_API_KEY", KEY)
    server.script = [
        error(401, f"wrong key {KEY[:12]}***"),
        error(400, "." * 240 + KEY),
        Raw(200, KEY),
        Say(f"your key is {KEY}", calls=[("read_file", {"path": KEY})], thought=KEY),
    ]
    replies = connect(f"{provider}/m")(*"abcd")
    kept = [path.read_text() for path in tmp_path.rglob("*.json")]
    assert len(kept) == 4 and KEY[:8] not in f"{replies} {kept}"


def test_a_key_in_the_path_is_neither_stored_nor_shown(server, connect):
    url = server.url.replace("/v1", f"/{KEY}/v1")
    server.answer = lambda seen: error(404, f"no route {seen.path}")
    plan = ModelOptions.of("openai/m", base_url=url)
    assert KEY not in f"{connect(url=url)('Hello')} {plan} {plan.setup()} {plan.endpoints}"


@pytest.mark.parametrize(
    "url",
    [f"http://me:{KEY}@127.0.0.1/v1", f"http://127.0.0.1/v1?key={KEY}", f"http://127.0.0.1:{KEY}", KEY, ""],
)
def test_a_url_with_credentials_or_without_a_host_is_refused_unquoted(url):
    with pytest.raises(ContextLabError, match="the base URL") as refusal:
        Endpoint.of("openai/m", url)
    assert KEY not in str(refusal.value)


@pytest.mark.parametrize("path", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
def test_one_base_url_serves_both_formats_however_it_is_typed(path):
    assert Endpoint.of("OpenAI/a/b", f"http://LOCALHOST:1{path}").url == "http://localhost:1/v1"
    assert Endpoint.of("anthropic/m", f"http://localhost:1{path}").url == "http://localhost:1"
