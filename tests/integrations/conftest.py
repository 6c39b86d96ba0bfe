import pytest

from tests.integrations.provider import Provider


@pytest.fixture
def provider(monkeypatch):
    """The frameworks report to no one."""
    monkeypatch.setenv("OPENAI_AGENTS_DISABLE_TRACING", "1")
    monkeypatch.setenv("PYDANTIC_AI_NO_VERSION_CHECK", "1")
    monkeypatch.setenv("LANGSMITH_TRACING", "false")
    with Provider() as provider:
        yield provider
