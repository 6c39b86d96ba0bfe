"""Loading and calling a user's policy. All of this runs in the policy's own process."""

import ast
import hashlib
import json
import random
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from functools import partial
from importlib import import_module
from inspect import getattr_static, signature
from os.path import isfile
from pathlib import Path
from tempfile import TemporaryFile
from types import ModuleType
from typing import Any, NamedTuple

import cloudpickle

from contextlab.compactor.protocol import BudgetExhausted, LedgerEntry, Resources, View
from contextlab.context.errors import ContextLabError, unknown_name
from contextlab.context.files import MEGABYTE
from contextlab.context.messages import Message
from contextlab.context.store import Member, Store
from contextlab.context.tokens import token_counter
from contextlab.experiment.records import PolicyFault, Status
from contextlab.experiment.worker import Ask

PROTOCOL_VERSION = 1
OUTPUT_LIMIT_MB = 100

_policy: Callable[[list[Message], int], Any]


class Code(NamedTuple):
    """The fields of a condition that this process needs. Plain data, because pydantic is slow to import."""

    policy: str | None
    command: list[str] | None
    function: Callable[..., Any] | None
    options: dict[str, Any]
    store: bool


class _SharedStore(Store):
    """The reader recalls from the trial's store, so each text goes there too."""

    def __init__(self, ask: Ask) -> None:
        super().__init__()
        self._ask = ask

    def put(self, text: str) -> str:
        self._ask("put", text)
        return super().put(text)

    def collect(self, members: Sequence[Member]) -> str:
        self._ask("collect", members)
        return super().collect(members)


def sources(_: Ask, code: Code) -> tuple[str, list[str]]:
    """A hash of a function object, if the policy is one, and the files of the policy or its command."""
    if code.command and not shutil.which(code.command[0]):
        raise ContextLabError(f"cannot find a program {code.command[0]!r} to run.")
    with _as_fault():
        files = code.command or _with_imports([_load(code)[1], *_users_modules()])
    pickled = cloudpickle.dumps(code.function) if code.function else b""
    return hashlib.sha256(pickled).hexdigest(), list(filter(isfile, files))


def start(ask: Ask, code: Code, seed: int, tokenizer: str, roles: list[str]) -> tuple[bool, bool]:
    """Make the policy for one trial. Returns whether a factory made it, and whether it reads the record."""
    global _policy
    random.seed(seed)
    if code.command:
        _policy = partial(_run_command, code)
        return False, False
    counter = token_counter(tokenizer)  # loaded now, or it would count against the first call's timeout
    with _as_fault():
        function = _load(code)[0]
        if list(signature(function).parameters)[:1] != ["resources"]:
            _policy = partial(function, **code.options)
            return False, bool(getattr(function, "reads_record", False))
        models: dict[str, Any] = {role: partial(ask, role) for role in roles}
        store = _SharedStore(ask) if code.store else None
        _policy = function(Resources(store, counter, seed=seed, **models), **code.options)
        return True, bool(getattr(_policy, "reads_record", False))


def reduce(_: Ask, messages: list[Message], budget: int) -> tuple[View, str | None, bool]:
    """The view as plain data, the policy's words if it gave up, and whether it changed its input."""
    before, exhausted = deepcopy(messages), None
    with _as_fault():
        try:
            result = _policy(messages, budget)
        except BudgetExhausted as error:
            result, exhausted = error.partial, str(error)
    view = result if isinstance(result, View) else View(result, 0)
    try:
        plain = json.loads(json.dumps(view.messages))
        ledger = list(filter(_is_entry, view.ledger))
    except (TypeError, ValueError, RecursionError) as error:
        raise PolicyFault(Status.INVALID_REQUEST, f"the view is not JSON data: {error}") from None
    return View(plain, 0, ledger), exhausted, messages != before


def _users_modules() -> list[str]:
    not_theirs = sys.prefix, sys.base_prefix, str(Path(__file__).parents[1])
    names = [getattr_static(module, "__file__", None) for module in sys.modules.values()]
    files = [Path(name).absolute() for name in names if isinstance(name, str)]
    return sorted(str(file) for file in files if not any(map(file.is_relative_to, not_theirs)))


def _with_imports(files: list[str]) -> list[str]:
    """Also the modules beside these that only a function imports, and that are thus not loaded yet."""
    for file in (Path(name) for name in files if name.endswith(".py") and Path(name).is_file()):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                base = getattr(node, "module", None) or ""
                for module in (base, *(f"{base}.{alias.name}" for alias in node.names)):
                    found = f"{file.parent.joinpath(*module.split('.')).absolute()}.py"
                    if module and found not in files and Path(found).is_file():
                        files.append(found)
    return files


def _is_entry(entry: object) -> bool:
    return type(entry) is LedgerEntry and all(
        isinstance(text, str)
        for text in (entry.text, entry.action, entry.reason, entry.replacement, entry.retention_class or "")
    )


def _load(code: Code) -> tuple[Callable[..., Any], str]:
    """The function and its file. A file is run anew each time, so no trial inherits another's globals."""
    if code.function:
        return code.function, ""
    place, _, name = str(code.policy).rpartition(":")
    is_file = place.endswith(".py")
    if is_file and not Path(place).is_file():
        raise PolicyFault(Status.RAISED, f"there is no file {place}")
    if (folder := str((Path(place).parent if is_file else Path()).absolute())) not in sys.path:
        sys.path.insert(0, folder)
    module = _module_from(Path(place)) if is_file else import_module(place)
    if not callable(function := getattr(module, name, None)):
        functions = [name for name, value in vars(module).items() if callable(value)]
        cause = unknown_name("function", name, functions) if functions else "it defines no function"
        raise PolicyFault(Status.RAISED, str(cause))
    return function, getattr(module, "__file__", None) or ""


def _module_from(path: Path) -> ModuleType:
    module = sys.modules["own_policy"] = ModuleType("own_policy")  # dataclasses look their module up
    module.__file__ = str(path)
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module


def _run_command(code: Code, messages: list[Message], budget: int) -> Any:
    request = {"version": PROTOCOL_VERSION, "messages": messages, "budget": budget}
    with TemporaryFile() as given, TemporaryFile() as complaints:
        given.write(json.dumps(request | {"options": code.options}).encode() + b"\n")
        given.seek(0)
        with subprocess.Popen(
            code.command or [], stdin=given, stdout=subprocess.PIPE, stderr=complaints
        ) as process:
            assert process.stdout
            output = process.stdout.read(OUTPUT_LIMIT_MB * MEGABYTE)
            if process.stdout.read(1):
                process.kill()
                raise PolicyFault(Status.INVALID_REQUEST, f"it wrote more than {OUTPUT_LIMIT_MB} MB")
        if process.returncode:
            complaints.seek(max(complaints.seek(0, 2) - 200, 0))
            last_words = complaints.read().decode(errors="replace").strip()
            raise PolicyFault(Status.EXITED, f"exit code {process.returncode}: {last_words}".rstrip(": "))
    try:
        reply = json.loads(output)
    except ValueError as error:
        raise PolicyFault(Status.INVALID_REQUEST, f"its output is not JSON: {error}") from None
    return reply.get("messages", reply) if isinstance(reply, dict) else reply


@contextmanager
def _as_fault() -> Iterator[None]:
    try:
        yield
    except PolicyFault:
        raise
    except SystemExit as error:
        raise PolicyFault(Status.EXITED, f"it called sys.exit({error.code!r})") from None
    except BaseException as error:
        raise PolicyFault.raised(error) from None
