"""The rules that a view must keep beyond those of any request."""

from contextlab.context.formats import chat, responses
from contextlab.context.messages import parts_of, prompt_length, wire_format
from contextlab.context.validity import ends_on_reply, format_faults


def view_faults(view, source):
    parts, start = parts_of(view), prompt_length(source[: prompt_length(view)])
    own = format_faults(view, parts, wire_format(source), start)
    return [*own, *_faults_against_source(view, parts, source)]


def _faults_against_source(view, parts, source):
    before = parts_of(source)
    if [(p.text, p.encoded_tokens) for p in parts if p.fixed] != [
        (p.text, p.encoded_tokens) for p in before if p.fixed
    ]:
        yield "a compaction block or a change to the tools was edited, moved or dropped"
    if ends_on_reply(view) and not ends_on_reply(source):
        yield "the view ends on the agent's turn, and its source does not"
    for field in chat.reasoning_fields(source):
        if all(field in m for m in source if m.get("role") == "assistant"):
            lacking = (at for at, m in enumerate(view) if m.get("role") == "assistant" and field not in m)
            yield from (f"message {at} lacks the {field} that the other replies carry" for at in lacking)
    for link in dict.fromkeys(part.link for part in parts if part.link):
        if sum(part.link == link and part.role != "tool" for part in parts) != sum(
            part.link == link and part.role != "tool" for part in before
        ):
            yield f"the server tool call {link!r} is incomplete"
    shown = {message.get("id") for message in view} - {None}
    for reasoning, written in responses.reasoning_spans(source):
        has_reasoning = source[reasoning[0]].get("id") in shown
        ids = [source[at].get("id") for at in written]
        if (ids[:1] and ids[0] and ids[0] not in shown) if has_reasoning else shown.intersection(ids):
            yield f"the reasoning in message {reasoning[0]} of the source was parted from what followed it"
