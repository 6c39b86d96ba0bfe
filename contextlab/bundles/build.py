"""From a recipe and a seed to a bundle."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple, get_args

from contextlab.bundles.bundle import Bundle, Category, FileChange, Key, PlantedItem, Split, Task
from contextlab.bundles.filler import filler
from contextlab.bundles.phrasings import load_phrasings
from contextlab.bundles.recipe import Recipe
from contextlab.bundles.scene import Beat
from contextlab.bundles.schedule import Booking, book_scenes
from contextlab.bundles.talk import Talk
from contextlab.bundles.writer import Writer
from contextlab.context.errors import ContextLabError, unknown_name
from contextlab.context.messages import Message, exchanges, text_of
from contextlab.context.tokens import count_tokens
from contextlab.context.validity import request_faults

MOST_ROUNDS = 1000


class Placed(NamedTuple):
    beat: Beat
    tokens: int


def build_bundle(
    recipe: Recipe, seed: int, rounds: int, split: Split, host: Sequence[Message] | None = None
) -> Bundle:
    """With a `host`, a real transcript in OpenAI messages, the items are planted in it instead of filler."""
    if split not in get_args(Split):
        raise unknown_name("split", split, get_args(Split))
    if not 1 <= rounds <= MOST_ROUNDS:
        raise ContextLabError(f"rounds must be from 1 to {MOST_ROUNDS:,}, not {rounds}.")
    if host is not None and (faults := request_faults(host) if host else ["it has no messages"]):
        raise ContextLabError(f"cannot plant items in this transcript: {faults[0]}.")
    phrasings = load_phrasings(split, recipe.domain)
    writer = Writer(f"{split} {recipe.domain} {seed}", phrasings.words, text_of(host or []))
    talk = Talk(writer, phrasings, recipe.delegate)
    scale = min(1.0, count_tokens(host) / recipe.tokens) if host else 1.0
    bookings = book_scenes(recipe, talk, seed, rounds, scale)

    planted: list[list[tuple[float, Placed]]] = [[] for _ in range(rounds)]
    for booking in bookings:
        for time, beat in zip(booking.times, booking.scene.beats, strict=True):
            planted[int(time)].append((time % 1, _sized(beat)))
    backdrop = _host_rounds(host, rounds) if host else _filler_rounds(talk, recipe.tokens, planted)
    laid_out = [_interleave(*both) for both in zip(backdrop, planted, strict=True)]
    return Bundle(
        rounds=tuple([message for beat, _ in beats for message in beat.messages] for beats in laid_out),
        sizes=tuple(sum(tokens for _, tokens in beats) for beats in laid_out),
        key=_key(bookings, [placed for beats in laid_out for placed in beats], rounds),
        changes=tuple(sorted(_file_changes(laid_out, bookings), key=lambda change: change.round)),
        delegated_tokens=talk.delegated_tokens,
    )


def _sized(beat: Beat) -> Placed:
    return Placed(beat, count_tokens(beat.messages))


def _filler_rounds(talk: Talk, tokens: int, planted: list[list[tuple[float, Placed]]]) -> list[list[Placed]]:
    """Filler goes where the items leave most room, so that rounds are of a size where they can be."""
    loads = [sum(placed.tokens for _, placed in beats) for beats in planted]
    rooms = [max(tokens / len(loads) - load, 1) for load in loads]
    share = (tokens - sum(loads) - talk.delegated_tokens) / sum(rooms)
    rounds: list[list[Placed]] = [[] for _ in loads]
    rounds[0].append(_sized(Beat([{"role": "system", "content": talk.writer.say("system-prompt")}])))
    room = -float(rounds[0][0].tokens)
    for beats, own_room in zip(rounds, rooms, strict=True):
        room += own_room * share
        while room > 0 or not beats:
            delegated = talk.delegated_tokens
            beats.append(_sized(filler(talk, int(room))))
            room -= beats[-1].tokens + talk.delegated_tokens - delegated
    return rounds


def _host_rounds(host: Sequence[Message], rounds: int) -> list[list[Placed]]:
    """The host's exchanges, in rounds of about equal tokens. An exchange is never split."""
    beats = [_sized(Beat(messages)) for messages in exchanges(host)]
    total = sum(tokens for _, tokens in beats)
    by_round: list[list[Placed]] = [[] for _ in range(rounds)]
    for placed, before in zip(
        beats[:-1], accumulate((tokens for _, tokens in beats), initial=0), strict=False
    ):
        by_round[before * rounds // total].append(placed)
    by_round[-1].append(beats[-1])
    return by_round


def _interleave(backdrop: list[Placed], planted: list[tuple[float, Placed]]) -> list[Placed]:
    """A beat lands in the gap nearest its time, by tokens. System turns lead; an open call stays last."""
    total = sum(tokens for _, tokens in backdrop)
    ends = accumulate(tokens for _, tokens in backdrop)
    timed = [((end - placed.tokens / 2) / total, placed) for end, placed in zip(ends, backdrop, strict=True)]
    lead = next((at for at, placed in enumerate(backdrop) if not _is_system(placed)), len(backdrop))
    timed[:lead] = [(-2.0, placed) for placed in backdrop[:lead]]
    if backdrop and _awaits_results(backdrop[-1].beat.messages):
        timed[-1] = (2.0, backdrop[-1])
    timed += [(-1.0 if _is_system(placed) else time, placed) for time, placed in planted]
    return [placed for _, placed in sorted(timed, key=lambda pair: pair[0])]


def _is_system(placed: Placed) -> bool:
    return placed.beat.messages[0]["role"] in ("system", "developer")


def _awaits_results(exchange: list[Message]) -> bool:
    return len(exchange[0].get("tool_calls") or ()) >= len(exchange)


def _key(bookings: list[Booking], beats: list[Placed], rounds: int) -> Key:
    starts = list(accumulate((tokens for _, tokens in beats), initial=0))
    positions = {id(beat): start / starts[-1] for (beat, _), start in zip(beats, starts, strict=False)}
    items: list[PlantedItem] = []
    tasks: list[Task] = []
    for booking in bookings:
        scene = booking.scene
        facts = [fact for beat in scene.beats for fact in beat.facts]
        ids = {
            fact: booking.name + (chr(ord("a") + at) if facts[1:] else "") for at, fact in enumerate(facts)
        }
        for time, beat in zip(booking.times, scene.beats, strict=True):
            for fact in beat.facts:
                expires = fact.category is Category.EPHEMERAL and booking.dues
                items.append(
                    PlantedItem(
                        ids[fact],
                        booking.kind,
                        fact.category,
                        fact.retention_class,
                        fact.text,
                        fact.evidence,
                        fact.values,
                        fact.subject,
                        fact.role,
                        round=int(time) + 1,
                        position=positions[id(beat)],
                        scored=range(booking.round, (booking.dues[-1] if expires else rounds) + 1),
                        path=fact.path,
                        successor=ids[fact.successor] if fact.successor else "",
                    )
                )
        if ask := scene.ask:
            tasks += [
                Task(f"{booking.name}@{due}", ids[ask.fact], due, ask.skill, ask.question, ask.answer)
                for due in booking.dues
            ]
    return Key(tuple(items), tuple(tasks))


def _file_changes(laid_out: list[list[Placed]], bookings: list[Booking]) -> Iterator[FileChange]:
    for round, beats in enumerate(laid_out, 1):
        yield from (FileChange(round, *file) for beat, _ in beats for file in beat.files.items())
    for booking in bookings:
        for due in booking.dues[:1]:
            yield from (FileChange(due, *file) for file in booking.scene.files_when_due.items())
