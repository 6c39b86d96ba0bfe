"""Every call goes through the cache, the cost limit, then the server, with one layer of retries."""

import random
import threading
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from weakref import WeakValueDictionary

from contextlab.models.cache import CallCache, call_key
from contextlab.models.client import Attempt, Client, cache_body
from contextlab.models.endpoint import Endpoint
from contextlab.models.limits import BAD_REPLIES, Limits
from contextlab.models.prices import Pricing
from contextlab.models.protocol import Cause, Reply, Request, RunStopped, Usage

MAX_ATTEMPTS = 4
FIRST_WAIT_SECONDS = 0.5
MAX_WAIT_SECONDS = 600
# A large model may reason before it answers, and that counts against the cap on its output.
LARGE_WINDOW_TOKENS = 32_768
REASONING_TOKENS = 4096
MIN_BYTES_PER_TOKEN = 2
TOOL_PROMPT_TOKENS = 600


class Caller:
    """One for a run, shared by its threads. At most `concurrency` calls are in flight."""

    def __init__(
        self,
        endpoints: Sequence[Endpoint],
        cache: Path,
        *,
        window: int | None,
        concurrency: int,
        max_cost: float,
        replay: bool,
    ) -> None:
        self.pricing = {endpoint: Pricing(endpoint) for endpoint in endpoints}
        self.windows = {endpoint: window or model.window for endpoint, model in self.pricing.items()}
        self.limits = Limits(max_cost)
        self.counts: Counter[str] = Counter()
        self._cache, self._replay = CallCache(cache), replay
        self._clients = {} if replay else {e: Client(e, window) for e, window in self.windows.items()}
        if not replay:
            self._cache.create()
        self._pool = ThreadPoolExecutor(concurrency)
        self._lock = threading.Lock()
        self._in_flight: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._prefixes: dict[int, threading.Event] = {}

    def ask(self, endpoint: Endpoint, requests: Sequence[Request], repeat: int = 0) -> list[Reply]:
        self.limits.check()
        return list(self._pool.map(lambda request: self._cached_call(endpoint, request, repeat), requests))

    def close(self) -> None:
        """Make no new call. Those in flight are paid for, so they may finish and reach the cache."""
        self.limits.stop("the run was closed.")
        if not self._in_flight:
            for client in self._clients.values():
                client.close()

    def _cached_call(self, endpoint: Endpoint, request: Request, repeat: int) -> Reply:
        if self.windows[endpoint] >= LARGE_WINDOW_TOKENS:
            request = replace(request, max_tokens=request.max_tokens + REASONING_TOKENS)
        key = call_key(endpoint, cache_body(request, endpoint), repeat)
        with self._lock:
            call_lock = self._in_flight.setdefault(key, threading.Lock())
        with call_lock:  # equal calls share one reply, as they will when replayed
            self.limits.check()
            reply = self._cache.get(key)
            cached = reply is not None and (self._replay or not reply.failure)
            if reply is None or not cached:
                reply = self._cache.put(key, self._call(endpoint, request))
        if not self._replay:
            self.limits.record(endpoint.model, reply, cached)
        if reply.failure is not Cause.NO_TOOLS:  # only a question to the server; the reader asks again
            with self._lock:
                self.counts.update(calls=1, cached=cached, failed=bool(reply.failure))
        return reply

    def _call(self, endpoint: Endpoint, request: Request) -> Reply:
        if self._replay:
            raise RunStopped(
                f"--replay: a call to {endpoint.model} is not in the cache. Use the set-up, --base-url and "
                "--cache of the run to replay, or leave out --replay."
            )
        charged = self.pricing[endpoint].charges_cache_writes
        if not charged and endpoint.provider == "openai":  # its older models cache unasked, and take no mark
            request = replace(request, shared_prefix=0)
        if not (charged and request.shared_prefix):
            return self._with_retries(endpoint, request)
        # Calls that start together would each pay to write the prefix, so the first goes alone.
        prefix = hash((endpoint, request.messages[1]["content"][: request.shared_prefix]))
        written = threading.Event()
        try:
            if (first := self._prefixes.setdefault(prefix, written)) is not written:
                first.wait()
            return self._with_retries(endpoint, request)
        finally:
            written.set()

    def _with_retries(self, endpoint: Endpoint, request: Request) -> Reply:
        body = self._clients[endpoint].encode(request)
        for number in range(MAX_ATTEMPTS):
            reply, retry_after = self._metered_attempt(endpoint, request, body)
            if retry_after is None or number == MAX_ATTEMPTS - 1:
                break
            if retry_after > MAX_WAIT_SECONDS:  # an earlier attempt would only be refused again
                return replace(
                    reply, detail=f"the server asks for a wait of {retry_after:,.0f} s. {reply.detail}"
                )
            self.limits.sleep(max(FIRST_WAIT_SECONDS * 2**number * random.uniform(0.75, 1), retry_after))
        return reply

    def _metered_attempt(self, endpoint: Endpoint, request: Request, body: bytes) -> Attempt:
        pricing = self.pricing[endpoint]
        prompt = len(body) // MIN_BYTES_PER_TOKEN + TOOL_PROMPT_TOKENS * bool(request.tools)
        cost = reserved = pricing.cost(Usage(prompt, request.max_tokens, cache_write_tokens=prompt)) or 0.0
        self.limits.reserve(reserved)
        try:
            reply, retry_after = self._clients[endpoint].attempt(request, body)
            # Where the model may have worked and no usage came back, assume the most.
            if reply.usage.input_tokens or reply.failure not in (None, Cause.TIMEOUT, *BAD_REPLIES):
                cost = pricing.cost(reply.usage) or 0.0
            return Attempt(reply, retry_after)
        finally:
            self.limits.settle(reserved, cost)
