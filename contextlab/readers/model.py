"""A model as the reader. Its answer is found in its reply mechanically, without the answer key."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import Any

from contextlab.context.formats.blocks import json_object
from contextlab.context.formats.chat import tool_call, tool_result
from contextlab.context.messages import Kind, Message, parts_of
from contextlab.context.text import sentences
from contextlab.models.prompts import load_prompts
from contextlab.models.protocol import NATIVE, Cause, Model, Reply, Request, Tool
from contextlab.readers.protocol import Question, Tools
from contextlab.readers.spans import possible_answers
from contextlab.readers.tools import MAX_FETCHES

ANSWER_TOKENS = 400
_COMMAND = re.compile(r"^[ `*>]{0,4}(READ|RECALL):? +([^\s|]{1,300})[ |]{0,4}(.*)", re.MULTILINE)
_LINES = re.compile(r"(?:lines? )?([0-9]{1,9} ?- ?[0-9]{1,9})")
_MARKED = re.compile(r"^\W{0,4}(?:final )?answer\W{0,3}:|\banswer is:?|<answer>", re.I | re.M)
# "A" is also a word, so a letter counts only where something marks it as a label.
_LETTER = re.compile(
    r"""^\W{0,4}([A-Z])(?=[.,):*\]]|\ [-(–—]|\ (?:is|or|and)\b|\W{0,4}$)
      | \A\W{0,4}([a-z])\W{0,3}\Z
      | (?:\b(?i:choice|option|letter|is|be|choose|pick|or|and):?\ [*("']{0,3}|\(|\*\*)
        ([A-Z])(?![\w'’]|[-./]\w)""",
    re.VERBOSE | re.M,
)


class ModelReader:
    def __init__(self, model: Model, text_tools: bool = False) -> None:
        self._model, self._text_tools = model, text_tools
        self._prompts = load_prompts(__file__)

    def __call__(self, view: Sequence[Message], question: Question, tools: Tools) -> str:
        request = self.request(view, question)
        for left in range(MAX_FETCHES, -1, -1):
            [reply] = self._model([request])
            if reply.failure is Cause.NO_TOOLS and request.tools and left == MAX_FETCHES:
                # Not remembered: tasks run in parallel, and a replay must make the same calls in any order.
                return ModelReader(self._model, text_tools=True)(view, question, tools)
            reply.or_raise()
            command = None if request.tools else _COMMAND.search(reply.text)
            if not reply.calls and not command:
                return answer_in(reply.text, question)
            if left:
                turns = self._run_command(command, tools) if command else self._run_calls(reply, tools)
                if left == 1:
                    turns[-1]["content"] += f"\n{self._prompts['last']}"
                request = replace(request, messages=[*request.messages, *turns])
        return ""

    def request(self, view: Sequence[Message], question: Question) -> Request:
        """The view is one text, so every server gets the same prompt and none can drop a turn unnoticed.

        The question comes last, so that a view's tasks share a prefix in the server's cache.
        """
        prompts = self._prompts
        system = prompts["system"].format(fetches=MAX_FETCHES)
        choices = "\n".join(lettered(question.choices))
        form = prompts["choice" if choices else "value"].format(choices=choices, type=question.answer_type)
        session = prompts["session"].format(session=_as_text(view))
        user = f"{session}\n\n{prompts['question'].format(question=question.text, form=form)}"
        if self._text_tools:
            system += f"\n{prompts['text_tools']}"
        tools = [] if self._text_tools else [self._tool(name) for name in prompts["tools"]]
        return Request.of(system, user, ANSWER_TOKENS, tools=tools, shared_prefix=len(session))

    def _tool(self, name: str) -> Tool:
        tool = self._prompts["tools"][name]
        fields = {tool["target"]: tool["about"]} | self._prompts["options"]
        properties = {field: {"type": "string", "description": about} for field, about in fields.items()}
        schema = {"type": "object", "properties": properties, "required": [tool["target"]]}
        return Tool(name, tool["description"], schema)

    def _run_calls(self, reply: Reply, tools: Tools) -> list[Message]:
        calls, results = [], []
        for call in reply.calls:
            arguments = json_object(call.arguments) or {}
            calls.append(tool_call(call.id, call.name, json.dumps(arguments)))
            results.append(tool_result(call.id, self._fetch(call.name, arguments, tools)))
        turn = {"role": "assistant", "content": reply.text or None, "tool_calls": calls, NATIVE: reply.native}
        return [turn, *results]

    def _fetch(self, name: str, arguments: dict[str, Any], tools: Tools) -> str:
        """A wrong call is the model's mistake, and it may try again."""
        if name not in self._prompts["tools"]:
            return f"Error: the tools are {' and '.join(self._prompts['tools'])}."
        field = self._prompts["tools"][name]["target"]
        target, search, lines = (str(arguments.get(key) or "") for key in (field, "search", "lines"))
        if not target:
            return f"Error: {name} takes a JSON object with a {field}."
        return str(getattr(tools, name)(target, search or None, lines or None))

    def _run_command(self, command: re.Match[str], tools: Tools) -> list[Message]:
        fetch = tools.read_file if command[1] == "READ" else tools.recall
        target, wanted = command[2].strip("`'\"*,."), command[3].strip(" `'\"*\r")
        lines = _LINES.fullmatch(wanted)
        text = fetch(target, None, lines[1]) if lines else fetch(target, wanted or None)
        return [
            {"role": "assistant", "content": command[0]},
            {"role": "user", "content": self._prompts["result"].format(text=text)},
        ]


def _as_text(view: Sequence[Message]) -> str:
    return "\n".join(
        f"[{part.role} calls {part.tool}] {part.text}"
        if part.kind is Kind.CALL
        else f"[{part.role}] {part.text}"
        for part in parts_of(view)
        if part.kind is not Kind.THINKING
    )


def lettered(choices: tuple[str, ...]) -> list[str]:
    return [f"{letter}. {choice}" for letter, choice in zip(ascii_uppercase, choices, strict=False)]


def answer_in(reply: str, question: Question) -> str:
    """The value or the choice's text; "" if the reply gives none, or hedges between several."""
    if question.choices:
        reply = reply.replace("\n".join(lettered(question.choices)), "")  # small models repeat the list
    text = _MARKED.split(reply)[-1].removesuffix("</answer>").strip() or reply
    # The reasons for an answer name other candidates, but the answer tends to stand first or last.
    pieces = sentences(text)
    for place in (text, *pieces[:1], *pieces[-1:]):
        found = _by_letter(place, question.choices) or possible_answers(place, question)
        if len(found) == 1:
            return found.pop()
    return ""


def _by_letter(text: str, choices: tuple[str, ...]) -> set[str]:
    letters = {"".join(groups).upper() for groups in _LETTER.findall(text)}
    return {choice for letter, choice in zip(ascii_uppercase, choices, strict=False) if letter in letters}
