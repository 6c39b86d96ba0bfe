"""Filling room by the forecast: the passages and names that are worth the most for their tokens."""

import heapq
from collections.abc import Sequence
from itertools import chain, compress

import numpy as np
from numpy.typing import NDArray

from contextlab.compactor.plan import Plan, Treatment
from contextlab.retention import notes
from contextlab.retention.calls import arguments_of, strings_in
from contextlab.retention.item import Item, ItemKind
from contextlab.retention.lines import Origin, Source

NAMES_SHARE = 0.12
"""The most of a view that bare names may take."""
MIN_WORTH = 0.0005
"""In expected uses for each token. What is worth less waits until the other rows have been round again."""
MAX_NAME_WORTH = 0.02
"""A likelier name gets into the list of bare names anyway, so it adds no more than this to a passage."""
PASSAGES_PER_HEADING = 3
CHARS_PER_TOKEN = 3.6
CANDIDATES_PER_PLACE = 3
MAX_MISSES = 20
MIN_NAMES_PER_FILE = 3


def likeliest(plan: Plan, _: Sequence[Item]) -> None:
    """Passages, and then as bare names the likeliest that no passage shows."""
    room = min(int((plan.shared or plan.room) * NAMES_SHARE), plan.room // 2)
    cover, plan.floor = Cover(plan), room
    cover.choose_passages(MIN_WORTH)
    plan.floor = plan.room - room
    cover.choose_names()


def any_passages(plan: Plan, _: Sequence[Item]) -> None:
    if plan.room > plan.budget // 100:
        Cover(plan).choose_passages(0)


class Cover:
    """A greedy cover: a name or line that the view shows is worth nothing anywhere else."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._pool = plan, plan.record.pool
        pool = self._pool
        usable = np.array([self._may_show(source) for source in pool.sources], np.bool_)
        self._usable: NDArray[np.bool_] = usable[pool.rows["source"]] & ~pool.removed()
        listed = np.array([source.item.kind is ItemKind.NAMES for source in pool.sources], np.bool_)
        self._current = (self._usable | listed[pool.rows["source"]])[pool.mention_rows]
        current = pool.mention_names[self._current]
        self._names = np.zeros(len(plan.record.forecast.names))
        self._names[current] = plan.record.forecast.names[current]
        self._shown_lines: set[int] = set()
        self._seen: set[str] = set()
        self._see_view()

    def choose_passages(self, least: float) -> None:
        """Until the room is used, or no passage is worth `least` for each token."""
        plan, pool, shown = self._plan, self._pool, self._shown_lines
        if not len(starts := pool.passage_starts()):
            return
        line_worth = plan.record.forecast.lines * self._usable * ~np.isin(pool.rows["line"], list(shown))
        name_worth = np.minimum(self._names, MAX_NAME_WORTH)
        values = line_worth + np.bincount(pool.mention_rows, name_worth[pool.mention_names], len(line_worth))
        costs = pool.rows["passage_chars"][starts] / CHARS_PER_TOKEN + pool.rows["passage_lines"][starts] + 1
        worth = np.add.reduceat(values * self._usable, starts) / costs
        order = np.argsort(-worth, kind="stable")
        within = costs[order].cumsum() - costs[order] < CANDIDATES_PER_PLACE * plan.spare + 500
        order = order[within & (worth[order] > least)]
        edges = np.append(starts, len(pool.rows))
        mention_edges = np.searchsorted(pool.mention_rows, edges)
        rows = pool.rows[starts[order]]
        columns = (
            *(-worth[order], edges[order], edges[order + 1], mention_edges[order], mention_edges[order + 1]),
            *(costs[order], rows["source"], rows["passage"], rows["passage_lines"]),
        )
        queue = list(zip(*(column.tolist() for column in columns), strict=True))
        lines, chances = pool.rows["line"].tolist(), line_worth.tolist()
        mentions, names = pool.mention_names.tolist(), name_worth.tolist()
        # A line that has since been edited would show the file as it no longer is.
        edited = set(pool.rows[["source", "index"]][pool.removed()].tolist())
        misses = 0
        while queue and misses < MAX_MISSES:
            entry = heapq.heappop(queue)
            _, start, end, first_mention, last_mention, cost, number, first, count = entry
            source, mentioned = pool.sources[number], sorted(set(mentions[first_mention:last_mention]))
            value = sum([chances[row] for row in range(start, end) if lines[row] not in shown])
            density = (value + sum([names[name] for name in mentioned])) / (cost + self._overhead(source))
            if density <= least:
                continue
            if queue and density < -queue[0][0] * 0.9:
                heapq.heappush(queue, (-density, *entry[1:]))
            elif self._show(source, [at for at in range(first, first + count) if (number, at) not in edited]):
                shown.update(lines[start:end])
                for name in mentioned:
                    names[name] = 0
            else:
                misses += 1

    def choose_names(self) -> None:
        """Those of one file stand together."""
        plan, pool = self._plan, self._pool
        if not (plan.has_notes and self._names.any()):
            return
        self._see_view()
        worth = self._names / (np.array(pool.names.tokens[: len(self._names)]) + 1)
        order = np.argsort(-worth, kind="stable")[: plan.spare]
        homes = np.zeros(len(self._names), np.intp)
        sources = pool.rows["source"][pool.mention_rows]
        in_file = self._current & np.array([bool(source.file) for source in pool.sources])[sources]
        homes[pool.mention_names[in_file]] = sources[in_file] + 1
        chosen: dict[str, list[int]] = {}
        opening = plan.counter.text(f"{notes.heading(ItemKind.NAMES)}\nelsewhere:\n")
        for name in order[worth[order] > MIN_WORTH / 3].tolist():
            if pool.names.is_plain_words(name):
                continue
            text = pool.names.texts[name]
            file = pool.sources[homes[name] - 1].file.rpartition("/")[2] if homes[name] else ""
            label = plan.counter.text(f"{file}:\n") * (len(chosen.get(file, ())) + 1 == MIN_NAMES_PER_FILE)
            if not plan.reserve(plan.counter.text(f" {text}") + label + opening * (not chosen)):
                break
            chosen.setdefault(file, []).append(name)
        for file, own in chosen.items():
            group = plan.names.setdefault(file if len(own) >= MIN_NAMES_PER_FILE else "", [])
            group += [pool.names.texts[name] for name in sorted(own)]

    def _see_view(self) -> None:
        """Take the worth from what the view shows. Only what the pool has no row for is read as text."""
        plan, pool = self._plan, self._pool
        known = {
            item for item in plan.forms if item.position >= plan.record.whole_from and plan.is_whole(item)
        }
        quoted = [(source, at) for own in plan.sections.values() for source in own for at in own[source]]
        rows = pool.rows_of(quoted)
        is_shown = np.array([source.item in known for source in pool.sources], np.bool_)[pool.rows["source"]]
        is_shown[rows[rows >= 0]] = True
        self._names[pool.mention_names[is_shown[pool.mention_rows]]] = 0
        self._shown_lines.update(pool.rows["line"][is_shown].tolist())
        forms = (
            "\n".join(strings_in(arguments_of(form))) if item.kind is ItemKind.CALL else form
            for item, form in plan.forms.items()
            if item not in known
        )
        titles = (heading.partition(": ")[2][:-1] for heading in plan.sections)
        others = (source.lines[at] for source, at in compress(quoted, (rows < 0).tolist()))
        listed = chain(plan.steps, *plan.files.values(), *plan.names.values())
        texts = set(chain(forms, titles, others, listed)) - self._seen
        self._seen |= texts
        names, lines = pool.terms_in("\n".join(sorted(texts)))
        self._names[names[names < len(self._names)]] = 0
        self._shown_lines.update(lines)

    def _may_show(self, source: Source) -> bool:
        item = source.item
        if source.origin is Origin.REMOVED or item.role == "system":
            return False
        if item.is_sentence:
            is_passing = item.kind in (ItemKind.INTENT, ItemKind.HYPOTHESIS)
            return not is_passing and self._plan.allows(item, Treatment.WHOLE)
        return source.heading not in ("", notes.STEPS) and self._plan.allows(item, Treatment.LINES)

    def _overhead(self, source: Source) -> float:
        if source.item.is_sentence:
            return sum(item.tokens for item in self._paragraph(source.item) if item not in self._plan.forms)
        return self._plan.heading_cost(source) / PASSAGES_PER_HEADING

    def _show(self, source: Source, indexes: list[int]) -> bool:
        plan, item = self._plan, source.item
        if plan.is_whole(item):
            return True
        if item.is_sentence:
            return plan.keep(self._paragraph(item))
        return plan.quote(source, indexes)

    def _paragraph(self, sentence: Item) -> list[Item]:
        """The sentence and the one before it on its line, which it may lean on."""
        before = self._plan.record.items[sentence.position - 1]
        leans = before.part == sentence.part and before.is_sentence and not before.text.endswith("\n")
        return (
            [before, sentence]
            if leans and self._plan.allows(before, Treatment.WHOLE) and before is not sentence
            else [sentence]
        )
