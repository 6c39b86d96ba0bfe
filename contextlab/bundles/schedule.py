"""When each scene happens, and when its task is due."""

from dataclasses import dataclass

from contextlab.bundles.kinds.table import KINDS
from contextlab.bundles.recipe import Entry, Recipe
from contextlab.bundles.scene import Draft, Scene
from contextlab.bundles.talk import Talk
from contextlab.bundles.writer import Writer

POSITIONS = {"any": (0.0, 1.0), "start": (0.0, 0.1), "middle": (0.4, 0.2), "end": (0.9, 0.1)}
SMALLEST_BULK = 150


@dataclass(frozen=True)
class Booking:
    name: str
    kind: str
    scene: Scene
    times: list[float]
    """For each beat, the rounds that have gone by: 1.5 is the middle of round 2."""
    round: int
    dues: list[int]


def book_scenes(recipe: Recipe, talk: Talk, seed: int, rounds: int, scale: float) -> list[Booking]:
    """`scale` shrinks the bulky items."""
    writer = talk.writer
    bookings: list[Booking] = []
    for entry in recipe.items:
        for _ in range(entry.count):
            number = 1 + sum(booking.kind == entry.kind for booking in bookings)
            planted, due = _rounds(writer, entry, rounds, anchored=number == 1)
            tokens = max(int(entry.tokens * scale), min(entry.tokens, SMALLEST_BULK))
            opening = planted == 1 and entry.position in ("any", "start")
            draft = Draft(talk, entry.kind, tokens, opening, turn=seed + len(bookings))
            scene = KINDS[entry.kind].construct(draft)
            start, width = POSITIONS[entry.position]
            last = planted - 1 + start + width * writer.random()
            earlier = sorted(last - min(last, 1) * writer.random() for _ in scene.beats[1:])
            dues = sorted([due, *writer.shuffled(range(planted, due))][: entry.asked if scene.ask else 0])
            bookings.append(
                Booking(f"{entry.kind}-{number}", entry.kind, scene, [*earlier, last], planted, dues)
            )
    return bookings


def _rounds(writer: Writer, entry: Entry, rounds: int, anchored: bool) -> tuple[int, int]:
    """The planted and due rounds. The first item of a kind faces every compaction: it anchors the curves."""
    if anchored:
        planted, due = 1, rounds
    else:  # every pair with planted <= due is equally likely
        planted = 1 + writer.below(rounds + 1)
        other = 1 + writer.below(rounds)
        planted, due = (planted, other) if planted <= other else (other, planted - 1)
    planted = min(entry.round or planted, entry.due or rounds, rounds)
    return planted, max(planted, min(entry.due or due, rounds))
