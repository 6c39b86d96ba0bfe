"""A Python process that runs functions for us, can call back meanwhile, and can be killed.

Unlike multiprocessing's, it never imports the main module, so notebooks and unguarded scripts work.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import IO, Any, TypeVar, cast

import cloudpickle

from contextlab.context.errors import ContextLabError

Result = TypeVar("Result")
Ask = Callable[..., Any]
"""Calls the parent's `answer` from inside the worker."""

YEAR_SECONDS = 365 * 86_400
ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1"}


class WorkerEnded(ContextLabError):
    """The process ended before it replied."""


class Worker:
    def __init__(self) -> None:
        # A session of its own keeps Ctrl-C for the parent, and lets one signal end all that it started.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            start_new_session=True,
        )
        self.alive = True

    def call(
        self, function: Callable[..., Result], *arguments: Any, answer: Ask, timeout: float = YEAR_SECONDS
    ) -> Result:
        """`function(ask, *arguments)`. Time spent in `answer` does not count towards the timeout."""
        message: Any = (function, arguments)
        try:
            while True:
                started = time.monotonic()
                kind, value = self._exchange(message, timeout)
                timeout -= time.monotonic() - started
                if kind != "ask":
                    break
                message = answer(*value)
        except BaseException:
            self.close()
            raise
        if kind == "raised":
            raise value
        return cast(Result, value)

    def kill(self) -> None:
        if self.alive:
            self.alive = False
            _kill_group(self._process.pid)

    def close(self) -> None:
        self.kill()
        with suppress(BrokenPipeError), self._process:
            pass

    def _exchange(self, message: Any, timeout: float) -> Any:
        assert self._process.stdin and self._process.stdout
        timer = threading.Timer(timeout, self.kill)
        timer.start()
        try:
            _send(self._process.stdin, message)
            return pickle.loads(pickle.load(self._process.stdout))
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            if not self.alive:
                raise TimeoutError from None
            raise WorkerEnded(f"its process ended with code {self._process.wait()}") from None
        finally:
            timer.cancel()


class Workers:
    """Workers that are started on demand and used again, because starting one costs its imports."""

    def __init__(self) -> None:
        self._idle: dict[Hashable, list[Worker]] = defaultdict(list)
        self._busy: set[Worker] = set()
        self._lock = threading.Lock()

    @contextmanager
    def borrow(self, key: Hashable = None) -> Iterator[Worker]:
        with self._lock:
            worker = self._idle[key].pop() if self._idle[key] else Worker()
            self._busy.add(worker)
        try:
            yield worker
        finally:
            with self._lock:
                self._busy.remove(worker)
                if worker.alive:
                    self._idle[key].append(worker)
                else:
                    worker.close()

    def close(self) -> None:
        with self._lock:
            for worker in self._busy:
                worker.kill()
            while self._idle:
                for worker in self._idle.popitem()[1]:
                    worker.close()


def serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What the work reads or prints must not touch our pipes, nor figures on the parent's standard output.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    inbox: SimpleQueue[bytes] = SimpleQueue()
    asking = threading.Lock()

    def listen() -> None:
        try:
            while True:
                inbox.put(pickle.load(requests))
        finally:  # the parent is gone
            _kill_group(os.getpid())

    def ask(*question: Any) -> Any:
        with asking:
            _send(replies, ("ask", question))
            return pickle.loads(inbox.get())

    threading.Thread(target=listen, daemon=True).start()
    with suppress(BrokenPipeError):
        while request := inbox.get():
            try:
                function, arguments = pickle.loads(request)
                reply = "returned", function(ask, *arguments)
            except Exception as error:
                error.add_note(traceback.format_exc())
                reply = "raised", error
            _send(replies, reply)
    _kill_group(os.getpid())


def _send(pipe: IO[bytes], message: Any) -> None:
    # Pickled twice, so that taking a message off the pipe imports nothing and cannot fail half way.
    pickle.dump(cloudpickle.dumps(message), pipe)
    pipe.flush()


def _kill_group(leader: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        if os.name == "posix":
            os.killpg(leader, signal.SIGKILL)
        else:
            os.kill(leader, signal.SIGTERM)
