"""Laying the planted beats into a backdrop: filler, or a real transcript."""

from collections.abc import Sequence
from itertools import accumulate
from math import fsum
from typing import NamedTuple

from contextlab.bundles.filler import filler
from contextlab.bundles.scene import Beat
from contextlab.bundles.talk import Talk
from contextlab.context.messages import Message, exchanges
from contextlab.context.tokens import count_tokens

BACKDROP_SYSTEM, PLANTED_SYSTEM, OPEN_CALL = -2.0, -1.0, 2.0
"""Times outside a round's 0 to 1, for what has to come first or last."""


class Sized(NamedTuple):
    beat: Beat
    tokens: int


def sized(beat: Beat) -> Sized:
    return Sized(beat, count_tokens(beat.messages))


def filler_rounds(talk: Talk, tokens: int, loads: Sequence[int]) -> list[list[Sized]]:
    """Filler goes where the items' `loads` leave most room, so that the rounds come out about equal."""
    rooms = [max(tokens / len(loads) - load, 1) for load in loads]
    share = (tokens - sum(loads) - talk.delegated_tokens) / fsum(rooms)  # sum() of floats changed in 3.12
    rounds: list[list[Sized]] = [[] for _ in loads]
    rounds[0].append(sized(Beat([{"role": "system", "content": talk.writer.say("system-prompt")}])))
    room = -float(rounds[0][0].tokens)
    for beats, own_room in zip(rounds, rooms, strict=True):
        room += own_room * share
        while room > 0 or not beats:
            delegated = talk.delegated_tokens
            beats.append(sized(filler(talk, int(room))))
            room -= beats[-1].tokens + talk.delegated_tokens - delegated
    return rounds


def host_rounds(host: Sequence[Message], rounds: int) -> list[list[Sized]]:
    """The host's exchanges, in rounds of about equal tokens. An exchange is never split."""
    *earlier, last = [sized(Beat(messages)) for messages in exchanges(host)]
    total = sum(tokens for _, tokens in (*earlier, last))
    by_round: list[list[Sized]] = [[] for _ in range(rounds)]
    before = 0
    for exchange in earlier:
        by_round[before * rounds // total].append(exchange)
        before += exchange.tokens
    by_round[-1].append(last)
    return by_round


def interleave(backdrop: list[Sized], planted: list[tuple[float, Sized]]) -> list[Sized]:
    """One round. Each planted beat lands in the gap that is nearest its time, by tokens."""
    total = sum(tokens for _, tokens in backdrop)
    ends = accumulate(tokens for _, tokens in backdrop)
    timed = [((end - one.tokens / 2) / total, one) for end, one in zip(ends, backdrop, strict=True)]
    lead = next((at for at, one in enumerate(backdrop) if not _is_system(one)), len(backdrop))
    timed[:lead] = [(BACKDROP_SYSTEM, one) for one in backdrop[:lead]]
    if backdrop and _awaits_results(backdrop[-1].beat.messages):
        timed[-1] = (OPEN_CALL, backdrop[-1])
    timed += [(PLANTED_SYSTEM if _is_system(one) else time, one) for time, one in planted]
    return [one for _, one in sorted(timed, key=lambda pair: pair[0])]


def _is_system(one: Sized) -> bool:
    return one.beat.messages[0]["role"] in ("system", "developer")


def _awaits_results(exchange: list[Message]) -> bool:
    return len(exchange[0].get("tool_calls") or ()) >= len(exchange)
