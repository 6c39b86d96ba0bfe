"""From a recipe and a seed to a bundle."""

from collections.abc import Iterator, Sequence
from typing import get_args

from contextlab.bundles.answer_key import answer_key
from contextlab.bundles.bundle import Bundle, FileChange, Split
from contextlab.bundles.layout import Sized, filler_rounds, host_rounds, interleave, sized
from contextlab.bundles.phrasings import load_phrasings
from contextlab.bundles.recipe import Recipe
from contextlab.bundles.schedule import Booking, book_scenes
from contextlab.bundles.talk import Talk
from contextlab.bundles.writer import Writer
from contextlab.context.errors import ContextLabError, unknown_name
from contextlab.context.messages import Message, text_of
from contextlab.context.tokens import count_tokens
from contextlab.context.validity import request_faults

MOST_ROUNDS = 1000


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
    talk = Talk(writer, phrasings, recipe.delegate, recipe.digressions)
    scale = min(1.0, count_tokens(host) / recipe.tokens) if host else 1.0
    bookings = book_scenes(recipe, talk, seed, rounds, scale)

    planted: list[list[tuple[float, Sized]]] = [[] for _ in range(rounds)]
    for booking in bookings:
        for time, beat in zip(booking.times, booking.scene.beats, strict=True):
            planted[int(time)].append((time % 1, sized(beat)))
    loads = [sum(one.tokens for _, one in beats) for beats in planted]
    backdrop = host_rounds(host, rounds) if host else filler_rounds(talk, recipe.tokens, loads)
    laid_out = list(map(interleave, backdrop, planted))
    return Bundle(
        rounds=tuple([message for beat, _ in beats for message in beat.messages] for beats in laid_out),
        sizes=tuple(sum(tokens for _, tokens in beats) for beats in laid_out),
        key=answer_key(bookings, [one for beats in laid_out for one in beats], rounds),
        changes=tuple(sorted(_file_changes(laid_out, bookings), key=lambda change: change.round)),
        delegated_tokens=talk.delegated_tokens,
    )


def _file_changes(laid_out: list[list[Sized]], bookings: list[Booking]) -> Iterator[FileChange]:
    for round, beats in enumerate(laid_out, 1):
        yield from (FileChange(round, *file) for beat, _ in beats for file in beat.files.items())
    for booking in bookings:
        for due in booking.dues[:1]:
            yield from (FileChange(due, *file) for file in booking.scene.files_when_due.items())
