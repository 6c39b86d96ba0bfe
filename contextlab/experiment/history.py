"""What happened to each planted item in one trial, in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from contextlab.bundles.bundle import PlantedItem
from contextlab.compactor.protocol import LedgerEntry
from contextlab.judging.verdict import Verdict
from contextlab.scoring.survival import Survival

MAX_CHARACTERS = 600


@dataclass(frozen=True)
class Step:
    round: int
    verdict: str
    survived: bool
    action: str
    """From the policy's ledger; without an entry there, what the view shows."""
    reason: str
    replacement: str
    """What the ledger says stands in the item's place."""
    passage: str
    """The closest passage in the view."""
    shown: bool = True
    """False if a model summariser was called and has never been sent the item."""


@dataclass(frozen=True)
class TaskHistory:
    task: str
    round: int
    question: str
    expected: str
    answer: str
    outcome: str
    cause: str


@dataclass(frozen=True)
class ItemHistory:
    item: str
    kind: str
    category: str
    retention_class: str
    planted: int
    text: str
    """The item as planted, or for a bulky one the lines that matter."""
    steps: list[Step] = field(default_factory=list)
    tasks: list[TaskHistory] = field(default_factory=list)

    @classmethod
    def of(cls, item: PlantedItem) -> "ItemHistory":
        text = item.text if len(item.text) <= MAX_CHARACTERS else "\n".join(item.evidence)
        return cls(item.id, item.kind, item.category, item.retention_class, item.round, text)

    def add_step(self, item: PlantedItem, row: Survival, ledger: Sequence[LedgerEntry], shown: bool) -> None:
        entries = list(entries_of(item, ledger))
        if entries:
            entry = next((one for one in entries if one.action != "kept"), entries[0])
            action, reason, replacement = entry.action, entry.reason, entry.replacement[:MAX_CHARACTERS]
        else:
            action, reason, replacement = *self._observed(row), ""
        passage = "" if row.verdict is Verdict.VERBATIM else row.passage[:MAX_CHARACTERS]
        self.steps.append(
            Step(row.round, row.verdict, row.survived, action, reason, replacement, passage, shown)
        )

    def _observed(self, row: Survival) -> tuple[str, str]:
        if row.verdict is Verdict.VERBATIM:
            return "kept", "seen in the view word for word"
        if row.verdict is not Verdict.LOST:
            return "changed", "the view has it in other words, or in part"
        if row.referenced:
            return "referenced", "the view has only its path or a pointer"
        if self.steps and self.steps[-1].verdict == Verdict.LOST:
            return "absent", "it left in an earlier round"
        return "removed", "the policy gave no reason"


def entries_of(item: PlantedItem, ledger: Sequence[LedgerEntry]) -> Iterator[LedgerEntry]:
    """The ledger knows no item ids. An entry is the item's if it has its evidence, or the core of it."""
    value = item.values[0]
    for entry in ledger:
        if value in entry.text and any(
            line in entry.text or entry.text.strip() in line for line in item.evidence
        ):
            yield entry
