"""The form in which each item stays, and the tokens that are left for the others."""

from collections.abc import Collection, Iterable, Sequence
from enum import Flag, auto

from contextlab.compactor import marks
from contextlab.compactor.protocol import Resources
from contextlab.compactor.record import Record
from contextlab.context.messages import Kind
from contextlab.context.store import pointer_to
from contextlab.context.tokens import MESSAGE_OVERHEAD, PART_OVERHEAD
from contextlab.retention import notes
from contextlab.retention.item import Item, ItemKind, Recoverability, RetentionClass
from contextlab.retention.lines import Origin, Source

HEADER_ALONE = " "
"""The form of an item of which only a header stays. An image's own text is the empty one."""
GAP_TOKENS = 2
LINE_NUMBER_TOKENS = 2
ORIGIN_MARK_TOKENS = 2


class Treatment(Flag):
    NONE = 0
    WHOLE = auto()
    """It stays where it is, word for word."""
    LINES = auto()
    """Exact lines of it stay."""
    GIST = auto()
    """A few lines say what it was, so that the model can recall the rest from the store."""
    PATH = auto()
    """The path that brings it back stays."""


# What may be done to an item of each class. Any but a pin may also leave.
CONTRACTS = {
    RetentionClass.PIN: Treatment.WHOLE,
    RetentionClass.COMPRESSIBLE: Treatment.WHOLE | Treatment.LINES,
    RetentionClass.EXTERNALIZABLE: Treatment.WHOLE | Treatment.LINES | Treatment.GIST,
    RetentionClass.REFETCHABLE: Treatment.WHOLE | Treatment.LINES | Treatment.PATH,
    RetentionClass.DISCARDABLE: Treatment.NONE,
}


class Plan:
    """Starts with nothing in the view. An item is admitted with all that it needs, or not at all.

    An item stays in its own turn, in a form, or has lines quoted in the notes, under a heading.
    """

    def __init__(
        self, record: Record, resources: Resources, budget: int, unseen_from: int, typed: bool
    ) -> None:
        self.record, self.counter, self.store = record, resources.counter, resources.store
        self.summariser = resources.summariser
        self.stand_in_pointer = pointer_to("") if self.store else None
        """It costs what the archive's will, which is known only once the plan is made."""
        self.budget = self.room = budget
        self.shared = 0
        """The room that was left once all that must stay had its place."""
        self.floor = 0
        """The room that the row now being filled must leave."""
        self.row = ""
        self.unseen_from, self.typed = unseen_from, typed
        self.forms: dict[Item, str] = {}
        """The item's own text, or what stands in for it, less any header."""
        self.rows: dict[Item, str] = {}
        """The row of the order that gave the item its room."""
        self.sections: dict[str, dict[Source, set[int]]] = {}
        """By heading, the indexes of the lines that are quoted."""
        self.files: dict[ItemKind, dict[str, Item]] = {}
        """The paths in the lists of files changed and read."""
        self.folders: dict[ItemKind, str] = {}
        """For a list that has no room for whole paths, the folder that it names only once."""
        self.steps: list[str] = []
        self.names: dict[str, list[str]] = {}
        """Bare names, by the file that they are from."""
        self.has_notes = False
        self.summary: list[str] = []
        self.newest_from = record.exchange_of[min(unseen_from, len(record.messages) - 1)].start
        """The first message of the newest turns, which follow the notes."""
        self._classes: dict[Item, RetentionClass] = {}
        self._costs: dict[Item, int] = {}
        self.quotes: dict[Item, dict[Source, int]] = {}
        self._headings: dict[Source, str] = {}
        self._headers: dict[int, str] = {}
        self._open_parts: set[int] = set()
        self._open_messages: set[int] = set()

    @property
    def spare(self) -> int:
        return self.room - self.floor

    def class_of(self, item: Item) -> RetentionClass:
        if item not in self._classes:
            self._classes[item] = item.retention_class if self.typed else RetentionClass.COMPRESSIBLE
        return self._classes[item]

    def allows(self, item: Item, treatment: Treatment) -> bool:
        return treatment in CONTRACTS[self.class_of(item)]

    def is_whole(self, item: Item) -> bool:
        return self.forms.get(item) == item.text

    def reserve(self, tokens: int) -> bool:
        """Set room aside for text that is no item, if there is that much."""
        if fits := tokens <= self.spare:
            self.room -= tokens
        return fits

    def header(self, item: Item) -> str:
        if item.part not in self._headers:
            unseen = item.message >= self.unseen_from
            self._headers[item.part] = marks.header(item, self.record.parts[item.part], self.store, unseen)
        return self._headers[item.part]

    def heading(self, source: Source) -> str:
        if source not in self._headings:
            item, heading = source.item, source.heading
            if source.file and heading.endswith(f": {source.file}]") and item.kind is not ItemKind.FAILURE:
                edited = source.file in self.record.classifier.outputs.changed
                heading = notes.heading(ItemKind.EDIT if edited else ItemKind.FILE, source.file)
                if (
                    item.recoverability is Recoverability.ONLY_COPY
                    and source.file not in self.record.classifier.outputs
                ):
                    heading = notes.heading(ItemKind.DOCUMENT, f"{source.file}, since removed")
            self._headings[source] = heading
        return self._headings[source]

    def keep(self, items: Iterable[Item], with_needs: bool = True) -> bool:
        """Admit all of the items whole, or none."""
        return self.admit([(item, item.text) for item in items], with_needs)

    def admit(self, wanted: list[tuple[Item, str]], with_needs: bool = True) -> bool:
        """Admit the items in these forms and in their own turns, all or none."""
        total, limit = 0, self.spare
        listed = {item for item, _ in wanted}
        costs = []
        for item, form in wanted:  # grows as needs are found
            costs.append(self._cost(item, form))
            total += costs[-1] - self._costs.get(item, 0)
            if self._replaces_quotes(item, form):
                total -= sum(self.quotes[item].values())
            if total > limit:
                return False
            for other in item.needs if with_needs and self.typed else ():
                if other not in listed and other not in self.forms and other not in self.quotes:
                    listed.add(other)
                    wanted.append((other, _needed_form(other)))
            call = self.record.call_of.get(item.part)
            if call and call not in listed and call not in self.forms:
                listed.add(call)
                wanted.append((call, marks.short_call(call.text)))
        total += self._opening([item for item, _ in wanted])
        if total > limit:
            return False
        self.room -= total
        for (item, form), cost in zip(wanted, costs, strict=True):
            if self.forms.get(item) != form:
                self.forms[item], self.rows[item], self._costs[item] = form, self.row, cost
                self._open_parts.add(item.part)
                self._open_messages.add(item.message)
            if self._replaces_quotes(item, form):
                self._unquote(item)
        return True

    def held(self, item: Item) -> int:
        """The tokens that the item's present form takes."""
        return self._costs.get(item, 0)

    def quoted(self, source: Source) -> Collection[int]:
        return self.sections.get(self.heading(source), {}).get(source, ())

    def heading_cost(self, source: Source) -> int:
        heading = self.heading(source)
        return 0 if heading in self.sections else self.counter.text(heading)

    def quote_cost(self, source: Source, indexes: Sequence[int]) -> int:
        """The tokens that these further lines would take, less any heading."""
        lines, had = source.lines, self.quoted(source)
        gaps = sum(
            (at - 1 not in had and at - 1 not in indexes and at > 0) - (at + 1 in had) for at in indexes
        )
        gaps += bool(indexes) and not had and 0 in indexes
        gap = GAP_TOKENS + LINE_NUMBER_TOKENS * bool(source.first_number)
        origin = ORIGIN_MARK_TOKENS * (bool(indexes) and not had and not source.first_number)
        return self.counter.text("".join([f"{lines[at].rstrip()}\n" for at in indexes])) + gaps * gap + origin

    def quote(self, source: Source, indexes: Sequence[int] = ()) -> bool:
        """Put the lines in the notes, or with none just the source's heading."""
        item, had = source.item, self.quoted(source)
        if not self.has_notes or source.heading in (
            "",
            notes.STEPS,
        ):  # the steps come from the checklist alone
            return False
        if item.needs and item not in self.quotes and not self.keep(i for i in item.needs if i.is_sentence):
            return False
        indexes = [at for at in indexes if at not in had]
        if source.origin is Origin.CALL:
            indexes = [at for at in indexes if source.lines[at].strip() not in source.heading]
        cost = self.quote_cost(source, indexes)
        if not self.reserve(cost + self.heading_cost(source)):
            return False
        self.sections.setdefault(self.heading(source), {}).setdefault(source, set()).update(indexes)
        own = self.quotes.setdefault(item, {})
        own[source] = own.get(source, 0) + cost
        self.rows.setdefault(item, self.row)
        return True

    def list_file(self, item: Item, path: str) -> bool:
        """Add the path to the list of the files changed or read, which the item's kind decides."""
        if any(path in listed for listed in self.files.values()):
            return True
        folder = self.folders.get(item.kind, "")
        opening = (
            "" if item.kind in self.files else notes.file_list(item.kind, [], self.stand_in_pointer, folder)
        )
        if not (
            self.has_notes and self.reserve(self.counter.text(f"{opening} {notes.within(folder, path)},"))
        ):
            return False
        self.files.setdefault(item.kind, {})[path] = item
        self.rows.setdefault(item, self.row)
        return True

    def _replaces_quotes(self, item: Item, form: str) -> bool:
        has_lines = form == item.text or (form != HEADER_ALONE and item.role == "tool")
        return has_lines and item in self.quotes

    def _unquote(self, item: Item) -> None:
        for source in self.quotes.pop(item):
            heading = self.heading(source)
            del self.sections[heading][source]
            if not self.sections[heading]:
                del self.sections[heading]
                self.room += self.counter.text(heading)

    def _cost(self, item: Item, form: str) -> int:
        part = self.record.parts[item.part]
        if part.kind is Kind.CALL:
            return self.counter.part(part._replace(text=form))
        if form == item.text:
            is_one_of_many = len(self.record.items_in[item.part]) > 1 and item.role != "system"
            return item.tokens + (is_one_of_many and not form.endswith(" "))  # a gap mark may follow
        return self.counter.text(form) + self.counter.text(self.header(item)) + 2

    def _opening(self, items: list[Item]) -> int:
        """The cost of the parts and messages that must be in the view to hold the items."""
        fresh = {item.part: item for item in items if item.part not in self._open_parts}
        if not fresh:
            return 0
        cost = MESSAGE_OVERHEAD * len({item.message for item in fresh.values()} - self._open_messages)
        for part, item in fresh.items():
            cost += PART_OVERHEAD
            own = self.record.items_in[part]
            if item.role == "tool" and len(own) > 1 and not all(i in items for i in own[:2]):
                cost += self.counter.text(self.header(item)) + 1
        return cost


def _needed_form(item: Item) -> str:
    """Of a long result, such as a plan's approval, the first line says what happened."""
    if item.is_sentence or item.is_small:
        return item.text
    return item.text.partition("\n")[0][: marks.MAX_ARGUMENT_CHARS]
