"""Token counts, with the overhead that a message and its parts add."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any

from contextlab.context.errors import ContextLabError, check_type, missing_extra, unknown_name
from contextlab.context.memo import remembered
from contextlab.context.messages import Kind, Message, Part, as_messages, parts_of

DEFAULT_TOKENIZER = "o200k_base"
MESSAGE_OVERHEAD = 3
PART_OVERHEAD = 1
CALL_OVERHEAD = 4


class TokenCounter:
    """Counts text, parts and messages."""

    def __init__(self, count: Callable[[str], int]) -> None:
        def tolerant(text: str) -> int:
            try:
                return count(text)
            except UnicodeEncodeError:  # JSON can carry half of a surrogate pair
                return count(text.encode(errors="replace").decode())

        self.text: Callable[[str], int] = remembered(tolerant)

    def part(self, part: Part) -> int:
        if part.encoded_tokens and not part.text:
            return part.encoded_tokens
        overhead = CALL_OVERHEAD + self.text(part.tool) if part.kind is Kind.CALL else PART_OVERHEAD
        return overhead + self.text(part.text) + part.encoded_tokens

    def messages(self, messages: Sequence[Message]) -> int:
        return sum(map(self.part, parts_of(messages))) + MESSAGE_OVERHEAD * len(messages)

    def head(self, text: str, budget: int) -> str:
        """The start of `text`, as much of it as fits."""
        return self._cut(text, budget, lambda size: text[:size])

    def tail(self, text: str, budget: int) -> str:
        """The end of `text`, as much of it as fits."""
        return self._cut(text, budget, lambda size: text[len(text) - size :])

    def _cut(self, text: str, budget: int, take: Callable[[int], str]) -> str:
        size = min(len(text), max(budget, 0) * 8)
        while size and (used := self.text(take(size))) > budget:
            size = min(size - 1, size * budget // used)
        return take(size)


def sum_until(limit: int, counts: Iterable[int]) -> int:
    """Their sum, or the first partial one that exceeds the limit."""
    total = 0
    for count in counts:
        if (total := total + count) > limit:
            break
    return total


def token_counter(tokenizer: str = DEFAULT_TOKENIZER) -> TokenCounter:
    """The counter for `o200k_base`, `cl100k_base` or `hf:NAME`."""
    check_type("tokenizer", tokenizer, str, "a name such as 'o200k_base'")
    return _counter(tokenizer)


@cache
def _counter(tokenizer: str) -> TokenCounter:
    if tokenizer.startswith("hf:"):
        return TokenCounter(_hugging_face(tokenizer.removeprefix("hf:")))
    if tokenizer not in (DEFAULT_TOKENIZER, "cl100k_base"):
        raise unknown_name("tokenizer", tokenizer, [DEFAULT_TOKENIZER, "cl100k_base", "hf:NAME"])
    return TokenCounter(_bpe_extension().tokenizer_for_encoding(tokenizer).count)


def count_tokens(messages_or_text: str | Sequence[Any], tokenizer: str = DEFAULT_TOKENIZER) -> int:
    """The tokens in a text, or in messages together with their overhead."""
    counter = token_counter(tokenizer)
    if isinstance(messages_or_text, str):
        return counter.text(messages_or_text)
    return counter.messages(as_messages(messages_or_text))


@cache
def _bpe_extension() -> ModuleType:
    """The compiled module of bpe-openai, without the package around it.

    Importing the package parses every vocabulary in Python, which takes ten times as long as this. Its public
    encoder also refuses long strings, and builds a list of ids where we need only their number.
    """
    package = find_spec("bpe_openai")
    spec = package and PathFinder.find_spec("bpe_openai._bindings", package.submodule_search_locations)
    if not (spec and spec.loader):
        raise ContextLabError("the tokenizer is missing: pip install 'bpe-openai~=0.1.4'.")
    extension = module_from_spec(spec)
    spec.loader.exec_module(extension)
    return extension


def _hugging_face(name: str) -> Callable[[str], int]:
    try:
        from tokenizers import Tokenizer
    except ImportError:
        raise missing_extra("a Hugging Face tokenizer", "hf") from None
    load = Tokenizer.from_file if name.endswith(".json") else Tokenizer.from_pretrained
    try:
        tokenizer = load(name).compile()
    except Exception as error:  # the hub client's errors share no base class
        raise ContextLabError(f"cannot load the tokenizer {name!r}: {str(error).splitlines()[0]}") from None
    return lambda text: len(tokenizer.encode(text, add_special_tokens=False, padding=None, truncation=None))
