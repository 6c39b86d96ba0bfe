"""Messages in, classified items out."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from contextlab.context.messages import HARNESS, Kind, Message, Part, calls_of, parts_of
from contextlab.context.tokens import IMAGE_TOKENS, TokenCounter, token_counter
from contextlab.retention.alarms import reports_failure
from contextlab.retention.calls import Call, Effect, describe_call
from contextlab.retention.conversation import link_conversation
from contextlab.retention.hints import Hints, names_tool
from contextlab.retention.identifiers import identifiers
from contextlab.retention.item import DECLARED, Item, ItemKind, Recoverability
from contextlab.retention.outdating import outdate_outputs, outdate_statements
from contextlab.retention.rules.model import rule_scores
from contextlab.retention.spans import split
from contextlab.retention.statements import RuleScorer, Statement, can_be_rule, statements, topic_of

SUMMARY_MARK = "[Summary of compacted turns]"
LONGEST_OBSERVATION = 300
NO_CALL = Call(Effect.UNKNOWN, "", (), False)

# An agent's history is classified again at every turn, and all but its end is as it was.
_statements = lru_cache(maxsize=8192)(statements)
_describe_call = lru_cache(maxsize=8192)(describe_call)
_reports_failure = lru_cache(maxsize=8192)(reports_failure)


def classify(
    messages: Sequence[Message], hints: Hints | None = None, scorer: RuleScorer | None = None
) -> list[Item]:
    """The items of the messages in order, each with its properties and retention class."""
    return classify_parts(parts_of(messages), hints or Hints(), scorer, token_counter())


def classify_parts(
    parts: Sequence[Part], hints: Hints, scorer: RuleScorer | None, counter: TokenCounter
) -> list[Item]:
    items: list[Item] = []
    said: list[tuple[Item, Statement]] = []
    outputs: list[tuple[Item, Call]] = []
    call_of = calls_of(parts)
    calls = {
        at: _describe_call(part.tool, part.text, hints)
        for at, part in enumerate(parts)
        if part.kind is Kind.CALL
    }

    sources = [calls.get(call_of.get(at, -1), NO_CALL) for at in range(len(parts))]
    if scorer:  # a model is asked about all the sentences at once, and remembers its answers
        speech = [part for part, call in zip(parts, sources, strict=True) if _is_speech(part, call)]
        scorer([span.words for part in speech for span in split(part.text) if can_be_rule(span, part.role)])

    for at, part in enumerate(parts):
        first, call = len(items), sources[at]
        if _is_speech(part, call):
            for one in _statements(part.text, part.role, scorer or rule_scores, counter):
                needs = tuple(first + index for index in one.needs) if one.needs else ()
                item = Item(
                    one.text, part.role, part.message, at, len(items), one.kind, one.tokens, one.confidence,
                    one.values, one.subject, needs, "a rule" if one.kind is ItemKind.RULE else "",
                )  # fmt: skip
                items.append(item)
                said.append((item, one))
        else:
            for text in _around_pins(part, hints):
                tokens = IMAGE_TOKENS if part.kind is Kind.IMAGE else counter.text(text)
                items.append(
                    Item(text, part.role, part.message, at, len(items), _kind(part, call, tokens), tokens)
                )
        if part.role == "tool":
            outputs += [(item, call) for item in items[first:]]

    for item, call in outputs:
        if call.effect is Effect.READS:
            item.recoverability = Recoverability.SOURCE
        if item.kind is ItemKind.FILE:
            item.scope = call.files
        elif item.kind is ItemKind.OBSERVATION:
            item.scope, item.topic = _observed(item.text)
    link_conversation(said)
    outdate_statements(said)
    outdate_outputs(outputs)
    if hints.pin or hints.protected_tools:
        for item in items:
            tool = parts[call_of[item.part]].tool if item.part in call_of else None
            if (tool and names_tool(hints.protected_tools, tool)) or hints.pins(item.text):
                item.pinned, item.obsolete = DECLARED, ""
    return items


def forget() -> None:
    for cached in (_statements, _observed, _describe_call, _reports_failure):
        cached.cache_clear()


@lru_cache(maxsize=8192)
def _observed(text: str) -> tuple[tuple[str, ...], frozenset[str]]:
    return tuple(identifiers(text)), topic_of(text)


def _is_speech(part: Part, call: Call) -> bool:
    """Whether the part is read sentence by sentence. No other text can hold a rule."""
    if part.kind is Kind.TEXT:
        return part.tool != HARNESS and not part.text.startswith(SUMMARY_MARK)
    return part.kind is Kind.RESULT and call.reads_instructions and bool(part.text)


def _around_pins(part: Part, hints: Hints) -> list[str]:
    """A tool result cut so that the lines which match a pin pattern stand alone."""
    if not (hints.pin and part.kind is Kind.RESULT and part.text):
        return [part.text]
    return ["".join(lines) for _, lines in groupby(part.text.splitlines(keepends=True), hints.pins)]


def _kind(part: Part, call: Call, tokens: int) -> ItemKind:
    if part.kind is Kind.TEXT or part.tool == "compaction":
        return ItemKind.DOCUMENT if part.tool == HARNESS else ItemKind.SUMMARY
    if part.kind is not Kind.RESULT:
        return {Kind.CALL: ItemKind.CALL, Kind.THINKING: ItemKind.THINKING}.get(
            part.kind, ItemKind.ATTACHMENT
        )
    if call.effect is Effect.READS:
        return ItemKind.FILE
    if call.effect is Effect.ACTS and not part.is_error:
        return ItemKind.RECEIPT
    if part.is_error or (call.effect is not Effect.EDITS and _reports_failure(part.text)):
        return ItemKind.FAILURE
    if call.effect in (Effect.CHECKS, Effect.EDITS):
        return ItemKind.LOG
    return ItemKind.OBSERVATION if tokens <= LONGEST_OBSERVATION else ItemKind.DOCUMENT
