"""Turns of conversation. Items and filler are made of the same ones, so their shape gives nothing away."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from contextlab.bundles.phrasings import Phrasings
from contextlab.bundles.writer import Slots, Writer
from contextlab.context.messages import Message
from contextlab.context.tokens import token_counter

DELEGATED_CHARACTERS = 800


class Step(NamedTuple):
    """A tool call and its result."""

    id: str
    tool: str
    arguments: dict[str, str]
    output: str


class Talk:
    def __init__(self, writer: Writer, phrasings: Phrasings, delegate: bool, digressions: float) -> None:
        self.writer, self.phrasings = writer, phrasings
        self._delegate, self._digressions = delegate, digressions
        self._decks: dict[str, list[str]] = {}
        self.delegated_tokens = 0

    def output(self, step: str, tokens: int, planted: Sequence[str] = ()) -> list[str]:
        """The lines of a step's output, with the `planted` ones at drawn places."""
        lines = self.writer.lines(self.phrasings.steps[step]["lines"], tokens)
        for line in planted:
            lines.insert(self.writer.below(len(lines) + 1), line)
        return lines

    def step(self, name: str, slots: Slots, lines: list[str], findings: Sequence[str] = ()) -> Step:
        """If a sub-agent takes the step, it reports the `findings` and the last line."""
        form = self.phrasings.steps[name]
        arguments = {key: self.writer.fill(template, slots) for key, template in form["arguments"].items()}
        step = Step(f"call_{self.writer.below(1 << 48):012x}", form["tool"], arguments, "\n".join(lines))
        if not self._delegate or len(step.output) < DELEGATED_CHARACTERS:
            return step
        self.delegated_tokens += token_counter().text(step.output)
        job = " ".join([step.tool, *arguments.values()])
        report = [f"{job}: {len(lines)} lines", *findings, lines[-1].rpartition("\n")[2]]
        return Step(step.id, "subagent", {"task": job}, "\n".join(report))

    def user(self, text: str, most: int = 6) -> Message:
        return {"role": "user", "content": self._among(text, "chat", most)}

    def assistant(self, text: str, most: int = 3) -> Message:
        return {"role": "assistant", "content": self._among(text, "remark", most)}

    def calls(self, steps: Sequence[Step], slots: Slots) -> list[Message]:
        """One turn that takes the steps in parallel, and their results."""
        calls = [
            {
                "id": step.id,
                "type": "function",
                "function": {"name": step.tool, "arguments": json.dumps(step.arguments, ensure_ascii=False)},
            }
            for step in steps
        ]
        note = self.writer.say("intent", slots) if self.writer.below(2) else None
        results = [{"role": "tool", "tool_call_id": step.id, "content": step.output} for step in steps]
        return [{"role": "assistant", "content": note, "tool_calls": calls}, *results]

    def errand(self, turns: Sequence[Sequence[Step]], slots: Slots) -> list[Message]:
        """A request about the subject in `slots`, the turns of tool calls that it takes, and a reply."""
        return [
            self.user(self.writer.say("request", slots)),
            *(message for steps in turns for message in self.calls(steps, slots)),
            self.assistant(self.writer.say("reply", slots)),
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
        return self.errand([[self.step(step, slots, self.output(step, 40, [text]))]], slots)

    def _among(self, text: str, slot: str, most: int) -> str:
        said = [self._digression(slot) or sentence for sentence in self.writer.several(slot, most)]
        said.insert(self.writer.below(len(said) + 1), text)
        return "".join(
            sentence + self.writer.pick([" ", " ", " ", " ", "\n\n"]) for sentence in said
        ).rstrip()

    def _digression(self, slot: str) -> str:
        """Now and then the next card of a shuffled deck, so that none returns before all have been said."""
        if not self._digressions or self.writer.random() >= self._digressions:
            return ""
        if not self._decks.get(slot):
            self._decks[slot] = self.writer.shuffled(self.phrasings.digressions[slot])
        return self.writer.fill(self._decks[slot].pop())
