"""The two tools that a reader has in every condition, and the allowance that they share."""

from collections.abc import Callable, Mapping

from contextlab.context.errors import ContextLabError
from contextlab.context.lookup import look_up
from contextlab.context.store import Store, UnknownPointer
from contextlab.context.tokens import TokenCounter

MOST_FETCHES = 3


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

    def read_file(self, path: str, search: str | None = None, lines: str | None = None) -> str:
        return self._fetch(lambda: self._file(path), search, lines)

    def recall(self, pointer: str, search: str | None = None, lines: str | None = None) -> str:
        return self._fetch(lambda: self._store.recall(pointer), search, lines)

    def _file(self, path: str) -> str:
        text = self._workspace.get(path.removeprefix("./"))
        if text is None:
            raise ContextLabError("no such file.")
        return text

    def _fetch(self, source: Callable[[], str], search: str | None, lines: str | None) -> str:
        if self.fetches >= MOST_FETCHES or self.tokens >= self._allowance:
            return "Error: this task's fetch allowance is spent."
        self.fetches += 1
        try:
            found = look_up(source(), search, lines)
        except ContextLabError as error:
            self.met_broken_pointer |= isinstance(error, UnknownPointer)
            return f"Error: {error}"
        text = self._counter.head(found, self._allowance - self.tokens)
        self.tokens += self._counter.text(text)
        self.texts.append(text)
        return text or "Nothing matches."
