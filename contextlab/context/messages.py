"""Messages in any of the three wire formats, seen as one flat list of parts."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from contextlab.context.errors import ContextLabError
from contextlab.context.formats import anthropic, chat, responses
from contextlab.context.formats.chat import ROLES as ROLES
from contextlab.context.parts import Kind as Kind
from contextlab.context.parts import Message as Message
from contextlab.context.parts import Part as Part

WireFormat = Literal["openai", "anthropic", "responses"]
FORMATS = {"responses": responses, "openai": chat, "anthropic": anthropic}
HARNESS = "harness"  # the speaker's name on text that a harness put into a transcript


def as_messages(messages: Sequence[Any]) -> list[Message]:
    """The messages with each SDK object as the dict that its SDK would send. Plain dicts are not copied."""
    _check_list(messages)
    return list(map(_as_message, messages))


def parts_of(messages: Sequence[Message]) -> list[Part]:
    _check_list(messages)
    parts: list[Part] = []
    for index, message in enumerate(messages):
        try:
            if not isinstance(message, dict):
                raise TypeError(f"it is a {type(message).__name__}, not a dict")
            content = message.get("content") if len(message) == 2 else None
            if content and type(content) is str and message["role"] in ("user", "assistant"):
                parts.append(Part(index, ("content",), message["role"], Kind.TEXT, content))  # most messages
                continue
            for part in (responses if responses.is_item(message) else chat).parts(index, message):
                if not (type(part.tool) is type(part.call_id) is type(part.link) is str):
                    raise TypeError("a name or an id in it is not text")
                parts.append(part)
        except (AttributeError, KeyError, TypeError, RecursionError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
            raise ContextLabError(
                f"message {index} is not an OpenAI or Anthropic message: {cause}."
            ) from None
    return parts


def text_of(messages: Sequence[Message]) -> str:
    """All that a model could read in the messages, one part after another."""
    return "\n".join(part.text for part in parts_of(messages) if part.text and part.kind is not Kind.THINKING)


def wire_format(messages: Sequence[Message]) -> WireFormat:
    """The format that the messages show. Plain text turns are valid in all three, and count as `openai`."""
    if any(map(responses.recognises, messages)):
        return "responses"
    is_anthropic = not any(map(chat.recognises, messages)) and any(map(anthropic.recognises, messages))
    return "anthropic" if is_anthropic else "openai"


def role_of(message: Message) -> str:
    """System, user, assistant or tool. A user turn that opens with a tool's result counts as the tool's."""
    if responses.is_item(message):
        return responses.role_of(message)
    opening = anthropic.blocks_of(message)[:1]
    return "tool" if opening and opening[0]["type"] == "tool_result" else ROLES[message["role"]]


def is_reply(message: Message) -> bool:
    """Whether a model wrote it. A transcript gives the harness's text the assistant's role too."""
    return role_of(message) == "assistant" and (message.get("name") != HARNESS or "role" not in message)


def continues_reply(previous: Message, message: Message) -> bool:
    """Whether both came from one model call. In the Responses API, one reply is several items."""
    return responses.continues_reply(previous, message) and is_reply(previous) and is_reply(message)


def unseen_from(messages: Sequence[Message]) -> int:
    """The index of the first message that the model has not seen: the one after its last reply."""
    return next((at for at in range(len(messages), 0, -1) if is_reply(messages[at - 1])), 0)


def prompt_length(messages: Sequence[Message]) -> int:
    """How many messages the system prompt has."""
    return next((at for at, message in enumerate(messages) if role_of(message) != "system"), len(messages))


def opening_at(messages: Sequence[Message]) -> int:
    """Where an opening note may go: after the system prompt, and after the provider's own compaction."""
    for at in range(len(messages) - 1, -1, -1):
        if any(
            block.get("type") == "compaction" for block in [messages[at], *anthropic.blocks_of(messages[at])]
        ):
            return at + len(exchanges(messages[at:])[0])
    return prompt_length(messages)


def note(role: str, text: str, like: Sequence[Message] = ()) -> Message:
    """A message that we add among the messages `like`. It costs its text and the usual overhead."""
    return {"role": role, "content": text} | (chat.reasoning_fields(like) if role == "assistant" else {})


def from_harness(text: str | None) -> Message:
    return {"role": "assistant", "name": HARNESS, "content": text}


def calls_of(parts: Sequence[Part]) -> dict[int, int]:
    """For each part of a tool result, the index of its call. Ids get reused, so the nearest call wins."""
    newest: dict[str, int] = {}
    calls = {}
    for index, part in enumerate(parts):
        if part.kind is Kind.CALL:
            newest[part.call_id] = index
        elif part.role == "tool" and part.call_id in newest:
            calls[index] = newest[part.call_id]
    return calls


def fixed_parts(parts: Sequence[Part]) -> set[int]:
    """The indexes of the parts that no edit can touch: the fixed ones, and the calls that they answer."""
    fixed = {index for index, part in enumerate(parts) if part.fixed}
    if fixed:
        fixed.update([call for result, call in calls_of(parts).items() if result in fixed])
        fixed.update(linked_parts(parts, fixed))
    return fixed


def linked_parts(parts: Sequence[Part], indexes: Iterable[int]) -> list[int]:
    links = {parts[index].link for index in indexes} - {""}
    return [index for index, part in enumerate(parts) if part.link in links] if links else []


def exchanges(messages: Sequence[Message]) -> list[list[Message]]:
    """The messages in the smallest groups that can be dropped whole: a turn, with its tools' results."""
    joined: set[int] = set()
    opened: dict[tuple[str, str], int] = {}
    for part in parts_of(messages):
        if part.kind is Kind.CALL:
            opened["call", part.call_id] = part.message
        elif part.role == "tool" and part.call_id:
            joined.update(range(opened.get(("call", part.call_id), part.message - 1) + 1, part.message + 1))
        if part.link:
            joined.update(range(opened.setdefault(("link", part.link), part.message) + 1, part.message + 1))
    groups: list[list[Message]] = []
    for index, message in enumerate(messages):
        if groups and (index in joined or _continues_exchange(messages[index - 1], message)):
            groups[-1].append(message)
        else:
            groups.append([message])
    return groups


def _continues_exchange(previous: Message, message: Message) -> bool:
    kind = previous.get("type")
    return kind is not None and kind != "compaction" and continues_reply(previous, message)


def _check_list(messages: object) -> None:
    if not isinstance(messages, list | tuple):
        raise ContextLabError(f"expected a list of messages, not {type(messages).__name__}.")


def _as_message(message: Any) -> Any:
    try:
        plain = _plain(message)
    except RecursionError:
        raise ContextLabError("a message is nested too deeply, or holds itself.") from None
    if plain is not message and isinstance(plain, dict) and "stop_reason" in plain and "role" in plain:
        return {"role": plain["role"], "content": plain.get("content")}  # a whole Anthropic reply
    return plain


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        changed = {k: new for k, v in value.items() if type(v) is not str and (new := _plain(v)) is not v}
        return value | changed if changed else value
    if isinstance(value, list | tuple):
        entries = list(map(_plain, value))
        same = type(value) is list and all(new is old for new, old in zip(entries, value, strict=True))
        return value if same else entries
    if not hasattr(value, "model_dump"):
        return value
    # Field by field, because each nested object names the fields of its own that are not to be sent.
    fields, unsent = type(value).model_fields, getattr(value, "__api_exclude__", ())
    return {
        (name in fields and fields[name].alias) or name: _plain(entry)
        for name, entry in value
        if name not in unsent and (name in value.model_fields_set or name not in fields)
    }
