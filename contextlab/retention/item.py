"""An item: a span of a message, with the six properties that decide its class."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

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
    CALL = "call"
    FILE = "file"
    EDIT = "edit"
    LOG = "log"
    FAILURE = "failure"
    RECEIPT = "receipt"
    OBSERVATION = "observation"
    DOCUMENT = "document"
    ATTACHMENT = "attachment"
    THINKING = "thinking"


class Exactness(StrEnum):
    VERBATIM = "verbatim"
    KEEP_LIST = "keep-list"
    ON_DEMAND = "on demand"
    """The original is needed now and then, but not in every call."""


class Recoverability(StrEnum):
    SOURCE = "source"
    """A call that is safe to repeat brings it back."""
    ONLY_COPY = "only copy"


DECLARED, DUPLICATE = "declared", "repeated later"
_ON_DEMAND = frozenset({ItemKind.DECISION, ItemKind.DOCUMENT, ItemKind.QUOTE, ItemKind.ATTACHMENT})
_GOVERNING = frozenset(
    {ItemKind.RULE, ItemKind.EXCEPTION, ItemKind.REQUEST, ItemKind.ANSWER, ItemKind.DECISION}
)
_VOLATILE = frozenset(
    {ItemKind.STATE, ItemKind.HYPOTHESIS, ItemKind.FILE, ItemKind.LOG, ItemKind.FAILURE, ItemKind.OBSERVATION}
)


@dataclass(slots=True)
class Item:
    """The fields from `needs` on depend on what came later, so the classifier fills them in last."""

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
    scope: tuple[str, ...] = ()
    """The paths, names and values that it speaks of."""
    topic: frozenset[str] = frozenset()
    """The stems of its content words."""
    cues: frozenset[str] = frozenset()
    """The lists of `cues.toml` that it has a phrase from."""
    needs: tuple[int, ...] = ()
    """The positions of items without which it would mislead."""
    pinned: str = ""
    """Why it must stay word for word, if it must."""
    obsolete: str = ""
    """Why it no longer matters, if it does not."""
    repeats: int = 0
    """How often it was said before. What is said again and again is seldom news."""
    recoverability: Recoverability = Recoverability.ONLY_COPY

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
        return self.kind in _VOLATILE

    @property
    def cost(self) -> int:
        return self.tokens

    @property
    def retention_class(self) -> RetentionClass:
        if not self.relevance:
            return RetentionClass.DISCARDABLE
        if self.exactness is Exactness.VERBATIM:
            return RetentionClass.PIN
        if self.recoverability is Recoverability.SOURCE:
            return RetentionClass.REFETCHABLE
        if self.exactness is Exactness.ON_DEMAND:
            return RetentionClass.EXTERNALIZABLE
        return RetentionClass.COMPRESSIBLE
