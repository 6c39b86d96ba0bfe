"""Who gets room first. Read from the bottom, it is the order in which pressure is relieved."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from contextlab.compactor import giving as give
from contextlab.compactor.cover import any_passages, likeliest
from contextlab.compactor.plan import Plan
from contextlab.compactor.summary import summarise
from contextlab.compactor.work import Work
from contextlab.retention.item import Item


class Row(NamedTuple):
    name: str
    """The reason that the ledger gives."""
    give: Callable[[Plan, Sequence[Item]], None]
    items: Callable[[Work], Sequence[Item]] = lambda work: work.live
    share: float = 1.0
    """The most that the row may take of the room that the rows without a share left, so that no kind starves
    those after it."""
    least: int = 120
    """The tokens that it may take however small its share is."""
    required: bool = False
    """Whether a compaction fails if an item finds no room."""
    typed: bool = True
    """Whether the row rests on the classes. The `forecast-only` policy has only the others."""


ORDER = (
    # What the next call cannot do without. Results get a mark now, and their text once the pins have room.
    Row("the provider wants it back", give.whole, lambda work: work.fixed, required=True, typed=False),
    Row("the system prompt", give.whole, lambda work: work.prompt, required=True, typed=False),
    Row("its result is still to come", give.whole, lambda work: work.open_calls, required=True, typed=False),
    Row("the latest request", give.whole, lambda work: work.short_request, typed=False),
    Row("not yet seen", give.headers, lambda work: work.unseen_results, typed=False),
    Row("the notice", give.frame_if_roomy),
    Row("pinned", give.each, lambda work: work.firm_pins, required=True),
    Row("the notice", give.frame, typed=False),
    Row("not yet seen", give.whole_or_excerpts, lambda work: work.unseen, typed=False),
    Row("the latest request", give.whole_or_excerpts, lambda work: work.request, typed=False),
    Row("an open step", give.open_steps),
    # Pins that may yield.
    Row("a system message", give.by_message, lambda work: work.later_system, 0.25, typed=False),
    Row("pinned", give.each, lambda work: work.doubtful_pins, 0.25, 600),
    Row("pinned", give.each, lambda work: work.file_rules, 0.15, 400),
    # The working state.
    Row("the goal", give.outline, lambda work: work.goal, 0.1),
    Row("the approved plan", give.outline, lambda work: work.plan, 0.2),
    Row("the last test result", give.keep_lists, lambda work: work.last_check),
    Row("a changed file", give.paths, lambda work: work.files_changed, 0.08),
    Row("a side effect", give.receipts, lambda work: work.receipts, 0.05, 240),
    Row("it can be read again", give.paths, lambda work: work.files_read, 0.05),
    # What exists nowhere else.
    Row("the user's reply", give.keep_lists, lambda work: work.answers, 0.05),
    Row("it exists nowhere else", give.sentences_or_gists, lambda work: work.likely_facts, 0.15, 850),
    Row("the user's words", give.each, lambda work: work.user_words, 0.04, 250),
    Row("an open failure", give.keep_lists, lambda work: work.failures, 0.04, 200),
    Row("an earlier summary", give.each, lambda work: work.summaries, 0.2),
    Row("a summary", summarise, share=0.15),
    # The newest turns, and what the forecast expects to be needed.
    Row("the newest turns", give.newest_turns, share=0.08, least=0, typed=False),
    Row("the agent's progress", give.leading, lambda work: work.progress, 0.04),
    Row("a placeholder", give.placeholders, lambda work: work.attachments, 0.02),
    Row("", give.recount, typed=False),
    Row("likely to be needed", likeliest, typed=False),
    # Room that nothing likely has claimed.
    Row("an open failure", give.keep_lists, lambda work: work.failures, 0.1),
    Row("it can be read again", give.paths, lambda work: work.files_read, 0.1),
    Row("a gist", give.gists, lambda work: work.documents, 0.02),
    Row("it exists nowhere else", give.sentences_or_gists, lambda work: work.facts),
    Row("not yet seen", give.excerpts, lambda work: work.unseen, typed=False),
    Row("there was room", any_passages, typed=False),
    Row("there was room", give.each, lambda work: work.everything, typed=False),
)


def fill(plan: Plan, work: Work) -> list[Item]:
    """Give out the plan's room, row by row. Returns the required items that found none."""
    unmet = []
    for row in ORDER:
        if (plan.typed or not row.typed) and (row.required or plan.room >= give.MIN_USEFUL_TOKENS):
            plan.row = row.name
            if row.share < 1 and not plan.shared:
                plan.shared = plan.room
            limit = max(int(plan.shared * row.share), row.least) if row.share < 1 else plan.room
            plan.floor = max(plan.room - limit, 0)
            row.give(plan, items := row.items(work))
            unmet += [item for item in items if not plan.is_whole(item)] if row.required else []
    return unmet
