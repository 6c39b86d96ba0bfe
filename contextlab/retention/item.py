"""An item: a span of a message, with the six properties that decide its class."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from contextlab.retention.calls import NO_CALL, Call
from contextlab.retention.spans import bare

RuleScorer = Callable[[Sequence[str]], Sequence[float]]
"""For each sentence, the probability that it is a rule."""


class RetentionClass(StrEnum):
    PIN = "pin"
    COMPRESSIBLE = "compressible"
    EXTERNALIZABLE = "externalizable"
    REFETCHABLE = "refetchable"
    DISCARDABLE = "discardable"


class ItemKind(StrEnum):
    RULE = "rule"
    EXCEPTION = "exception"
    """The user relaxes or withdraws a rule."""
    REQUEST = "request"
    QUESTION = "question"
    """The agent asks the user."""
    ANSWER = "answer"
    """The user's reply, typed or given through a tool."""
    DECISION = "decision"
    STATE = "state"
    HYPOTHESIS = "hypothesis"
    FINDING = "finding"
    INTENT = "intent"
    """The agent announces its next step."""
    NARRATIVE = "narrative"
    SUMMARY = "summary"
    QUOTE = "quote"
    """Code or output pasted into a turn."""
    PLAN = "plan"
    STEPS = "steps"
    """The open steps of a checklist."""
    CALL = "call"
    FILE = "file"
    EDIT = "edit"
    LOG = "log"
    FAILURE = "failure"
    RECEIPT = "receipt"
    OBSERVATION = "observation"
    DOCUMENT = "document"
    NAMES = "names"
    """The bare names in an earlier compaction's notes."""
    NOISE = "noise"
    """A harness's reminder or status block."""
    ATTACHMENT = "attachment"
    THINKING = "thinking"


class Exactness(StrEnum):
    VERBATIM = "verbatim"
    KEEP_LIST = "keep-list"
    ON_DEMAND = "on demand"
    """The original is needed now and then, but not in every call."""


class Recoverability(StrEnum):
    SOURCE = "source"
    """It is on disk, or a call that is safe to repeat brings it back."""
    ONLY_COPY = "only copy"


DECLARED = "declared"
DUPLICATE = "repeated later"
SMALL_ITEM_TOKENS = 150
SMALL_ITEM_CHARS = 8 * SMALL_ITEM_TOKENS
_ON_DEMAND = frozenset({ItemKind.DECISION, ItemKind.ATTACHMENT})
_EXCERPTED = frozenset({ItemKind.LOG, ItemKind.FAILURE, ItemKind.RECEIPT, ItemKind.PLAN, ItemKind.SUMMARY})
_GOVERNING = frozenset(
    {ItemKind.RULE, ItemKind.EXCEPTION, ItemKind.REQUEST, ItemKind.ANSWER, ItemKind.DECISION}
)
_LASTING = _GOVERNING | {ItemKind.RECEIPT, ItemKind.FINDING, ItemKind.QUESTION}


def is_small_text(text: str, count: Callable[[str], int]) -> bool:
    """A long text is not counted to find out."""
    return len(text) <= SMALL_ITEM_CHARS and count(text) <= SMALL_ITEM_TOKENS


@dataclass(slots=True, eq=False)
class Item:
    """The fields from `needs` on depend on what came later, so they change as the conversation goes on."""

    text: str
    role: str
    message: int
    part: int
    """Its index in `parts_of(messages)`. The items of a part join to the part's text."""
    position: int
    """Its index among the items."""
    kind: ItemKind
    tokens: int
    confidence: float = 0.0
    """The probability that it is a rule."""
    standing: float = 0.0
    """The probability that, as a rule, it binds beyond the request that it came with."""
    worth: float = 0.0
    """The probability that it records something which later work must know, and which exists nowhere else."""
    stakes: float = 0.0
    """The part of `worth` for a decision, a dead end, a side effect, what expires or what awaits approval."""
    scope: tuple[str, ...] = ()
    """The paths, names and values that it speaks of."""
    topic: frozenset[str] = frozenset()
    """The stems of its content words."""
    cues: frozenset[str] = frozenset()
    """The lists of `cues.toml` that it has a phrase from."""
    is_sentence: bool = False
    is_aside: bool = False
    """Whether the agent said it on its way to a call, and not in a report to the user."""
    call: Call = NO_CALL
    """What the call did, if the item is a call or its result."""
    heading: str = ""
    """What it is quoted under in a view's notes."""
    noted: bool = False
    """Whether it is a section of an earlier compaction's notes."""
    needs: tuple["Item", ...] = field(default=(), repr=False)
    """The items without which it would mislead."""
    pinned: str = ""
    """Why it must stay word for word, if it must."""
    binds: float = 0.0
    """The probability that it is a rule and has not lapsed."""
    superseded: str = ""
    """How a later item outdates it, if one does."""
    obsolete: str = ""
    """Why it no longer matters, whatever its volatility."""
    repeats: int = 0
    """How often it was said before. What is said again and again is seldom news."""
    recoverability: Recoverability = Recoverability.ONLY_COPY

    @property
    def is_small(self) -> bool:
        return is_small_text(self.text, lambda _: self.tokens)

    @property
    def words(self) -> str:
        """Its text without the white space, line number or gap mark around it."""
        return bare(self.text)

    @property
    def is_rule(self) -> bool:
        return self.kind is ItemKind.RULE

    @property
    def is_exact(self) -> bool:
        """Whether it holds a value that could not be guessed, as a small count could."""
        return bool(self.scope) and max(map(len, self.scope)) > 3

    @property
    def governs(self) -> bool:
        """Whether it is a rule, an exception to one, or pinned by the user's hints."""
        return self.kind in (ItemKind.RULE, ItemKind.EXCEPTION) or self.pinned == DECLARED

    @property
    def exactness(self) -> Exactness:
        if self.pinned:
            return Exactness.VERBATIM
        return Exactness.ON_DEMAND if self.kind in _ON_DEMAND else Exactness.KEEP_LIST

    @property
    def authority(self) -> str | None:
        """Whose instruction it is, if it governs behaviour."""
        return self.role if self.kind in _GOVERNING else None

    @property
    def relevance(self) -> bool:
        return not self.obsolete

    @property
    def volatility(self) -> bool:
        """Whether a later item can outdate it. A rule or a receipt stays true whatever follows."""
        return self.kind not in _LASTING

    @property
    def cost(self) -> int:
        return self.tokens

    @property
    def class_rule(self) -> "ClassRule":
        for rule in CLASS_RULES:
            if rule.applies(self):
                break
        return rule

    @property
    def retention_class(self) -> RetentionClass:
        return self.class_rule.gives


class LongItem(Item):
    """Its tokens are counted only if they are asked for: most of a history leaves whatever its exact size."""

    __slots__ = ("_count",)

    def counted_by(self, count: Callable[[str], int]) -> Item:
        del self.tokens
        self._count = count
        return self

    def __getattr__(self, name: str) -> int:
        if name != "tokens":
            raise AttributeError(name)
        self.tokens = self._count(self.text)
        return self.tokens

    def __reduce__(self) -> tuple[Any, ...]:
        return Item, tuple(getattr(self, name) for name in Item.__slots__)


class ClassRule(NamedTuple):
    gives: RetentionClass
    properties: tuple[str, ...]
    """Those that `applies` reads."""
    applies: Callable[[Item], object]


# The first rule that applies gives an item its class.
CLASS_RULES = (
    ClassRule(RetentionClass.DISCARDABLE, ("relevance",), lambda item: not item.relevance),
    ClassRule(RetentionClass.DISCARDABLE, ("volatility",), lambda item: item.superseded and item.volatility),
    ClassRule(
        RetentionClass.PIN,
        ("exactness", "authority"),
        lambda item: item.exactness is Exactness.VERBATIM and item.authority,
    ),
    ClassRule(RetentionClass.PIN, ("exactness",), lambda item: item.exactness is Exactness.VERBATIM),
    ClassRule(
        RetentionClass.REFETCHABLE,
        ("recoverability",),
        lambda item: item.recoverability is Recoverability.SOURCE,
    ),
    ClassRule(
        RetentionClass.EXTERNALIZABLE, ("exactness",), lambda item: item.exactness is Exactness.ON_DEMAND
    ),
    ClassRule(
        RetentionClass.EXTERNALIZABLE,
        ("exactness", "cost"),
        lambda item: not item.is_small and item.kind not in _EXCERPTED,
    ),
    ClassRule(RetentionClass.COMPRESSIBLE, ("exactness", "recoverability"), lambda item: True),
)
