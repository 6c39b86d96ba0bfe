"""The models that play the summariser, reader, classifier and judge."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from contextlab.baselines.model_summariser import ModelSummariser
from contextlab.compactor.protocol import Summariser
from contextlab.context.errors import ContextLabError, unknown_name
from contextlab.context.tokens import TokenCounter, token_counter
from contextlab.judging.model import ModelJudge
from contextlab.judging.verdict import Judge
from contextlab.models.endpoint import Endpoint
from contextlab.models.protocol import Cause, Reply, Request, Usage
from contextlab.readers.model import ModelReader
from contextlab.readers.protocol import Reader
from contextlab.retention.item import RuleScorer
from contextlab.retention.model_scorer import ModelScorer

if TYPE_CHECKING:
    from contextlab.models.caller import Caller

ROLES = ("summariser", "reader", "classifier", "judge")
MIN_WINDOW_TOKENS = 2048
MAX_CONCURRENCY = 512


@dataclass(frozen=True)
class ModelOptions:
    """Models are named `openai/NAME` or `anthropic/NAME`. A role without a model runs offline."""

    summariser: str | None = None
    reader: str | None = None
    classifier: str | None = None
    judge: str | None = None
    base_url: str | None = field(default=None, repr=False)
    window: int | None = None
    """In tokens. By default the model's listed window, or 8,192 for an unlisted model on `base_url`."""
    text_tools: bool = False
    """Offer the reader its tools as plain text."""
    concurrency: int = 8
    replay: bool = False
    max_cost: float = 2.0
    """In US dollars."""
    cache: Path | str = ".contextlab_cache"

    def __post_init__(self) -> None:
        if not 1 <= self.concurrency <= MAX_CONCURRENCY:
            raise ContextLabError(f"--concurrency must be from 1 to {MAX_CONCURRENCY}.")
        if not self.max_cost >= 0:
            raise ContextLabError("--max-cost must be a number of dollars, 0 or more.")
        if self.window is not None and self.window < MIN_WINDOW_TOKENS:
            raise ContextLabError(f"--window must be at least {MIN_WINDOW_TOKENS} tokens.")
        if not self.endpoints and (self.base_url or self.replay):
            raise ContextLabError("--base-url and --replay need a model. Add --model openai/NAME.")

    @classmethod
    def of(cls, model: str | None = None, **fields: Any) -> "ModelOptions":
        """`model` is the summariser and the reader, unless they are named or `offline`."""
        for name in fields.keys() - cls.__dataclass_fields__.keys():
            raise unknown_name("argument", name, cls.__dataclass_fields__)
        given = {"summariser": model, "reader": model} | {k: v for k, v in fields.items() if v is not None}
        kept: dict[str, Any] = {
            k: v for k, v in given.items() if k not in ROLES or str(v).lower() != "offline"
        }
        return cls(**kept)

    @property
    def endpoints(self) -> dict[str, Endpoint]:
        named = {role: getattr(self, role) for role in ROLES}
        return {role: Endpoint.of(name, self.base_url) for role, name in named.items() if name is not None}

    def setup(self) -> dict[str, Any]:
        """What decides a run's results, for its manifest."""
        models = {role: endpoint.model for role, endpoint in self.endpoints.items()}
        servers = ", ".join(sorted({endpoint.address for endpoint in self.endpoints.values()}))
        return models and models | {"server": servers, "window": self.window, "text_tools": self.text_tools}


@dataclass(frozen=True)
class Roles:
    """For one trial. A role without a model is None."""

    summariser: Summariser | None = None
    reader: Reader | None = None
    classifier: RuleScorer | None = None
    judge: Judge | None = None
    calls: list[tuple[Usage, float | None]] = field(default_factory=list)
    """What each call used and cost, whether it was made now or came from the cache."""
    shown: list[str] = field(default_factory=list)
    """Every text that the summariser has read so far."""
    concurrency: int = 1


@dataclass(frozen=True)
class _Recorded:
    """A `Model` that notes its calls."""

    caller: "Caller"
    endpoint: Endpoint
    window: int
    repeat: int
    calls: list[tuple[Usage, float | None]]

    def __call__(self, requests: Sequence[Request]) -> list[Reply]:
        replies = self.caller.ask(self.endpoint, requests, self.repeat)
        used = [reply.usage for reply in replies if reply.failure is not Cause.NO_TOOLS]
        self.calls.extend([(one, self.caller.pricing[self.endpoint].cost(one)) for one in used])
        return replies


class Models:
    """The clients, cache and spending of one run. Its threads share it. A missing key is reported here."""

    def __init__(self, options: ModelOptions) -> None:
        from contextlab.models.caller import Caller  # the price table takes most of a second to load

        self.options = options
        self.caller = Caller(
            list(options.endpoints.values()),
            Path(options.cache),
            window=options.window,
            concurrency=options.concurrency,
            max_cost=options.max_cost,
            replay=options.replay,
        )

    @property
    def paid(self) -> bool:
        """Whether calls may cost money: the price is known, or the server is not on this machine."""
        listings = {} if self.options.replay else self.caller.pricing
        return any(listing.priced or not endpoint.on_loopback for endpoint, listing in listings.items())

    def for_trial(self, counter: TokenCounter, repeat: int = 0) -> Roles:
        options, roles = self.options, Roles(concurrency=self.options.concurrency)
        models = {
            role: _Recorded(self.caller, endpoint, self.caller.windows[endpoint], repeat, roles.calls)
            for role, endpoint in options.endpoints.items()
        }
        summariser, reader, classifier, judge = map(models.get, ROLES)
        return replace(
            roles,
            summariser=ModelSummariser(summariser, counter, roles.shown) if summariser else None,
            reader=ModelReader(reader, options.text_tools) if reader else None,
            classifier=ModelScorer(classifier) if classifier else None,
            judge=ModelJudge(judge, counter) if judge else None,
        )

    def summary(self) -> str:
        tally, priced = self.caller.counts, any(listing.priced for listing in self.caller.pricing.values())
        spent = f"${self.caller.limits.spent:.4f} spent" if priced else "price unknown"
        counts = f"{tally['cached']:,} from the cache, {tally['failed']:,} failed"
        return f"{tally['calls']:,} model calls: {counts}; {spent}."


def open_seats(model: str | None = None, **fields: Any) -> Roles:
    """Models for use outside a run: `open_seats(judge="openai/NAME").judge`. See `ModelOptions`."""
    options = ModelOptions.of(model, **fields)
    return Models(options).for_trial(token_counter()) if options.endpoints else Roles()
