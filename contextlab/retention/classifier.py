"""Messages in, classified items out."""

from collections.abc import Sequence
from itertools import groupby

from contextlab.context.memo import remembered
from contextlab.context.messages import HARNESS, Kind, Message, Part, calls_of, parts_of
from contextlab.context.tokens import IMAGE_TOKENS, TokenCounter, token_counter
from contextlab.retention.alarms import reports_failure
from contextlab.retention.calls import Call, Effect, describe_call
from contextlab.retention.conversation import link_conversation
from contextlab.retention.hints import Hints, names_tool
from contextlab.retention.item import DECLARED, Item, ItemKind, RuleScorer
from contextlab.retention.outdating import outdate_statements
from contextlab.retention.outputs import follow_outputs
from contextlab.retention.rules.model import rule_scores
from contextlab.retention.spans import split
from contextlab.retention.statements import can_be_rule, statements, wording_of

SUMMARY_MARK = "[Summary of compacted turns]"
LONGEST_OBSERVATION = 150
NO_CALL = Call(Effect.UNKNOWN, "")
_BY_PART = {Kind.CALL: ItemKind.CALL, Kind.THINKING: ItemKind.THINKING}
_statements = remembered(statements)


def classify(
    messages: Sequence[Message], hints: Hints | None = None, scorer: RuleScorer | None = None
) -> list[Item]:
    """The items of the messages in order, each with its properties and retention class."""
    return classify_parts(parts_of(messages), hints or Hints(), scorer, token_counter())


def classify_parts(
    parts: Sequence[Part], hints: Hints, scorer: RuleScorer | None, counter: TokenCounter
) -> list[Item]:
    callers = {result: parts[call] for result, call in calls_of(parts).items()}
    calls = {at: describe_call(call.tool, call.text, hints) for at, call in callers.items()}
    speech = {at for at, part in enumerate(parts) if _is_speech(part, calls.get(at, NO_CALL))}
    if scorer:  # a model is asked about all the sentences at once, and remembers its answers
        said = (parts[at] for at in sorted(speech))
        scorer([span.words for part in said for span in split(part.text) if can_be_rule(span, part.role)])

    items: list[Item] = []
    for at, part in enumerate(parts):
        if at in speech:
            items += _sentences(part, at, len(items), scorer or _fitted_scores, counter)
        else:
            for text in _around_pins(part, hints):
                items.append(_block(text, part, at, len(items), calls.get(at, NO_CALL), counter))
    link_conversation([item for item in items if item.part in speech])
    follow_outputs([(item, calls[item.part]) for item in items if item.part in calls])
    outdate_statements([item for item in items if item.topic or item.part in speech])
    if hints.pin or hints.protected_tools:
        protected = {at for at, call in callers.items() if names_tool(hints.protected_tools, call.tool)}
        for item in items:
            if item.kind is not ItemKind.THINKING and (item.part in protected or hints.pins(item.text)):
                item.pinned, item.obsolete = DECLARED, ""
    return items


def _fitted_scores(sentences: Sequence[str]) -> list[float]:
    return list(map(_fitted_score, sentences))


@remembered
def _fitted_score(sentence: str) -> float:
    """A turn that loses one sentence is a new text, but its other sentences are not."""
    return rule_scores([sentence])[0]


def _is_speech(part: Part, call: Call) -> bool:
    """Whether the part is read sentence by sentence. No other text can hold a rule."""
    if part.kind is Kind.TEXT:
        return part.tool != HARNESS and not part.text.startswith(SUMMARY_MARK)
    return part.kind is Kind.RESULT and call.reads_instructions and bool(part.text)


def _sentences(part: Part, at: int, first: int, scorer: RuleScorer, counter: TokenCounter) -> list[Item]:
    return [
        Item(
            one.text, part.role, part.message, at, position, one.kind, one.tokens,
            one.confidence, one.scope, one.topic, one.cues,
            tuple([first + index for index in one.needs]) if one.needs else (),
            "a rule" if one.kind is ItemKind.RULE else "",
        )
        for position, one in enumerate(_statements(part.text, part.role, scorer, counter), first)
    ]  # fmt: skip


def _around_pins(part: Part, hints: Hints) -> list[str]:
    """A tool result cut so that the lines which match a pin pattern stand alone."""
    if not (hints.pin and part.kind is Kind.RESULT and part.text):
        return [part.text]
    return ["".join(lines) for _, lines in groupby(part.text.splitlines(keepends=True), hints.pins)]


def _block(text: str, part: Part, at: int, position: int, call: Call, counter: TokenCounter) -> Item:
    tokens = IMAGE_TOKENS if part.kind is Kind.IMAGE else counter.text(text)
    item = Item(text, part.role, part.message, at, position, _kind(part, call, tokens), tokens)
    if item.kind in (ItemKind.FILE, ItemKind.EDIT):
        item.scope = call.files
    elif item.kind is ItemKind.OBSERVATION:
        item.scope, item.topic, item.cues = wording_of(text)
    return item


def _kind(part: Part, call: Call, tokens: int) -> ItemKind:
    if part.kind is Kind.TEXT or part.tool == "compaction":
        return ItemKind.DOCUMENT if part.tool == HARNESS else ItemKind.SUMMARY
    if part.kind is not Kind.RESULT:
        return _BY_PART.get(part.kind, ItemKind.ATTACHMENT)
    if part.is_error:
        return ItemKind.FAILURE
    if call.effect in (Effect.READS, Effect.ACTS):
        return ItemKind.FILE if call.effect is Effect.READS else ItemKind.RECEIPT
    if call.effect in (Effect.EDITS, Effect.WRITES):
        return ItemKind.EDIT
    if reports_failure(part.text):
        return ItemKind.FAILURE
    if call.effect is Effect.CHECKS:
        return ItemKind.LOG
    return ItemKind.OBSERVATION if tokens <= LONGEST_OBSERVATION else ItemKind.DOCUMENT
