"""Ties between turns: a request and its outcome, a question and its answer, a rule and its exception."""

from collections.abc import Sequence
from itertools import groupby

from contextlab.retention.item import Item, ItemKind
from contextlab.retention.statements import Statement

Said = tuple[Item, Statement]
MOST_PENDING, RULES_PER_TERM = 2, 4


def link_conversation(said: Sequence[Said]) -> None:
    dialogue = (pair for pair in said if pair[0].role in ("user", "assistant"))
    turns = [list(turn) for _, turn in groupby(dialogue, lambda pair: pair[0].role)]
    pending: list[Item] = []
    for turn, following in zip(turns, [*turns[1:], []], strict=False):
        if turn[0][0].role == "user":
            _link_outcome(turn, following)
        else:
            pending += _link_answer(turn, following)
    for question in pending[-MOST_PENDING:]:
        question.pinned = "the user has not answered"
    _link_exceptions(said)


def _link_outcome(asked: Sequence[Said], reply: Sequence[Said]) -> None:
    """A request stays only with what the agent said of it at the end, lest it be carried out twice."""
    requests = [
        item
        for item, statement in asked
        if item.kind is ItemKind.REQUEST or ("request" in statement.cues and "standing" not in statement.cues)
    ]
    if not (requests and reply):
        return
    closing = [item for item, _ in reply if item.message == reply[-1][0].message]
    done = [item for item, statement in reply if "done" in statement.cues]
    outcome = next((item for item in done if item.message == done[-1].message), closing[0])
    for request in requests:
        if done or not request.is_rule:
            request.needs += (outcome.position,)


def _link_answer(turn: Sequence[Said], reply: Sequence[Said]) -> list[Item]:
    """Tie questions to the user's answer, so that neither stays alone. Returns those with no answer."""
    questions = [item for item, _ in turn if item.kind is ItemKind.QUESTION]
    if not reply:
        return questions
    answer, statement = reply[0]
    asked = questions or [turn[-1][0]]
    if "reply" not in statement.cues and "leave" not in statement.cues:
        topics = (said.subject for item, said in turn if item.kind is ItemKind.QUESTION)
        if all(map(statement.subject.isdisjoint, topics)):
            return questions
    for question in questions:
        question.needs += (answer.position,)
    if questions or answer.kind is ItemKind.ANSWER:
        answer.needs += (asked[-1].position,)
    return []


def _link_exceptions(said: Sequence[Said]) -> None:
    """An exception need share no word with its rule, so a clear one is pinned in its own right."""
    rules: dict[str, list[Item]] = {}
    for item, statement in said:
        if rules and item.role == "user" and not statement.cues.isdisjoint(("permission", "leave")):
            related = [rule for term in statement.subject for rule in rules.get(term, ())[-RULES_PER_TERM:]]
            fewest = 1 if "permission" in statement.cues or "change" in statement.cues else 2
            related = [
                rule
                for rule in related
                if rule.message < item.message and len(rule.topic & item.topic) >= fewest
            ]
            if "permission" in statement.cues or (related and "change" in statement.cues):
                item.kind = item.kind if item.is_rule else ItemKind.EXCEPTION
                item.pinned = "may relax a rule"
            for rule in related:
                rule.needs += (item.position,) * (item.position not in rule.needs)
        if item.is_rule:
            for term in statement.subject:
                rules.setdefault(term, []).append(item)
