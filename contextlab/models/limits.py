"""When a run must stop calling: at its cost limit, or when calls keep failing."""

import threading
from collections import Counter

from contextlab.models.protocol import Cause, Reply, RunStopped

MAX_SERVER_FAILURES = 5
MAX_BAD_REPLIES = 12
BAD_REPLIES = frozenset({Cause.REFUSAL, Cause.EMPTY, Cause.CUT_OFF, Cause.MALFORMED, Cause.PROMPT_CUT})
# These cost nothing and say nothing of the next call: `raw` may outgrow a window that every other view fits.
NOT_COUNTED = frozenset({Cause.TOO_LONG, Cause.NO_TOOLS})
RESUME = "Finished calls are cached, so the same command resumes."


class Limits:
    """Shared by all the threads of a run."""

    def __init__(self, max_cost: float) -> None:
        self.max_cost, self.spent = max_cost, 0.0
        self._reserved: list[float] = []
        self._consecutive: Counter[tuple[str, bool]] = Counter()
        self._reason = ""
        self._changed = threading.Condition()

    def stop(self, reason: str) -> None:
        with self._changed:
            self._reason = self._reason or reason
            self._changed.notify_all()

    def check(self) -> None:
        if self._reason:
            raise RunStopped(self._reason)

    def sleep(self, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._reason, seconds)
        self.check()

    def reserve(self, cost: float) -> None:
        """Set aside the most that a call can cost. Those in flight usually cost less, so wait for them."""
        with self._changed:
            while cost and not self._reason and self.spent + sum(self._reserved) + cost > self.max_cost:
                if self._reserved:
                    self._changed.wait()
                else:
                    self.stop(
                        f"stopped at the cost limit: ${self.spent:.4f} is spent, and the next call could "
                        f"pass --max-cost {self.max_cost:g}. Raise it to go on. {RESUME}"
                    )
            self.check()
            self._reserved.append(cost)

    def settle(self, reserved: float, cost: float) -> None:
        with self._changed:
            self._reserved.remove(reserved)
            self.spent += cost
            if reserved:
                self._changed.notify_all()

    def record(self, model: str, reply: Reply, cached: bool) -> None:
        """A cached answer shows that the model can answer, but not that its server is up."""
        with self._changed:
            if not reply.failure:
                self._consecutive[model, True] = 0
                if not cached:
                    self._consecutive[model, False] = 0
            elif reply.failure not in NOT_COUNTED:
                bad_reply = reply.failure in BAD_REPLIES
                self._consecutive[model, bad_reply] += 1
                limit = MAX_BAD_REPLIES if bad_reply else MAX_SERVER_FAILURES
                if self._consecutive[model, bad_reply] >= limit:
                    self.stop(
                        f"stopped: {limit} calls to {model} failed in a row. "
                        f"The last was {reply.failure}: {reply.detail.rstrip('.')}. {RESUME}"
                    )
