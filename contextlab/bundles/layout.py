"""The background of each round, filler or a real transcript, and the planted blocks' places in it."""

from collections.abc import Sequence
from itertools import accumulate, takewhile
from math import fsum

from contextlab.bundles.drafts import Block
from contextlab.bundles.turns import ToolUse, Turns
from contextlab.bundles.writer import Slots
from contextlab.context.messages import Message, exchanges

# Times outside a round's 0 to 1, for what has to come first or last.
SYSTEM_PROMPT_TIME = -2.0
SYSTEM_RULE_TIME = -1.0
OPEN_CALL_TIME = 2.0


def filler_rounds(turns: Turns, tokens: int, loads: Sequence[int]) -> list[list[Block]]:
    """Filler goes where the items' `loads` leave most room, so that the rounds come out about equal."""
    rooms = [max(tokens / len(loads) - load, 1) for load in loads]
    share = (tokens - sum(loads) - turns.delegated_tokens) / fsum(rooms)  # sum() of floats changed in 3.12
    rounds: list[list[Block]] = [[] for _ in loads]
    rounds[0].append(Block([{"role": "system", "content": turns.writer.say("system-prompt")}]))
    room = -float(rounds[0][0].tokens)
    for blocks, own_room in zip(rounds, rooms, strict=True):
        room += own_room * share
        while room > 0 or not blocks:
            delegated = turns.delegated_tokens
            blocks.append(_filler(turns, int(room)))
            room -= blocks[-1].tokens + turns.delegated_tokens - delegated
    return rounds


def _filler(turns: Turns, room: int) -> Block:
    """One request or one exchange of words, with no tool result much over `room` tokens."""
    writer = turns.writer
    slots = writer.pick(writer.filler_subjects)
    if room < 200 or not writer.below(4):
        return Block([turns.user(writer.say("prompt"), 9), turns.assistant(writer.say("remark"), 4)])
    files: dict[str, str] = {}
    shape = writer.pick([[1], [1], [1, 1], [2], [1, 1, 1], [2, 1]])
    uses = [[_routine_use(turns, slots, room // sum(shape), files) for _ in range(calls)] for calls in shape]
    return Block(turns.request(uses, slots), files=files)


def _routine_use(turns: Turns, slots: Slots, room: int, files: dict[str, str]) -> ToolUse:
    step = turns.writer.say("routine-step")
    usual = turns.phrasings.steps[step]["tokens"]
    lines = turns.output(step, min(room, usual // 3 + turns.writer.below(usual)))
    if step == "check":
        lines.append(turns.writer.say("check-passed"))
    if step == "read":
        slots = {**slots, "path": turns.writer.say("path", slots)}
        files[slots["path"]] = "\n".join(lines)
    return turns.use(step, slots, lines)


def host_rounds(host: Sequence[Message], rounds: int) -> list[list[Block]]:
    """The host's exchanges, in rounds of about equal tokens. An exchange is never split."""
    *earlier, last = map(Block, exchanges(host))
    total = sum(block.tokens for block in (*earlier, last))
    by_round: list[list[Block]] = [[] for _ in range(rounds)]
    before = 0
    for block in earlier:
        by_round[before * rounds // total].append(block)
        before += block.tokens
    by_round[-1].append(last)
    return by_round


def interleave(background: list[Block], planted: list[tuple[float, Block]]) -> list[Block]:
    """One round. Each planted block lands in the gap that is nearest its time, by tokens."""
    total = sum(block.tokens for block in background)
    ends = accumulate(block.tokens for block in background)
    timed = [((end - block.tokens / 2) / total, block) for end, block in zip(ends, background, strict=True)]
    for at, block in enumerate(takewhile(_is_system, background)):
        timed[at] = (SYSTEM_PROMPT_TIME, block)
    if background and _awaits_results(background[-1].messages):
        timed[-1] = (OPEN_CALL_TIME, background[-1])
    timed += [(SYSTEM_RULE_TIME if _is_system(block) else time, block) for time, block in planted]
    return [block for _, block in sorted(timed, key=lambda pair: pair[0])]


def _is_system(block: Block) -> bool:
    return block.messages[0]["role"] in ("system", "developer")


def _awaits_results(exchange: list[Message]) -> bool:
    return len(exchange[0].get("tool_calls") or ()) >= len(exchange)
