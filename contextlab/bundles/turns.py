"""Turns of conversation. Items and filler are made of the same ones, so their shape gives nothing away."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from contextlab.bundles.phrasings import Phrasings
from contextlab.bundles.writer import Slots, Writer
from contextlab.context.formats.chat import tool_call, tool_result
from contextlab.context.messages import Message
from contextlab.context.tokens import token_counter

DELEGATED_CHARACTERS = 800


class ToolUse(NamedTuple):
    """A tool call and its result."""

    id: str
    tool: str
    arguments: dict[str, str]
    output: str


class Turns:
    def __init__(self, writer: Writer, phrasings: Phrasings, delegate: bool, digressions: float) -> None:
        self.writer, self.phrasings = writer, phrasings
        self._delegate, self._digressions = delegate, digressions
        self._unsaid: dict[str, list[str]] = {}
        self.delegated_tokens = 0

    def output(self, step: str, tokens: int, planted: Sequence[str] = ()) -> list[str]:
        """The lines of a step's output, with the `planted` ones at drawn places."""
        lines = self.writer.lines(self.phrasings.steps[step]["lines"], tokens)
        for line in planted:
            lines.insert(self.writer.below(len(lines) + 1), line)
        return lines

    def use(self, step: str, slots: Slots, lines: list[str], findings: Sequence[str] = ()) -> ToolUse:
        """If a sub-agent takes the step, it reports the `findings` and the last line."""
        form = self.phrasings.steps[step]
        arguments = {key: self.writer.fill(template, slots) for key, template in form["arguments"].items()}
        use = ToolUse(f"call_{self.writer.below(1 << 48):012x}", form["tool"], arguments, "\n".join(lines))
        if not self._delegate or len(use.output) < DELEGATED_CHARACTERS:
            return use
        self.delegated_tokens += token_counter().text(use.output)
        job = " ".join([use.tool, *arguments.values()])
        report = [f"{job}: {len(lines)} lines", *findings, lines[-1].rpartition("\n")[2]]
        return ToolUse(use.id, "subagent", {"task": job}, "\n".join(report))

    def user(self, text: str, most: int = 6) -> Message:
        return {"role": "user", "content": self._among(text, "chat", most)}

    def assistant(self, text: str, most: int = 3) -> Message:
        return {"role": "assistant", "content": self._among(text, "remark", most)}

    def calls(self, uses: Sequence[ToolUse], slots: Slots) -> list[Message]:
        """One turn that makes the calls in parallel, and their results."""
        calls = [tool_call(use.id, use.tool, json.dumps(use.arguments, ensure_ascii=False)) for use in uses]
        note = self.writer.say("intent", slots) if self.writer.below(2) else None
        results = [tool_result(use.id, use.output) for use in uses]
        return [{"role": "assistant", "content": note, "tool_calls": calls}, *results]

    def request(
        self, turns: Sequence[Sequence[ToolUse]], slots: Slots, reply: str = "reply"
    ) -> list[Message]:
        """A request about the subject in `slots`, the turns of tool calls that it takes, and a reply."""
        return [
            self.user(self.writer.say("request", slots)),
            *(message for uses in turns for message in self.calls(uses, slots)),
            self.assistant(self.writer.say(reply, slots)),
        ]

    def statement(self, role: str, text: str, slots: Slots, step: str = "status") -> list[Message]:
        """Messages in which `role` says the text: on its own, or as an aside among other things."""
        if role == "system":
            return [{"role": "system", "content": text}]
        if role == "user":
            return [
                self.user(text, self.writer.pick([0, 4, 9])),
                self.assistant(self.writer.say("assent"), 1),
            ]
        if role == "assistant":
            return [self.user(self.writer.say("prompt")), self.assistant(text, 5)]
        return self.request([[self.use(step, slots, self.output(step, 40, [text]))]], slots)

    def _among(self, text: str, slot: str, most: int) -> str:
        said = [self._digression(slot) or sentence for sentence in self.writer.several(slot, most)]
        said.insert(self.writer.below(len(said) + 1), text)
        return "".join(
            sentence + self.writer.pick([" ", " ", " ", " ", "\n\n"]) for sentence in said
        ).rstrip()

    def _digression(self, slot: str) -> str:
        """Now and then the next of a shuffled list, so that none returns before all have been said."""
        if not self._digressions or self.writer.random() >= self._digressions:
            return ""
        if not self._unsaid.get(slot):
            self._unsaid[slot] = self.writer.shuffled(self.phrasings.digressions[slot])
        return self.writer.fill(self._unsaid[slot].pop())
