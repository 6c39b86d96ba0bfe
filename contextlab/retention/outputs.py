"""What a tool's output is, and what later calls make of it: a duplicate, a fixed failure, a removed file."""

import re
from collections import defaultdict

from contextlab.context.messages import Part
from contextlab.retention.alarms import reports_failure
from contextlab.retention.calls import Call, Effect
from contextlab.retention.item import DUPLICATE, Item, ItemKind, Recoverability
from contextlab.retention.notes import CUT

MIN_DUPLICATE_CHARS = 40
MAX_HANDLE_CHARS = 500
# Believed only at the very start of a result, and never of a file or a page.
_REFUSAL = re.compile(
    r"The user (?:doesn't want to|rejected|denied|declined|has denied)[^\n]{0,400}"
    r"(?:said|feedback|reason):\s*\S"
    r'|\{\s*"status":\s*"(?:denied|rejected)"'
)
# Chat Completions has no flag for an error, so a harness says it at the start of the result.
_FAILED = re.compile(
    r"(?i)\s{0,8}(?:error|fatal|failed|<tool_use_error>|apply_patch verification failed)\b"
    r"|(?:[^\n]{0,80}\n){0,3}(?:process )?exit(?:ed with)? code:? [1-9]"
)
_CHANGING = (Effect.ACTS, Effect.EDITS, Effect.WRITES)
_APPROVAL = re.compile(r"(?i)[^\n]{0,60}?(?<!not )\b(?:approved|accepted)")
_RUNNING = re.compile(r'(?i)running (?:in (?:the )?background|with session)|launched|"status":\s*"running"')
_HANDLE = re.compile(r'(?i)id"?:?\s*"?([\w-]{4,60})')
_NOT_CARRIED_OUT = (ItemKind.FAILURE, ItemKind.ANSWER)
_KINDS = {
    Effect.READS: ItemKind.FILE,
    Effect.ACTS: ItemKind.RECEIPT,
    Effect.LOADS_SKILL: ItemKind.RECEIPT,
    Effect.EDITS: ItemKind.EDIT,
    Effect.WRITES: ItemKind.EDIT,
    Effect.ASKS: ItemKind.ANSWER,
    Effect.LISTS_STEPS: ItemKind.STEPS,
}


def kind_of_result(part: Part, call: Call, is_small: bool) -> ItemKind:
    if _REFUSAL.match(part.text) and call.effect is not Effect.READS and "://" not in call.key:
        return ItemKind.ANSWER
    if part.is_error or (call.effect in _CHANGING and _FAILED.match(part.text)):
        return ItemKind.FAILURE
    if call.effect in _KINDS:
        return _KINDS[call.effect]
    if call.effect is Effect.PLANS and _APPROVAL.match(part.text):
        return ItemKind.PLAN
    if _handle(part.text):
        return ItemKind.RECEIPT
    if reports_failure(part.text):
        return ItemKind.FAILURE
    if call.effect is Effect.CHECKS:
        return ItemKind.LOG
    return ItemKind.OBSERVATION if is_small else ItemKind.DOCUMENT


class Outputs:
    """Takes the results in order, and changes earlier ones as later ones bear on them."""

    def __init__(self) -> None:
        self.changed: dict[str, Item] = {}
        """The files that were written and are still there, the last written last."""
        self.changed_before = 0
        """How many had been changed, if earlier notes list only some of them."""
        self._by_call: dict[str, list[Item]] = {}
        self._by_text: dict[int, Item] = {}
        self._by_file: dict[str, list[Item]] = defaultdict(list)
        self._failed_edits: dict[tuple[str, ...], list[Item]] = defaultdict(list)
        self._running: dict[str, Item] = {}

    def __contains__(self, path: str) -> bool:
        """Whether the file was read or written, and not removed since."""
        return path in self._by_file

    def add(self, result: list[Item]) -> None:
        """The items of one result."""
        first, call = result[0], result[0].call
        if first.kind not in _NOT_CARRIED_OUT:
            self._remove(call.removes)
        if call.effect in (Effect.READS, Effect.EDITS, Effect.WRITES) and first.kind not in _NOT_CARRIED_OUT:
            self._track_files(result)
        elif call.effect in (Effect.EDITS, Effect.WRITES) and first.kind is ItemKind.FAILURE:
            self._failed_edits[call.files].append(first)
        for handle in [handle for handle in self._running if handle in call.key]:
            self._running.pop(handle).obsolete = "a later call took it up"
        if first.kind is ItemKind.RECEIPT and (started := _handle(first.text)):
            self._running[started] = first
        if first.kind in (ItemKind.RECEIPT, ItemKind.ANSWER, ItemKind.ATTACHMENT, ItemKind.EDIT):
            return
        if first.text.startswith(CUT) and first.kind is not ItemKind.FAILURE:
            return  # what is left of it cannot show that anything has changed
        if (earlier := self._by_call.get(call.key)) and earlier[0].message < first.message:
            self._rerun(earlier, result)
        self._by_call[call.key] = result
        if len(result) == 1 and len(first.text) >= MIN_DUPLICATE_CHARS and not first.noted:
            if twin := self._by_text.get(hash(first.text)):
                twin.obsolete = DUPLICATE
            self._by_text[hash(first.text)] = first

    def _track_files(self, result: list[Item]) -> None:
        call = result[0].call
        for item in result:
            item.recoverability = Recoverability.SOURCE
        for path in call.files:
            if call.effect is not Effect.READS:
                self.changed.pop(path, None)
                self.changed[path] = result[0]
                for failure in self._failed_edits.pop((path,), []) + self._failed_edits.pop(call.files, []):
                    failure.superseded = "a later edit of the file succeeded"
            if call.effect is Effect.WRITES:
                for old in self._by_file.pop(path, ()):
                    if len(old.call.files) == 1:
                        old.superseded = "written anew since"
            self._by_file[path] += result

    def _remove(self, places: tuple[str, ...]) -> None:
        for place in filter(None, (place.strip("./") for place in places)):
            for path in [path for path in self._by_file if f"/{place}/" in f"/{path}/"]:
                # A relative place may be anywhere in a full path, but two relative ones start together.
                if not (path.startswith("/") or f"{path.removeprefix('./')}/".startswith(f"{place}/")):
                    continue
                self.changed.pop(path, None)
                for item in self._by_file.pop(path):
                    item.recoverability = Recoverability.ONLY_COPY

    def _rerun(self, earlier: list[Item], result: list[Item]) -> None:
        old, new = earlier[0], result[0]
        if [item.text for item in earlier] == [item.text for item in result]:
            for item in earlier:
                item.obsolete = DUPLICATE
        elif old.kind is ItemKind.FAILURE and new.kind is not ItemKind.FAILURE:
            old.superseded = "the same call later succeeded"
        elif old.kind is new.kind is ItemKind.FILE and len(new.text) * 2 > len(old.text):
            old.superseded = "read again later"
        elif old.kind is ItemKind.LOG:
            old.superseded = "run again later"


def _handle(text: str) -> str | None:
    """The id of a command or agent that the result says is still at work."""
    start = text[:MAX_HANDLE_CHARS]
    if "unning" not in start and "aunched" not in start:
        return None
    found = _RUNNING.search(start) and _HANDLE.findall(start)
    return found[-1] if found else None
