"""The ways in which a row of the order can give room to its items."""

from collections.abc import Sequence
from itertools import groupby

from contextlab.compactor import marks
from contextlab.compactor.excerpts.excerpt import excerpt, ranked_lines
from contextlab.compactor.plan import HEADER_ALONE, Plan, Treatment
from contextlab.compactor.writing import messages_of, opening, section_text
from contextlab.context.messages import note
from contextlab.context.tokens import MESSAGE_OVERHEAD, sum_until
from contextlab.retention import notes
from contextlab.retention.item import DUPLICATE, Item, ItemKind, RetentionClass
from contextlab.retention.lines import Origin

MIN_USEFUL_TOKENS = 4
MAX_MISSES = 40
"""How many items in a row may prove too large before the rest are not tried."""
USUAL_LIST_LENGTH = 40
"""How many of the newest items decide whether a list of files has room for whole paths."""
MIN_EXCERPT_TOKENS = 20
KEEP_LIST_TOKENS = 130
GIST_TOKENS = 40
ROOMY_TOKENS = 400
STUB_TOKENS = 60
"""A smaller item would take about as much room once it was marked as cut."""
OLDER_WORK_SHARE = 0.35
"""The newest turns grow for as long as all that is older keeps this share of its size."""


def whole(plan: Plan, items: Sequence[Item]) -> None:
    """All of them or none."""
    _ = plan.keep(items) or plan.keep(items, with_needs=False)


def by_message(plan: Plan, items: Sequence[Item]) -> None:
    for _, own in groupby(items, lambda item: item.message):
        plan.keep(own, with_needs=False)


def each(plan: Plan, items: Sequence[Item]) -> None:
    """As many as fit, each word for word: a sentence or a pin in its turn, and anything else in the notes."""
    misses = 0
    for item in items:
        if plan.spare < MIN_USEFUL_TOKENS or misses > MAX_MISSES:
            break
        if plan.is_whole(item) or not plan.allows(item, Treatment.WHOLE):
            continue
        if item.is_sentence or item.kind is ItemKind.SUMMARY or not plan.allows(item, Treatment.LINES):
            fitted = plan.keep([item])
        else:
            fitted = item.tokens <= plan.spare and _quote_all(plan, item)
        misses = 0 if fitted or plan.class_of(item) is RetentionClass.PIN else misses + 1


def leading(plan: Plan, items: Sequence[Item]) -> None:
    """Each message from its start, for as long as it fits, so that what stays reads without a gap."""
    for _, own in groupby(items, lambda item: item.message):
        for item in own:
            if not plan.keep([item]):
                return


def headers(plan: Plan, items: Sequence[Item]) -> None:
    """Only the mark that each was there, or the item itself if that is no longer."""
    for item in items:
        if item not in plan.forms and item.kind is not ItemKind.NOISE:
            plan.admit([(item, item.text if item.tokens <= MIN_EXCERPT_TOKENS else HEADER_ALONE)])


def placeholders(plan: Plan, items: Sequence[Item]) -> None:
    """A turn that stays says what it has lost."""
    turns = {item.message for item in plan.forms}
    headers(plan, [item for item in items if item.message in turns])


def whole_or_excerpts(plan: Plan, items: Sequence[Item]) -> None:
    """In their own turns. What cannot stay whole gets a third of the room now, and more at the end."""
    if plan.keep(items) or plan.keep(items, with_needs=False):
        return
    plan.floor = max(plan.room - max(plan.room // 3, 4 * MIN_EXCERPT_TOKENS), 0)
    excerpts(plan, items)


def excerpts(plan: Plan, items: Sequence[Item]) -> None:
    """In their own turns: sentences from both ends inward, and then an equal share for each larger item."""
    items = [
        item
        for item in items
        if not plan.is_whole(item) and item.kind is not ItemKind.NOISE and item.role != "system"
    ]
    said = [item for item in items if item.is_sentence]
    bulky = sorted((item for item in items if not item.is_sentence), key=lambda item: item.tokens)
    each(plan, [said[at // 2 if at % 2 else -1 - at // 2] for at in range(len(said))])
    for left, item in zip(range(len(bulky), 0, -1), bulky, strict=True):
        share = plan.spare // left
        if item.tokens <= share + plan.held(item) and plan.keep([item]):
            continue
        size = share + plan.held(item) - plan.counter.text(plan.header(item)) - 2 * MESSAGE_OVERHEAD
        if share < MIN_EXCERPT_TOKENS or item.kind is ItemKind.ATTACHMENT or item.pinned:
            headers(plan, [item])
            continue
        text, is_file = marks.without_header(item.text), item.kind is ItemKind.FILE
        for tokens in (size, size * 9 // 10):
            if plan.admit([(item, excerpt(text, tokens, plan.counter, is_file) or HEADER_ALONE)]):
                break


def paths(plan: Plan, items: Sequence[Item]) -> None:
    """The files that each read or changed, in the notes' lists."""
    newest = list(dict.fromkeys(path for item in items[:USUAL_LIST_LENGTH] for path in item.call.files))
    if items and items[0].kind not in plan.files and plan.counter.text(", ".join(newest)) > plan.spare:
        plan.folders[items[0].kind] = notes.shared_folder(newest)
    for item in items:
        if not all(plan.list_file(item, path) for path in item.call.files):
            break


def keep_lists(plan: Plan, items: Sequence[Item]) -> None:
    """The lines of each that must stay exact, such as a log's failures, in the notes."""
    _best_lines(plan, items, KEEP_LIST_TOKENS)


def gists(plan: Plan, items: Sequence[Item]) -> None:
    _best_lines(plan, items, GIST_TOKENS)


def receipts(plan: Plan, items: Sequence[Item]) -> None:
    """That each was done matters more than what it returned, except for the newest."""
    gists(plan, items[:1])
    for item in items:
        if plan.spare < MIN_EXCERPT_TOKENS:
            break
        if item not in plan.forms:
            plan.quote(plan.record.sources(item)[0])
    gists(plan, items[1:MAX_MISSES])


def sentences_or_gists(plan: Plan, items: Sequence[Item]) -> None:
    for is_sentence, own in groupby(items, lambda item: item.is_sentence):
        if plan.spare < MIN_EXCERPT_TOKENS:
            break
        (each if is_sentence else gists)(plan, list(own))


def outline(plan: Plan, items: Sequence[Item]) -> None:
    """Whole, or else as many of the best lines as there is room for."""
    each(plan, items)
    _best_lines(plan, [item for item in items if not item.is_sentence], plan.spare)


def open_steps(plan: Plan, _: Sequence[Item]) -> None:
    for line in plan.record.classifier.checklist.lines() if plan.has_notes else ():
        text = line if plan.steps else f"{notes.STEPS}\n{line}"
        if plan.reserve(plan.counter.text(text) + 1):
            plan.steps.append(line)


def frame(plan: Plan, _: Sequence[Item]) -> None:
    """The notice that something has left, and the start of the notes with the archive's pointer."""
    if plan.has_notes or all(item in plan.forms for item in plan.record.live):
        return  # where only results are cut, each says so itself
    start = note("assistant", opening(plan.stand_in_pointer))
    plan.has_notes = plan.reserve(plan.counter.messages([note("user", notes.NOTICE), start]))


def frame_if_roomy(plan: Plan, items: Sequence[Item]) -> None:
    """Pins that overflow must not crowd out the way back to all else, but in a tiny view they come first."""
    has_archive = any(item.noted for item in items)  # which nothing but this view's pointer would lead to
    if plan.store and (plan.room >= ROOMY_TOKENS or has_archive):
        frame(plan, items)


def recount(plan: Plan, _: Sequence[Item]) -> None:
    """Win back what the sums so far set aside for gaps that never came."""
    plan.room = max(plan.room, plan.budget - plan.counter.messages(messages_of(plan, plan.stand_in_pointer)))


def newest_turns(plan: Plan, live: Sequence[Item]) -> None:
    """Exchanges from the last one back, without a gap. Only a bulky or outdated part is cut from one."""
    record = plan.record
    waiting = sum_until(
        3 * plan.room,
        (
            item.tokens + MESSAGE_OVERHEAD * (not item.is_sentence)
            for item in reversed(live)
            if not plan.is_whole(item)
        ),
    )
    if not record.whole_from:
        plan.floor = max(
            min(plan.floor, int(OLDER_WORK_SHARE * (waiting - plan.room) / (1 - OLDER_WORK_SHARE))), 0
        )
    bulky = plan.spare if waiting <= plan.room else max(plan.spare // 3, STUB_TOKENS)
    end = len(record.messages)
    while end:
        exchange = record.exchange_of[end - 1]
        items = record.items_of(exchange)
        if items and (items[0].position < record.whole_from or items[0].noted):
            break
        forms = [(item, form) for item in items if (form := _newest_form(plan, item, bulky)) is not None]
        if not plan.admit(forms):
            break
        end = exchange.start
    plan.newest_from = min(plan.newest_from, end)


def _newest_form(plan: Plan, item: Item, bulky: int) -> str | None:
    if item.role == "system" or plan.is_whole(item) or plan.record.parts[item.part].signed:
        return None
    small = item.tokens <= STUB_TOKENS
    if not plan.allows(item, Treatment.WHOLE):
        if item.role == "tool" and item.kind is not ItemKind.NOISE and not item.is_sentence:
            return item.text if small and item.obsolete else plan.forms.get(item, HEADER_ALONE)
        return item.text if item.obsolete == DUPLICATE and item.role != "tool" else None
    if item.tokens <= bulky or item.is_sentence or not plan.allows(item, Treatment.LINES):
        return item.text
    if item.kind is ItemKind.THINKING:
        return None
    if item in plan.forms or item.kind is ItemKind.CALL:
        return plan.forms.get(item) or marks.short_call(item.text)
    if item not in plan.quotes or plan.class_of(item) is RetentionClass.REFETCHABLE:
        return HEADER_ALONE
    quoted = {source: set(plan.quoted(source)) for source in plan.quotes[item]}
    return section_text(quoted).removeprefix(f"{notes.GAP}\n") or HEADER_ALONE


def _quote_all(plan: Plan, item: Item) -> bool:
    sources = [source for source in plan.record.sources(item) if source.origin is not Origin.REMOVED]
    return all(plan.quote(source, range(len(source.lines))) for source in sources)


def _best_lines(plan: Plan, items: Sequence[Item], tokens: int) -> None:
    floor = plan.floor
    for item in items:
        if plan.room - floor < MIN_EXCERPT_TOKENS:
            break
        if plan.forms.get(item, HEADER_ALONE) != HEADER_ALONE or not plan.allows(item, Treatment.LINES):
            continue
        for source in plan.record.sources(item)[:1]:
            plan.floor = floor
            if plan.heading_cost(source) + MIN_EXCERPT_TOKENS <= plan.spare and plan.quote(source):
                plan.floor, misses = max(floor, plan.room - tokens), 0
                for at in ranked_lines(source):
                    misses += not plan.quote(source, [at])
                    if misses > 2:
                        break
    plan.floor = floor
