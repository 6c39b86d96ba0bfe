"""Where a recorded agent used something from earlier, so that a view without it would have cost a fetch."""

import json
from collections.abc import Sequence

from contextlab.context.lookup import look_up
from contextlab.context.messages import Message, text_of
from contextlab.retention.identifiers import identifiers

SHORTEST = 6  # shorter identifiers, such as small numbers, recur by chance
MOST_SEARCHES = 3


class Needs:
    """For each reply, the identifiers in it that an earlier message had, and the latest such message."""

    def __init__(self, messages: Sequence[Message]) -> None:
        self._messages = messages
        self._texts = [text_of([message]) for message in messages]
        self._sources: list[dict[str, int]] = []
        latest: dict[str, int] = {}
        for at, text in enumerate(self._texts):
            names = [name for name in identifiers(text) if len(name) >= SHORTEST]
            replied = messages[at]["role"] == "assistant"
            self._sources.append({name: latest[name] for name in names if replied and name in latest})
            latest |= dict.fromkeys(names, at)

    def missing(self, reply: int, view: Sequence[Message]) -> str:
        """What searches would bring back for the identifiers that the reply uses and the view lacks."""
        present = set(map(id, view)) if self._sources[reply] else set()
        absent = {n: at for n, at in self._sources[reply].items() if id(self._messages[at]) not in present}
        shown = text_of(view) if absent else ""
        found: list[str] = []
        for name, at in absent.items():
            if len(found) < MOST_SEARCHES and not any(name in text for text in (shown, *found)):
                found.append(look_up(self._texts[at], name))
        return "\n".join(found)


def fetch_exchange(number: int, text: str) -> tuple[Message, Message]:
    function = {"name": "recall", "arguments": json.dumps({"search": text[:60]})}
    call = {"id": f"refetch-{number}", "type": "function", "function": function}
    return (
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": call["id"], "content": text},
    )
