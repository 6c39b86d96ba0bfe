"""From a recipe and a seed to a bundle: draft the items, place them in the transcript, and write the key."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from string import ascii_lowercase
from typing import Any, get_args

from contextlab.bundles.bundle import Bundle, Category, FileChange, Key, PlantedItem, Split, Task
from contextlab.bundles.drafts import Block, Draft, ItemWriter
from contextlab.bundles.kinds import KINDS
from contextlab.bundles.layout import filler_rounds, host_rounds, interleave
from contextlab.bundles.phrasings import load_phrasings
from contextlab.bundles.recipe import Entry, Recipe
from contextlab.bundles.turns import Turns
from contextlab.bundles.writer import Writer
from contextlab.context.errors import ContextLabError, unknown_name
from contextlab.context.messages import Message, text_of
from contextlab.context.tokens import count_tokens
from contextlab.context.validity import request_faults

MAX_ROUNDS = 1000
MIN_BULKY_TOKENS = 150
POSITIONS = {"any": (0.0, 1.0), "start": (0.0, 0.1), "middle": (0.4, 0.2), "end": (0.9, 0.1)}
"""Where in a round each starts, and how wide it is."""


@dataclass(frozen=True)
class Scheduled:
    name: str
    kind: str
    draft: Draft
    times: list[float]
    """For each block, the rounds that have gone by: 1.5 is the middle of round 2."""
    round: int
    dues: list[int]


def build_bundle(
    recipe: Recipe, seed: int, rounds: int, split: Split, host: Sequence[Message] | None = None
) -> Bundle:
    """With a `host`, a real transcript in OpenAI messages, the items are planted in it instead of filler."""
    if split not in get_args(Split):
        raise unknown_name("split", split, get_args(Split))
    if not 1 <= rounds <= MAX_ROUNDS:
        raise ContextLabError(f"rounds must be from 1 to {MAX_ROUNDS:,}, not {rounds}.")
    if host is not None and (faults := request_faults(host) if host else ["it has no messages"]):
        raise ContextLabError(f"cannot plant items in this transcript: {faults[0]}.")
    phrasings = load_phrasings(split, recipe.domain)
    writer = Writer(f"{split} {recipe.domain} {seed}", phrasings.words, text_of(host or []))
    turns = Turns(writer, phrasings, recipe.delegate, recipe.digressions)
    scale = min(1.0, count_tokens(host) / recipe.tokens) if host else 1.0
    schedule = _schedule(recipe, turns, seed, rounds, scale)

    planted: list[list[tuple[float, Block]]] = [[] for _ in range(rounds)]
    for one in schedule:
        for time, block in zip(one.times, one.draft.blocks, strict=True):
            planted[int(time)].append((time % 1, block))
    loads = [sum(block.tokens for _, block in blocks) for blocks in planted]
    background = host_rounds(host, rounds) if host else filler_rounds(turns, recipe.tokens, loads)
    by_round = list(map(interleave, background, planted))
    return Bundle(
        rounds=tuple([message for block in blocks for message in block.messages] for blocks in by_round),
        sizes=tuple(sum(block.tokens for block in blocks) for blocks in by_round),
        key=_answer_key(schedule, [block for blocks in by_round for block in blocks], rounds),
        changes=tuple(sorted(_file_changes(by_round, schedule), key=lambda change: change.round)),
        delegated_tokens=turns.delegated_tokens,
    )


def _schedule(recipe: Recipe, turns: Turns, seed: int, rounds: int, scale: float) -> list[Scheduled]:
    """`scale` shrinks the bulky items."""
    writer = turns.writer
    schedule: list[Scheduled] = []
    for entry in (one for one in recipe.items for _ in range(one.count)):
        number = 1 + sum(one.kind == entry.kind for one in schedule)
        planted, due = _planted_and_due(writer, entry, rounds, first=number == 1)
        tokens = max(int(entry.tokens * scale), min(entry.tokens, MIN_BULKY_TOKENS))
        opening = planted == 1 and entry.position in ("any", "start")
        draft = KINDS[entry.kind](ItemWriter(turns, entry.kind, tokens, opening, seed + len(schedule)))
        start, width = POSITIONS[entry.position]
        last = planted - 1 + start + width * writer.random()
        earlier = sorted(last - min(last, 1) * writer.random() for _ in draft.blocks[1:])
        dues = sorted([due, *writer.shuffled(range(planted, due))][: entry.asked if draft.task else 0])
        schedule.append(
            Scheduled(f"{entry.kind}-{number}", entry.kind, draft, [*earlier, last], planted, dues)
        )
    return schedule


def _planted_and_due(writer: Writer, entry: Entry, rounds: int, first: bool) -> tuple[int, int]:
    """The first item of a kind faces every compaction, so that the survival curves have one to follow."""
    if first:
        planted, due = 1, rounds
    else:  # every pair with planted <= due is equally likely
        planted = 1 + writer.below(rounds + 1)
        other = 1 + writer.below(rounds)
        planted, due = (planted, other) if planted <= other else (other, planted - 1)
    planted = min(entry.round or planted, entry.due or rounds, rounds)
    return planted, max(planted, min(entry.due or due, rounds))


def _answer_key(schedule: Sequence[Scheduled], blocks: Sequence[Block], rounds: int) -> Key:
    *starts, total = accumulate((block.tokens for block in blocks), initial=0)
    positions = {block: start / total for block, start in zip(blocks, starts, strict=True)}
    items: list[PlantedItem] = []
    tasks: list[Task] = []
    for one in schedule:
        # A draft's only item has the draft's name, `rule-2`. Several have a letter each, `log-1a`.
        drafted = [item for block in one.draft.blocks for item in block.items]
        letters = ascii_lowercase if len(drafted) > 1 else [""]
        ids: dict[object, str] = {item: one.name + letters[at] for at, item in enumerate(drafted)}
        items += _placed(one, ids, positions, rounds)
        if task := one.draft.task:
            tasks += [
                Task(f"{one.name}@{due}", ids[task.item], due, task.skill, task.question, task.answer)
                for due in one.dues
            ]
    return Key(tuple(items), tuple(tasks))


def _placed(
    one: Scheduled, ids: Mapping[object, str], positions: Mapping[Block, float], rounds: int
) -> Iterator[PlantedItem]:
    for time, block in zip(one.times, one.draft.blocks, strict=True):
        for item in block.items:
            last = max(one.dues, default=rounds) if item.category is Category.EPHEMERAL else rounds
            drafted: dict[str, Any] = vars(item) | {"successor": ids.get(item.successor, "")}
            yield PlantedItem(
                **drafted,
                id=ids[item],
                kind=one.kind,
                round=int(time) + 1,
                position=positions[block],
                scored=range(one.round, last + 1),
            )


def _file_changes(by_round: list[list[Block]], schedule: list[Scheduled]) -> Iterator[FileChange]:
    for round, blocks in enumerate(by_round, 1):
        yield from (FileChange(round, *file) for block in blocks for file in block.files.items())
    for one in schedule:
        for due in one.dues[:1]:
            yield from (FileChange(due, *file) for file in one.draft.files_when_due.items())
