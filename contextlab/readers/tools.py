"""The two tools that a reader has in every condition, and the allowance that they share."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from contextlab.context.errors import ContextLabError
from contextlab.context.messages import Message, text_of
from contextlab.context.search import look_up
from contextlab.context.store import Store, UnknownPointer
from contextlab.context.tokens import TokenCounter
from contextlab.readers.spans import Page, page_of_view

MAX_FETCHES = 3


class FetchTools:
    """One task's tools: three fetches, failed ones included, of at most half the budget in all."""

    def __init__(
        self, workspace: Mapping[str, str], store: Store | None, budget: int, counter: TokenCounter
    ) -> None:
        self._workspace, self._store, self._counter = workspace, store or Store(), counter
        self._allowance = budget // 2
        self.fetches = 0
        self.tokens = 0
        self.texts: list[str] = []
        self.met_broken_pointer = False
        self._subject = ""
        self._view: Sequence[Message] = ()

    def limit_to(self, subject: str, view: Sequence[Message]) -> None:
        """For an unprompted task: any reader may follow only the references that name the subject."""
        self._subject, self._view = subject, view

    def may_fetch(self, reference: str) -> bool:
        return not self._subject or reference.removeprefix("./") in self._named

    @cached_property
    def _named(self) -> set[str]:
        return self._named_in(page_of_view(text_of(self._view)))

    def _named_in(self, page: Page) -> set[str]:
        return {reference.removeprefix("./") for reference in page.references_naming(self._subject)}

    def read_file(self, path: str, search: str | None = None, lines: str | None = None) -> str:
        return self._fetch(self._file, path, search, lines)

    def recall(self, pointer: str, search: str | None = None, lines: str | None = None) -> str:
        return self._fetch(self._store.recall, pointer, search, lines)

    def _file(self, path: str) -> str:
        text = self._workspace.get(path.removeprefix("./"))
        if text is None:
            raise ContextLabError("no such file.")
        return text

    def _fetch(
        self, source: Callable[[str], str], reference: str, search: str | None, lines: str | None
    ) -> str:
        if self.fetches >= MAX_FETCHES or self.tokens >= self._allowance:
            return "Error: this task's fetch allowance is spent."
        self.fetches += 1
        if not self.may_fetch(reference):
            return "Error: nothing in the session ties this to the task."
        try:
            found = look_up(source(reference), search, lines)
        except ContextLabError as error:
            self.met_broken_pointer |= isinstance(error, UnknownPointer)
            return f"Error: {error}"
        text = self._counter.head(found, self._allowance - self.tokens)
        self.tokens += self._counter.text(text)
        self.texts.append(text)
        if self._subject:
            self._named.update(self._named_in(Page(text)))
        return text or "Nothing matches."
