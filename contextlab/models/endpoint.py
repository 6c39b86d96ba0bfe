"""Where a model is served, and which key may go there."""

import hashlib
import os
import re
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import urlsplit

from contextlab.context.errors import ContextLabError

HOSTED = {"openai": "https://api.openai.com/v1", "anthropic": "https://api.anthropic.com"}
SERVER_KEY = "CONTEXTLAB_API_KEY"
MIN_SECRET_LENGTH = 8  # local servers are given words like "test" as a key, and those occur in replies
_MODEL = re.compile(r"(openai|anthropic)/(\S{1,200})", re.IGNORECASE)
_LOOPBACK = re.compile(r"localhost|::1|127(\.[0-9]{1,3}){3}")


@dataclass(frozen=True)
class Endpoint:
    provider: str
    """The wire format, and so the SDK."""
    name: str
    url: str = field(repr=False)
    gets_provider_key: bool
    """Whether this is the provider's own API, or the address that the environment pairs its key with."""

    @classmethod
    def of(cls, model: str, base_url: str | None = None) -> "Endpoint":
        named = _MODEL.fullmatch(model.strip())
        if not named:
            raise ContextLabError(f"the model {model[:80]!r} must be named openai/NAME or anthropic/NAME.")
        provider = named[1].lower()
        default_url = os.environ.get(f"{provider.upper()}_BASE_URL") or HOSTED[provider]
        url = _normalised_url(provider, default_url if base_url is None else base_url)
        return cls(provider, named[2], url, url in (HOSTED[provider], _normalised_url(provider, default_url)))

    @property
    def model(self) -> str:
        return f"{self.provider}/{self.name}"

    @property
    def key_variable(self) -> str:
        return f"{self.provider.upper()}_API_KEY" if self.gets_provider_key else SERVER_KEY

    @property
    def hosted(self) -> bool:
        return self.url == HOSTED[self.provider]

    @property
    def takes_responses(self) -> bool:
        """Whether it is OpenAI itself, in any of its regions."""
        regional = (urlsplit(self.url).hostname or "").endswith(".api.openai.com")
        return self.provider == "openai" and (self.hosted or regional)

    @property
    def on_loopback(self) -> bool:
        return bool(_LOOPBACK.fullmatch(urlsplit(self.url).hostname or ""))

    @property
    def address(self) -> str:
        """The URL as it may be shown and stored. Some gateways take their key in the path."""
        scheme, host, path, *_ = urlsplit(self.url)
        if path not in ("", "/v1"):
            path = f"/[{hashlib.sha256(path.encode()).hexdigest()[:8]}]"
        return f"{scheme}://{host}{path}"

    def key(self) -> str:
        """The key to send; "" for a server of the user's own that was given none."""
        key = os.environ.get(self.key_variable, "").strip()
        if not key and self.hosted:
            raise ContextLabError(
                f"{self.model} needs a key. Set {self.key_variable}, "
                "or name a server of your own with --base-url."
            )
        if not re.fullmatch(r"[!-~]*", key):
            raise ContextLabError(f"{self.key_variable} holds a space or a character that no key has.")
        return key

    def redact(self, text: str) -> str:
        """`text` without any key, for servers echo what they were sent."""
        for secret in self._secrets:
            text = text.replace(secret, "[redacted]")
        return text

    @cached_property
    def _secrets(self) -> list[str]:
        variables = (SERVER_KEY, *(f"{provider.upper()}_API_KEY" for provider in HOSTED))
        keys = [os.environ.get(variable, "").strip() for variable in variables]
        keys += [step for step in urlsplit(self.url).path.split("/") if not step.isalpha() or len(step) > 15]
        return sorted((key for key in keys if len(key) >= MIN_SECRET_LENGTH), key=len, reverse=True)


def _normalised_url(provider: str, url: str) -> str:
    """One base URL serves both SDKs: OpenAI's wants /v1 at its end, and Anthropic's adds that itself."""
    try:
        parts = urlsplit(url.strip())
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or not re.fullmatch(r"[!-~]+", url.strip()):
        raise ContextLabError("the base URL must look like http://127.0.0.1:8080/v1.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise ContextLabError(f"the base URL takes no password and no query. Put a key in {SERVER_KEY}.")
    path = parts.path.rstrip("/").removesuffix("/chat/completions").removesuffix("/messages")
    path = path.removesuffix("/v1") if provider == "anthropic" else path or "/v1"
    return f"{parts.scheme}://{parts.netloc.lower()}{path}"
