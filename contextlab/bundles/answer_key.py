"""The answer key of the scenes, once they have their places."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from string import ascii_lowercase

from contextlab.bundles.bundle import Category, Key, PlantedItem, Task
from contextlab.bundles.layout import Sized
from contextlab.bundles.scene import Beat, Fact
from contextlab.bundles.schedule import Booking


def answer_key(bookings: Sequence[Booking], beats: Sequence[Sized], rounds: int) -> Key:
    *starts, total = accumulate((tokens for _, tokens in beats), initial=0)
    positions = {beat: start / total for (beat, _), start in zip(beats, starts, strict=True)}
    ids = {fact: item_id for booking in bookings for fact, item_id in _ids(booking)}
    items = (item for booking in bookings for item in _items(booking, ids, positions, rounds))
    tasks = (
        Task(f"{booking.name}@{due}", ids[ask.fact], due, ask.skill, ask.question, ask.answer)
        for booking in bookings
        if (ask := booking.scene.ask)
        for due in booking.dues
    )
    return Key(tuple(items), tuple(tasks))


def _ids(booking: Booking) -> list[tuple[Fact, str]]:
    """A scene's only item has the scene's name, `rule-2`. Several have a letter each, `log-1a`."""
    facts = [fact for beat in booking.scene.beats for fact in beat.facts]
    letters = ascii_lowercase if len(facts) > 1 else [""]
    return [(fact, booking.name + letters[at]) for at, fact in enumerate(facts)]


def _items(
    booking: Booking, ids: Mapping[Fact, str], positions: Mapping[Beat, float], rounds: int
) -> Iterator[PlantedItem]:
    for time, beat in zip(booking.times, booking.scene.beats, strict=True):
        for fact in beat.facts:
            last = max(booking.dues, default=rounds) if fact.category is Category.EPHEMERAL else rounds
            yield PlantedItem(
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
                position=positions[beat],
                scored=range(booking.round, last + 1),
                path=fact.path,
                successor=ids[fact.successor] if fact.successor else "",
                wording_is_colour=fact.wording_is_colour,
            )
