"""Add to a dataset's `history`."""

from datetime import datetime

from catgen.model.facts import Crawled, Event, Facts, Standing
from catgen.model.limits import HISTORY_EVENTS
from catgen.reading.health import COULD_NOT_READ, DAMAGING, UNFINISHING

CHANGES = ("changed", "grown", "shrunk", "damaged", "incomplete", "mended")
"""The events that `change_between` and `change_of_health` tell."""

_FAULTY = ("damaged", "incomplete")
_MOST_NAMED = 10


def standing_of(facts: Facts) -> Standing:
    """A status that rests on a failed read says nothing of the data, and is left out."""
    basis = None if facts.samples_basis == "exact" else facts.samples_basis
    is_faulty = facts.status in _FAULTY and not failures_of(facts)
    return Standing(
        samples=facts.samples, samples_basis=basis, size=facts.size, status=facts.status if is_faulty else None
    )


def failures_of(facts: Facts) -> set[str]:
    return {problem.code for problem in facts.problems} & COULD_NOT_READ


def change_of_health(old: Standing, new: Facts) -> str | None:
    status = standing_of(new).status
    return None if status == old.status or failures_of(new) else status or "mended"


def change_between(old: Standing, new: Facts) -> str:
    """What happened to data that is no longer the same."""
    if health := change_of_health(old, new):
        return health
    comparable = old.samples is not None and old.samples_basis is None and new.samples_basis == "exact"
    before, after = (old.samples, new.samples) if comparable else (old.size, new.size)
    return "changed" if before == after else "grown" if (after or 0) > (before or 0) else "shrunk"


def naming(word: str, ids: list[int]) -> str | None:
    """A note such as `by #1, #2`."""
    return f"{word} {', '.join(f'#{id}' for id in ids[:_MOST_NAMED])}{', …' * bool(ids[_MOST_NAMED:])}" if ids else None


def with_event(block: Crawled, now: datetime, event: str, before: Standing | None, note: str | None = None) -> Crawled:
    standing = standing_of(block)
    if note is None and standing.status and event in (*_FAULTY, "added"):
        note = _faults_of(block, event)
    counts = {key: value for key, value in vars(standing).items() if key != "status"}
    history = [*block.history, Event(at=now, event=event, note=note, before=before, **counts)]
    return block.model_copy(update={"history": _bounded(history, block.path)})


def _faults_of(block: Crawled, event: str) -> str:
    """Only the problems' codes, since their files' names may be withheld later."""
    codes = ", ".join(each.code for each in block.problems if each.code in DAMAGING | UNFINISHING)
    return codes if event == block.status else ": ".join(filter(None, [block.status, codes]))


def _bounded(history: list[Event], path: str) -> list[Event]:
    """The first event stays for good; the oldest of the others make room."""
    if len(history) <= HISTORY_EVENTS:
        return history
    first, *dropped, oldest = history[: len(history) - HISTORY_EVENTS + 2]
    first_path = first.path or next(filter(None, (each.moved_from for each in history)), path)
    left_out = sum(each.left_out + 1 for each in dropped)
    kept = [first.model_copy(update={"path": first_path}), oldest.model_copy(update={"left_out": left_out})]
    return kept + history[2 - HISTORY_EVENTS :]
