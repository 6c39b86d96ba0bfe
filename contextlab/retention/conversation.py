"""Ties between turns: a request and its outcome, a question and its answer, a rule and its exception."""

from collections import deque
from collections.abc import Sequence
from itertools import groupby

from contextlab.retention.item import Item, ItemKind

MOST_PENDING, RULES_PER_WORD, BRIEF_TURN = 2, 4, 2


def link_conversation(said: Sequence[Item]) -> None:
    dialogue = (
        item for item in said if item.role in ("user", "assistant") and item.kind is not ItemKind.QUOTE
    )
    turns = [list(turn) for _, turn in groupby(dialogue, lambda item: item.role)]
    pending: list[Item] = []
    for turn, following in zip(turns, [*turns[1:], []], strict=False):
        if turn[0].role == "user":
            _link_outcome(turn, following)
        else:
            pending += _link_answer(turn, following)
    for question in pending[-MOST_PENDING:]:
        question.pinned = "the user has not answered"
    _link_exceptions(said)


def _link_outcome(asked: Sequence[Item], reply: Sequence[Item]) -> None:
    """A request stays only with what the agent said of it at the end, lest it be carried out twice."""
    brief = len(asked) <= BRIEF_TURN
    requests = [
        item
        for item in asked
        if item.kind is ItemKind.REQUEST
        or ("lasting" not in item.cues and (item.is_rule if brief else "request" in item.cues))
    ]
    if not (requests and reply):
        return
    done = [item for item in reply if "done" in item.cues]
    closing = done or reply
    outcome = next(item for item in closing if item.message == closing[-1].message)
    for request in requests:
        if done or not request.is_rule:
            request.needs += (outcome.position,)
        if done and brief and request.is_rule and "task" in request.cues:
            request.kind, request.pinned = ItemKind.REQUEST, ""


def _link_answer(turn: Sequence[Item], reply: Sequence[Item]) -> list[Item]:
    """Tie questions to the user's answer, so that neither stays alone. Returns those with no answer."""
    questions = [item for item in turn if item.kind is ItemKind.QUESTION]
    if not reply:
        return questions
    answer = reply[0]
    if answer.cues.isdisjoint(("reply", "leave")) and all(
        answer.topic.isdisjoint(q.topic) for q in questions
    ):
        return [question for question in questions if "approval" in question.cues]
    for question in questions:
        question.needs += (answer.position,)
    if questions or answer.kind is ItemKind.ANSWER:
        answer.needs += ((questions or turn)[-1].position,)
    return []


def _link_exceptions(said: Sequence[Item]) -> None:
    """An exception need share no word with its rule, so a clear one is pinned in its own right."""
    rules: dict[str, list[Item]] = {}
    latest: deque[Item] = deque(maxlen=RULES_PER_WORD)
    for item in said:
        if rules and item.role == "user" and not item.cues.isdisjoint(("permission", "leave")):
            clear, marked = "permission" in item.cues, "change" in item.cues
            near = {
                rule.position: rule for word in item.topic for rule in rules.get(word, ())[-RULES_PER_WORD:]
            }
            related = [
                rule
                for rule in near.values()
                if rule.message < item.message and (clear or marked or len(rule.topic & item.topic) > 1)
            ]
            if clear or (related and marked):
                item.kind = item.kind if item.is_rule else ItemKind.EXCEPTION
                item.pinned = "may relax a rule"
            for rule in related or (latest if clear else ()):
                rule.needs += (item.position,)
        if item.is_rule:
            latest.append(item)
            for word in item.topic:
                rules.setdefault(word, []).append(item)
