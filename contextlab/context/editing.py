"""Changing messages so that the result is still a request that a provider accepts."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from contextlab.context.formats import anthropic, chat, responses
from contextlab.context.messages import (
    calls_of,
    fixed_parts,
    linked_parts,
    note,
    parts_of,
    prompt_length,
    role_of,
    wire_format,
)
from contextlab.context.parts import REMOVED, Kind, Message, Part, Place
from contextlab.context.validity import ends_on_reply, misplaced_system

Edits = Mapping[int, str | None]


def rewrite(
    messages: Sequence[Message], parts: Sequence[Part], edits: Edits, moved: bool = False
) -> list[Message]:
    """New messages in which each edited part has its new text, or is gone where the edit is None.

    A call takes its results with it; a result that goes without its call leaves `REMOVED`. A call's new text
    is a JSON object. An image or opaque block given text becomes a text block. Emptied messages are dropped.
    Signed thinking goes after the first edit, or everywhere if the caller has `moved` the start. Other
    reasoning stays for as long as what it led to, unless it is edited itself. Edits to `fixed_parts` are
    ignored. Messages without an edit are the same objects; none is mutated.
    """
    fixed, calls = fixed_parts(parts), calls_of(parts)
    changes = {
        index: None if parts[index].atomic else text
        for index, text in edits.items()
        if text != parts[index].text and index not in fixed
    }
    unlinked = _cascade(messages, parts, calls, fixed, changes)
    first = -1 if moved else min(changes, default=len(parts))
    changes |= {index: None for index, part in enumerate(parts) if part.signed and index > first}

    # A result whose call stays is emptied, not removed.
    emptied = {
        i
        for i, text in changes.items()
        if parts[i].role == "tool" and changes.get(calls.get(i, -1), "") is not None
    }
    staying = {p.message for i, p in enumerate(parts) if changes.get(i, "") is not None or i in emptied}
    by_message: dict[int, dict[Place, str | None]] = defaultdict(dict)
    dropped = set()
    for index, text in changes.items():
        part = parts[index]
        if part.message not in staying:
            dropped.add(part.message)
        else:
            whole_result = part.role == "tool" and index not in emptied
            by_message[part.message][part.place[:2] if whole_result else part.place] = text
    view = []
    for index, message in enumerate(messages):
        if index in dropped:
            continue
        if index in unlinked and "id" in message:
            message = {key: value for key, value in message.items() if key != "id"}
        if index not in by_message:
            view.append(message)
        elif new := (responses if responses.is_item(message) else chat).edited(message, by_message[index]):
            view.append(new)
    return view


def without_thinking(messages: Sequence[Message]) -> list[Message]:
    """Anthropic's thinking is signed over all that precedes it, so none can follow a compaction."""
    return rewrite(messages, parts_of(messages), {}, moved=True)


def finish_view(view: Sequence[Message], source: Sequence[Message]) -> list[Message]:
    """A policy's last step, for the rules that depend on a message's neighbours.

    Notes get the reasoning field of the `source`, and later system messages move to the nearest place that
    allows them. Neither costs a token. Only where the view lacks a user's turn that it needs is one added.
    """
    view = list(view)
    if fields := chat.reasoning_fields(source):
        own = set(map(id, source))
        view = [
            m | fields if len(m) == 2 and m.get("role") == "assistant" and id(m) not in own else m
            for m in view
        ]
    if ends_on_reply(view) and not ends_on_reply(source):
        view.append(note("user", REMOVED))
    start = prompt_length(source[: prompt_length(view)])
    has_system = any(message.get("role") == "system" for message in view[start:])
    if (
        has_system
        and wire_format(source) != "responses"
        and not misplaced_system(source, prompt_length(source))
    ):
        view[start:] = _with_system_placed(view[start:])
    return view


def _cascade(
    messages: Sequence[Message],
    parts: Sequence[Part],
    calls: Mapping[int, int],
    fixed: set[int],
    changes: dict[int, str | None],
) -> set[int]:
    """Add to `changes` all that cannot stay without what leaves. Returns the items that lose their ids."""
    reasoned = any(message.get("type") == "reasoning" for message in messages)
    sizes = Counter(part.message for part in parts) if reasoned else {}
    unlinked: set[int] = set()
    while True:
        gone = {index for index, text in changes.items() if text is None}
        broken = gone.union(index for index in changes if parts[index].kind is Kind.OPAQUE)
        more = {index for index in linked_parts(parts, broken) if index not in broken}
        for result, call in calls.items():
            if call in gone or (result in gone and parts[result].atomic):
                more.update((call, result))
        if reasoned:
            removed = Counter(parts[index].message for index in gone)
            leaving, unlinked = responses.stranded(
                messages, {at for at, n in removed.items() if n == sizes[at]}
            )
            more.update(index for index, part in enumerate(parts) if part.message in leaving)
        if not (more := more - gone - fixed):
            return unlinked
        changes.update(dict.fromkeys(more))


def _with_system_placed(messages: list[Message]) -> list[Message]:
    turns = [message for message in messages if role_of(message) != "system"]
    places = [
        at
        for at, pair in enumerate(zip(turns, [*turns[1:], None], strict=False), 1)
        if anthropic.allows_system(*pair)
    ]
    if not places:
        at = next(
            (at for at, turn in enumerate(turns) if anthropic.misplaced_compaction([turn], -1) == []),
            len(turns),
        )
        turns.insert(at, note("user", REMOVED))
        places = [at + 1]
    after: dict[int, list[Message]] = defaultdict(list)
    seen = 0
    for message in messages:
        if role_of(message) != "system":
            seen += 1
            continue
        # It waits for the end of the user's turns; after a reply, it goes back to what that answered.
        earlier, later = [at for at in places if at <= seen], [at for at in places if at >= seen]
        waits = not earlier or (later and role_of(turns[seen - 1]) != "assistant")
        after[later[0] if waits else earlier[-1]].append(message)
    return [message for at, turn in enumerate(turns, 1) for message in (turn, *after[at])]
