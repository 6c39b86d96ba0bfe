"""`contextlab.backtest`: real sessions, each replayed under every condition in every window."""

import math
import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, cast

import orjson

from contextlab.compactor.trigger import Trigger
from contextlab.context.budgets import MIN_BUDGET_TOKENS
from contextlab.context.errors import ContextLabError
from contextlab.context.memo import forget
from contextlab.context.messages import is_reply, text_of
from contextlab.context.text import squeeze
from contextlab.context.tokens import DEFAULT_TOKENIZER, token_counter
from contextlab.experiment.code_version import package_hash, same_code
from contextlab.experiment.conditions import Condition, ConditionSpec
from contextlab.experiment.folder import RESULTS, say
from contextlab.experiment.manifest import BacktestManifest, BacktestSetup, SessionFile
from contextlab.experiment.plan import as_list, budget_labels, definitions, digest
from contextlab.experiment.records import Status, Trial
from contextlab.experiment.replay import (
    GONE,
    LOW_WATER,
    RECALL,
    REPLAY_CONDITIONS,
    REREAD,
    Bill,
    Replay,
    Session,
    bill_of,
    shippable,
)
from contextlab.experiment.results import BacktestResults, Location, load_results
from contextlab.experiment.runner import launcher, run_trials
from contextlab.scoring.cost import load_prices
from contextlab.transcripts.discovery import AGENTS, agent_folder, find_sessions
from contextlab.transcripts.read import read_transcript

DEFAULT_WINDOWS = (32_000, 64_000, 128_000)
TRY_A_BUNDLE = "Name a file or a folder of sessions, or try a generated bundle with `contextlab run`."


@dataclass(frozen=True)
class BacktestPlan:
    manifest: BacktestManifest
    conditions: Mapping[str, Condition]


def backtest(
    paths: Location | Iterable[Location] = (),
    conditions: ConditionSpec | Iterable[ConditionSpec] = (),
    windows: str | int | Iterable[str | int] = (),
    out: Location = RESULTS,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    **options: Any,
) -> BacktestResults:
    """Run a backtest, or resume it, as `contextlab backtest` does. A condition may also be a function.

    The other options are the command's: `low_water`, `prices`, `tokenizer`, `index` and `timeout`.
    """
    plan = plan_backtest(paths, conditions, windows, **options)
    launch = launcher(partial(_record, plan), workers, scheduler)
    return cast(BacktestResults, load_results(run_trials(plan.manifest, Path(out), launch)))


def plan_backtest(
    paths: Location | Iterable[Location],
    conditions: ConditionSpec | Iterable[ConditionSpec],
    windows: str | int | Iterable[str | int],
    *,
    low_water: float = LOW_WATER,
    prices: Location | None = None,
    tokenizer: str = DEFAULT_TOKENIZER,
    index: int | None = None,
    timeout: float | None = None,
) -> BacktestPlan:
    labels, terms = budget_labels(as_list(windows) or DEFAULT_WINDOWS, "window"), load_prices(prices)
    token_counter(tokenizer)
    chosen = shippable(as_list(conditions) or REPLAY_CONDITIONS, timeout)
    for condition in chosen.values():
        trigger = condition.trigger or Trigger(low_water=low_water)
        trigger.room(min((int(label) for label in labels if label.isdigit()), default=MIN_BUDGET_TOKENS))
    files, skipped = _readable(as_list(paths), index)
    root = Path(os.path.commonpath([path.parent for path in files]))
    sessions = {path.relative_to(root).as_posix(): files[path] for path in sorted(files)}
    setup = BacktestSetup(
        sessions=sessions, windows=labels, low_water=low_water, prices=terms, tokenizer=tokenizer, index=index
    )
    manifest = BacktestManifest(
        setup=setup, conditions=definitions(chosen), code_hash=package_hash(), root=root, skipped=skipped
    )
    return BacktestPlan(manifest, chosen)


def replay_trial(plan: BacktestPlan, trial: Trial) -> tuple[Replay, Bill] | None:
    """None if the session is no longer what it was when the run was planned."""
    setup = plan.manifest.setup
    if not (session := open_session(plan.manifest, trial.bundle)):
        return None
    if trial.budget.endswith("%"):
        whole = token_counter(setup.tokenizer).messages(session.messages)
        window = max(int(whole * float(trial.budget[:-1]) / 100), MIN_BUDGET_TOKENS)
    else:
        window = int(trial.budget)
    replay = Replay(trial.bundle, session, window, setup.prices, setup.tokenizer, setup.low_water)
    condition = plan.conditions[trial.condition]
    with same_code(plan.manifest.code_hash, condition.file_hashes):
        return replay, bill_of(replay, condition)


def open_session(manifest: BacktestManifest, name: str) -> Session | None:
    """The session as the run knows it, even if it has grown since. None if it is gone or was rewritten."""
    try:
        return _unchanged(manifest.root / name, manifest.setup.index, manifest.setup.sessions[name])
    except ContextLabError:
        return None


def counts_of(replay: Replay, bill: Bill) -> dict[str, Any]:
    session, last = replay.session, max(bill.compactions, default=0)
    needed = Counter(need.kind for needs in session.needs.values() for need in needs)
    missed = Counter(session.needs[miss.message][miss.need].kind for miss in bill.misses)
    remedies = Counter(miss.remedy for miss in bill.misses)
    dollars = [(call.kind, call.dollars(replay.prices)) for call in bill.calls]
    return {
        "status": bill.fault.status if bill.fault else Status.OK,
        "calls": sum(map(is_reply, session.messages[1:])),
        "calls_affected": len({miss.message for miss in bill.misses}),
        "compactions": len(bill.compactions),
        "exhausted": bill.exhausted,
        "names": needed["name"],
        "lines": needed["line"],
        "name_misses": missed["name"],
        "line_misses": missed["line"],
        **{f"{remedy}_misses": remedies[remedy] for remedy in (REREAD, RECALL, GONE)},
        "rules": sum(rule.message < last or rule in bill.lost_rules for rule in session.rules),
        "rules_lost": len(bill.lost_rules),
        "dollars": None if bill.fault else math.fsum(amount for _, amount in dollars),
        "refetch_dollars": math.fsum(amount for kind, amount in dollars if kind == "refetch"),
    }


def _record(plan: BacktestPlan, trial: Trial) -> bytes:
    """Counts and places only. Even a fault's message stays out, since it can quote the session."""
    record: dict[str, Any] = {"trial": list(trial), "retry": False, "counts": None}
    if done := replay_trial(plan, trial):
        replay, bill = done
        rules = []
        for (at, text), left in bill.lost_rules.items():
            start = squeeze(text_of([replay.session.messages[at]])).find(text)
            rules.append([at, start, start + len(text), left])
        places = {"compactions": bill.compactions, "misses": list(map(list, bill.misses)), "rules": rules}
        record |= {"counts": counts_of(replay, bill), **places}
    return orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)


def _readable(paths: list[Location], index: int | None) -> tuple[dict[Path, SessionFile], int]:
    """The sessions that can be replayed, and how many files cannot."""
    found = find_sessions(map(Path, paths))
    if not paths:
        _say_whose(found)
    files = {}
    for path in found:
        try:
            if not str(path.absolute()).isprintable():
                raise ContextLabError(f"{path}: its name is not printable text.")
            messages = _read(path, index).messages
            files[Path(os.path.normpath(path.absolute()))] = SessionFile(
                messages=len(messages), sha256=digest(messages)
            )
        except ContextLabError as error:
            say(f"Skipped {error}")
    if not files:
        raise ContextLabError(f"there is no session that can be replayed. {TRY_A_BUNDLE}")
    return files, len(found) - len(files)


def _say_whose(found: list[Path]) -> None:
    if not found:
        raise ContextLabError(f"found no session of {', '.join(AGENTS)} on this machine. {TRY_A_BUNDLE}")
    for agent, place in AGENTS.items():
        own = [path for path in found if any(map(path.match, place.patterns))]
        if own := [path for path in own if path.is_relative_to(agent_folder(agent))]:
            folder = os.path.commonpath([path.parent for path in own])
            say(f"Recent sessions of {agent}: {len(own)}, in {folder}")


def _read(path: Path, index: int | None) -> Session:
    """Up to the last reply, and without the system prompt, which most files do not record."""
    transcript = read_transcript(path, index)
    messages, times = transcript.messages, transcript.times
    kept = [at for at, message in enumerate(messages) if message["role"] not in ("system", "developer")]
    while kept and not is_reply(messages[kept[-1]]):
        kept.pop()
    if len(kept) < 2:
        raise ContextLabError(f"{path}: it holds no reply of a model, so there is no call to replay.")
    places = [transcript.lines[at] for at in kept]
    return Session([messages[at] for at in kept], [times[at] for at in kept], places=places)


@lru_cache(maxsize=1)
def _unchanged(path: Path, index: int | None, planned: SessionFile) -> Session:
    forget()  # the last session's texts will not come again
    session = _read(path, index)
    messages = session.messages[: planned.messages]
    if digest(messages) != planned.sha256:
        raise ContextLabError(f"{path} has changed.")
    return replace(session, messages=messages)
