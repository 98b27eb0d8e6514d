"""Gather a dataset's problems, group them, and draw its status from them."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from catgen.formats._shared.fields import UNTYPED
from catgen.formats.base import Absent, Count, Plan
from catgen.formats.registry import all_formats
from catgen.model.facts import Field, Problem, Status
from catgen.model.limits import PROBLEM_FILES
from catgen.model.remedies import remedy_for
from catgen.model.units import plural
from catgen.model.verification import VERIFIED_PROBLEMS
from catgen.reading.guard import Outcome
from catgen.reading.scan_budget import ShardGroup, group_of
from catgen.storage.base import UNAVAILABLE
from catgen.storage.files import Source

DAMAGING = frozenset({"truncated", "malformed", "unreadable"}) | VERIFIED_PROBLEMS
COULD_NOT_READ = frozenset({"needs-extra", "unreadable"}) | UNAVAILABLE
UNFINISHING = frozenset({"missing-shard", "unfinished", "lfs-pointer"})
_NO_FAULT_OF_THE_DATA = frozenset({"too-large", "needs-extra", "ambiguous", "linked-folder"}) | UNAVAILABLE


def gaps(plan: Plan, source: Source) -> list[Problem]:
    """Problems that mean data is lacking from the plan, so that no sum of its shards is exact."""
    found = [
        problem for problem in plan.problems if problem.code in DAMAGING | UNFINISHING | UNAVAILABLE | {"outside-root"}
    ]
    found += [
        Problem(
            code="unreadable", file=folder or None, message=f"cannot be listed ({cause}); mend that and crawl again"
        )
        for folder, cause in source.unlisted
    ]
    found += [problem for problem in plan.problems if problem.code == "needs-extra" and problem.file]
    found += [_borrowed(name) for name in source.borrowed]
    suffixes = {"", *(_suffix(shard.file.name) for shard in plan.shards)} if source.outside else ()
    return found + [_outside(name) for name in source.outside if not plan.shards or _suffix(name) in suffixes]


def _suffix(name: str) -> str:
    return posixpath.splitext(name)[1].lower().rstrip("0123456789")


def _borrowed(name: str) -> Problem:
    message = "is a link that was not followed: its target is excluded, holds many datasets, or is too many links away"
    return Problem(code="linked-folder", file=name, message=message)


def _outside(name: str) -> Problem:
    return Problem(code="outside-root", file=name, message="is a link that leads out of the roots, and was not read")


def problems_of(plan: Plan, source: Source, outcomes: Mapping[int, Outcome]) -> Iterator[Problem]:
    """All that planning and counting found, ungrouped."""
    if absent := sum(each.shards for each in plan.absent):
        verb = "is" if absent == 1 else "are"
        message = f"{absent:,} of {plural(absent + len(plan.shards), 'shard')} {verb} missing"
        yield Problem(code="missing-shard", file=plan.absent[0].name, message=message)
    yield from plan.problems
    yield from gaps(plan, source)
    yield from map(_outside, source.outside)
    for outcome in outcomes.values():
        yield from outcome.problems if isinstance(outcome, Count) else (outcome,)
    yield from _drift(plan, outcomes)


def _drift(plan: Plan, outcomes: Mapping[int, Outcome]) -> Iterator[Problem]:
    first: dict[ShardGroup, tuple[str, Sequence[Field]]] = {}
    for index, outcome in outcomes.items():
        shard = plan.shards[index]
        if isinstance(outcome, Count) and outcome.fields and not all_formats()[shard.kind].schemaless:
            name, fields = first.setdefault(group_of(shard), (shard.file.name, outcome.fields))
            if fields is not outcome.fields and (differing := _differences(fields, outcome.fields)):
                listed = ", ".join(differing[:5]) + (", …" if len(differing) > 5 else "")
                yield Problem(code="schema-drift", file=shard.file.name, message=f"differs from {name} in: {listed}")


def _differences(one: Sequence[Field], other: Sequence[Field]) -> list[str]:
    """Names that only one schema has, or whose stored types differ. An inferred type is not a stored one."""
    left, right = ({field.name: field.native for field in fields} for fields in (one, other))
    return [
        name
        for name in left | right
        if name not in left or name not in right or len({left[name], right[name]} - {None, UNTYPED}) > 1
    ]


def grouped(problems: Iterable[Problem], absent: Sequence[Absent] = ()) -> list[Problem]:
    """One problem for each code: the first, with the files that share it and its remedy. The gravest come first."""
    by_code: defaultdict[str, dict[str | None, Problem]] = defaultdict(dict)
    for problem in problems:
        by_code[problem.code].setdefault(problem.file, problem)
    result = []
    for code, same in by_code.items():
        first = next(iter(same.values()))
        lacking = absent if code == "missing-shard" else ()
        named = [
            *(each.name for each in lacking),
            *(name for each in same.values() for name in (each.file, *each.files)),
        ]
        files = list(dict.fromkeys(filter(None, named)))
        unnamed = sum(each.shards - 1 for each in lacking) + sum(each.more_files for each in same.values())
        more = f" (and {plural(len(same) - 1, 'more file')})" if len(same) > 1 else ""
        update = {
            "message": first.message + more,
            "files": files[:PROBLEM_FILES],
            "more_files": len(files[PROBLEM_FILES:]) + unnamed,
            "remedy": first.remedy or remedy_for(code),
        }
        result.append(first.model_copy(update=update))
    return sorted(result, key=lambda problem: (problem.code not in DAMAGING, problem.code not in UNFINISHING))


def status_of(problems: Iterable[Problem], losses: Iterable[Problem]) -> Status:
    """`losses` are the problems that cost the count some data."""
    codes = {problem.code for problem in problems}
    lost = {problem.code for problem in losses} - _NO_FAULT_OF_THE_DATA
    if codes & DAMAGING or lost - UNFINISHING - {"outside-root"}:
        return "damaged"
    return "incomplete" if lost or codes & UNFINISHING else "active"
