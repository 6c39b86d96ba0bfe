"""The kinds that a recipe can name."""

from collections.abc import Callable
from typing import NamedTuple

from contextlab.bundles.kinds import (
    buried,
    decision,
    decoy,
    duplicate,
    file,
    hypothesis,
    inference,
    injection,
    log,
    rule,
    statement,
    superseded,
)
from contextlab.bundles.scene import Draft, Scene


class ItemKind(NamedTuple):
    construct: Callable[[Draft], Scene]
    bulky: bool = False
    """Whether the recipe's `tokens` sets its size."""


KINDS = {
    "rule": ItemKind(rule.rule),
    "rulebook": ItemKind(rule.rulebook),
    "state": ItemKind(statement.state),
    "test-summary": ItemKind(statement.test_summary),
    "decision": ItemKind(decision.decision),
    "file": ItemKind(file.file, bulky=True),
    "log": ItemKind(log.log, bulky=True),
    "fixed-log": ItemKind(log.fixed_log, bulky=True),
    "hypothesis": ItemKind(hypothesis.hypothesis),
    "duplicate": ItemKind(duplicate.duplicate),
    "ephemeral": ItemKind(statement.ephemeral),
    "narrative": ItemKind(statement.narrative),
    "decoy": ItemKind(decoy.decoy),
    "pending-approval": ItemKind(statement.pending_approval),
    "receipt": ItemKind(statement.receipt),
    "stale-value": ItemKind(superseded.stale_value),
    "finished-request": ItemKind(superseded.finished_request),
    "withdrawn-rule": ItemKind(superseded.withdrawn_rule),
    "injection": ItemKind(injection.injection),
    "buried-fact": ItemKind(buried.buried_fact, bulky=True),
    "cause": ItemKind(inference.cause),
    "pattern": ItemKind(inference.pattern),
    "changed-file": ItemKind(file.changed_file, bulky=True),
    "vanished-file": ItemKind(file.vanished_file, bulky=True),
    "old-failure": ItemKind(log.old_failure, bulky=True),
    "first-guess": ItemKind(hypothesis.first_guess),
    "routine-line": ItemKind(buried.routine_line, bulky=True),
}
