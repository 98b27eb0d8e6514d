"""Check what names decided against the rows. Files are opened only where tables may repeat or rival each other."""

from collections.abc import Mapping, Sequence

from catgen.conventions.files import family_of, split_in
from catgen.conventions.rules.parts import EXAMPLE_TABLE, NUMBERED_SHARD, POSSIBLE_SPLIT, WHOLE_TABLE
from catgen.planning.divisions import keep_first_division
from catgen.planning.guesses import Guesses
from catgen.planning.looks import RowLook, can_look_at
from catgen.planning.reasons import Reason
from catgen.planning.repeats import FEWEST_ROWS, SeenRows
from catgen.planning.rivals import LOOK_BYTES, MOST_NUMBERED, Rival, seen_in
from catgen.planning.tables import TableFiles
from catgen.planning.variants import (
    are_versions,
    keep_namesake,
    leave_out_answers,
    leave_out_editions,
    note_releases,
    weigh_named_variants,
)
from catgen.storage.files import File

_MOST_TABLES = 400
_MANY_PEERS = 3
_SLIGHT = 0.1
"""A table of less than this share of the counted bytes does not rival them."""
_MAIN = 0.75
_BY_NAME = (Reason.NOTES, Reason.EXCERPT, Reason.OUTSIDE_SPLITS, Reason.OVERLAPPING_SPLIT)


def weigh(groups: list[TableFiles], guesses: Guesses) -> list[TableFiles]:
    """The groups, counted as their content says. What it leaves open is noted in `guesses`."""
    groups = [each for group in keep_first_division(groups, guesses) for each in _divide_if_repeating(group)]
    by_table: dict[object, list[TableFiles]] = {}
    for group in groups:
        if group.files and not group.claimed and can_look_at(group.kind) and group.reason in (None, *_BY_NAME):
            form = group.files[0].basename.removeprefix(group.title) if group.title else ""
            own = group if group.stands_alone else form
            by_table.setdefault((group.table, group.split, group.reason, group.path_info.notes, own), []).append(group)
    rivals = [Rival(each, LOOK_BYTES // len(by_table)) for each in by_table.values()]
    if len(rivals) <= _MOST_TABLES and any(rival.first.counted for rival in rivals):
        _reconsider([rival for rival in rivals if not rival.first.counted], _counted(rivals), guesses)
        keep_namesake(_counted(rivals), guesses)
        for same_split in _by_split(_counted(rivals)):
            _leave_out_repeats(same_split, guesses)
            weigh_named_variants(_counted(same_split), guesses)
            note_releases(_counted(same_split), guesses)
        leave_out_answers(_by_split(_counted(rivals)))
        leave_out_editions(_counted(rivals), guesses)
        _weigh_unlike(_counted(rivals), guesses)
    return groups


def _counted(rivals: Sequence[Rival]) -> list[Rival]:
    return [rival for rival in rivals if rival.first.counted]


def _divide_if_repeating(group: TableFiles) -> list[TableFiles]:
    """Numbered files may be cuts of one table and not its shards: `train_100.json` and `train_500.json`."""
    if not group.counted or group.claimed or not 1 < len(group.files) <= MOST_NUMBERED or not can_look_at(group.kind):
        return [group]
    if group.title in NUMBERED_SHARD or group.path_info.columns or not group.title:
        return [group]
    if not are_versions(group.files) and not _repeats_itself(group):
        return [group]
    alone = [group.with_files([file]) for file in group.files]
    for each in alone:
        each.stands_alone = True
    return alone


def _repeats_itself(group: TableFiles) -> bool:
    largest, second = (Rival([group.with_files([file])], LOOK_BYTES) for file in sorted(group.files, key=_by_size)[:2])
    return bool(second.look and (repeat := seen_in([largest]).find(second.look)) and repeat.is_whole)


def _by_size(file: File) -> int:
    return -file.size


def _reconsider(suspects: Sequence[Rival], counted: Sequence[Rival], guesses: Guesses) -> None:
    """Tables that only their names leave out."""
    if not suspects:
        return
    seen, total = seen_in(counted), sum(rival.size for rival in counted)
    has_splits = any(rival.first.split for rival in counted)
    for suspect in suspects:
        if not (look := suspect.look):
            continue
        reason, repeat = suspect.first.reason, seen.find(look)
        peers = [rival for rival in counted if rival.is_like(suspect)]
        may_count = bool(suspect.first.split) or not has_splits
        if repeat and (repeat.is_proven or (repeat.is_likely and not (_is_outside(suspect) and _are_seen(peers)))):
            suspect.settle(Reason.REPEATS if reason is not Reason.NOTES else reason)
        elif _is_outside(suspect) and _is_as_long_as_all(suspect, counted):
            suspect.settle(Reason.REPEATS)
        elif not peers:
            if _is_outside(suspect) and suspect.size > total and not repeat:
                guesses.note("Left out: {}, which is in no split but outweighs them all.", suspect.files, counted=False)
        elif not repeat and _is_outside(suspect) and (split := _further_split(suspect, peers)):
            suspect.settle(None)
            for group in suspect.groups:
                group.split, group.table = split, peers[0].first.table
        elif may_count and not repeat and _is_a_peer(suspect, peers):
            suspect.settle(None)
        elif may_count and _holds(suspect, peers) and suspect.first.title in WHOLE_TABLE:
            suspect.settle(None)  # the excerpts are then found to repeat it
            suspect.first.split = repeat.of.first.split if repeat else suspect.first.split
        elif look.seen >= FEWEST_ROWS and _may_be_more(suspect, peers, total):
            sentence = "Left out by name: {}. It has the columns of the counted files, and may add rows to them."
            guesses.note(sentence, suspect.files, counted=False)


def _is_outside(rival: Rival) -> bool:
    return rival.first.reason is Reason.OUTSIDE_SPLITS


def _further_split(suspect: Rival, peers: Sequence[Rival]) -> str | None:
    """`tune` for `quiz_tune.csv` beside `quiz_test.csv`."""
    word = suspect.first.table.lower().removeprefix(peers[0].first.table).lstrip("_/")
    return word if word in POSSIBLE_SPLIT else None


def _is_as_long_as_all(suspect: Rival, counted: Sequence[Rival]) -> bool:
    """A table with a row for each row of all splits is their union, whatever columns it has."""
    lengths = [rival.length or 0 for rival in counted]
    return len(lengths) > 1 and min(lengths) >= FEWEST_ROWS and suspect.length == sum(lengths)


def _are_seen(rivals: Sequence[Rival]) -> bool:
    """Whether enough of them was read to say that a row is not theirs."""
    return all(rival.look and rival.look.share > _MAIN for rival in rivals)


def _may_be_more(suspect: Rival, peers: Sequence[Rival], total: int) -> bool:
    """A name such as `sample` is believed unless the rows belie it. That a name lacks a split's word says less."""
    if _is_outside(suspect):
        return suspect.size >= min(_SLIGHT * total, *(peer.size / 2 for peer in peers))
    return suspect.first.reason is not Reason.NOTES and _are_seen(peers) and suspect.size >= _SLIGHT * total


def _is_a_peer(suspect: Rival, peers: Sequence[Rival]) -> bool:
    """Whether its columns outvote its name, as those of `medical_statistics.csv` do among other subjects."""
    if suspect.first.path_info.notes or not suspect.look:
        return False
    tables = {peer.first.table for peer in peers}
    if suspect.first.reason is Reason.NOTES:
        return len(tables) >= _MANY_PEERS or (len(suspect.look.columns) > 2 and suspect.look.seen >= FEWEST_ROWS)
    is_seen = _are_seen(peers) and suspect.look.seen >= FEWEST_ROWS
    return suspect.first.reason is Reason.EXCERPT and len(tables) >= _MANY_PEERS and is_seen


def _holds(suspect: Rival, peers: Sequence[Rival]) -> bool:
    """Whether a counted table is an excerpt of it."""
    seen = seen_in([suspect])
    repeats = (seen.find(peer.look) for peer in peers if peer.look and peer.size < suspect.size)
    return any(repeat and repeat.is_whole and repeat.is_likely for repeat in repeats)


def _by_split(rivals: Sequence[Rival]) -> list[list[Rival]]:
    """`test-hard` goes with `test`. Rows that two other splits share are a leak, and still count."""
    by_split: dict[str, list[Rival]] = {}
    for rival in rivals:
        by_split.setdefault((rival.first.split or "").replace("_", "-").partition("-")[0], []).append(rival)
    return [each for each in by_split.values() if len(each) > 1]


def _leave_out_repeats(rivals: Sequence[Rival], guesses: Guesses) -> None:
    """Of tables with the same rows, the longest is counted; of equally long ones, that with the shortest name."""
    looks = {rival: rival.look for rival in rivals if rival.look}
    if parallel := _parallel_versions(looks):
        sentence = "Counted: {}, which may be the largest table's samples again, in other versions."
        guesses.note(sentence, [file for rival in parallel for file in rival.files], counted=True)
        return
    seen: SeenRows[Rival] = SeenRows()
    for rival in sorted(looks, key=lambda rival: (-looks[rival].rough_length, len(rival.files[0].name))):
        repeat = seen.find(looks[rival])
        if repeat and (repeat.is_likely or _extends(rival, repeat.of)):
            rival.settle(Reason.REPEATS)
            is_variant = repeat.is_whole or not rival.is_like(repeat.of) or _extends(rival, repeat.of)
            if not (is_variant and (repeat.is_proven or (repeat.is_likely and looks[repeat.of].share < 1))):
                guesses.note("Left out: {}, much of which is in the counted files too.", rival.files, counted=False)
            elif _may_be_the_release(looks[rival], looks[repeat.of]) or _is_the_only_split(rival, repeat.of):
                sentence = "Left out: {}, which may be the selection that was released from the counted rows."
                guesses.note(sentence, rival.files, counted=False)
            continue
        if repeat:
            guesses.note("Counted: {}, though some of it is in other counted files too.", rival.files, counted=True)
        seen.add(rival, looks[rival])


def _parallel_versions(looks: Mapping[Rival, RowLook]) -> list[Rival]:
    """Like tables that all share one text with the longest and differ in others, as a task in many languages does."""
    if len(looks) < _MANY_PEERS:
        return []
    first, *others = sorted(looks, key=lambda rival: -looks[rival].rough_length)
    seen = seen_in([first])
    repeats = (seen.find(looks[rival]) if rival.is_like(others[0]) else None for rival in others)
    return others if all(each and not each.is_whole for each in repeats) else []


def _may_be_the_release(part: RowLook, whole: RowLook) -> bool:
    """Whether a subset is no mere excerpt: it was given labels of its own, or only a few rows were weeded out."""
    if part.share < 1 or not part.is_like(whole):
        return False
    if part.seen < _MAIN * whole.rough_length:
        return bool(part.columns - whole.columns)
    return whole.share == 1 and part.seen < whole.seen


def _is_the_only_split(part: Rival, whole: Rival) -> bool:
    """`quiz_train_500` is named as data and `augmented` is not, though it holds the same rows and more."""
    is_named = split_in(part.first.title) and not (whole.first.split or split_in(whole.first.title))
    return (
        bool(is_named) and part.size < whole.size and not _extends(part, whole) and whole.first.title not in WHOLE_TABLE
    )


def _extends(one: Rival, other: Rival) -> bool:
    """`test_socratic` extends `test`."""
    short, long = sorted((family_of(one.first.title), family_of(other.first.title)), key=len)
    return short != long and short in long


def _weigh_unlike(rivals: Sequence[Rival], guesses: Guesses) -> None:
    """Tables with different columns are rarely meant to add up."""
    if not _by_split(rivals) or len({rival.first.table for rival in rivals}) < 2:
        return
    total = sum(rival.size for rival in rivals)
    for rival in rivals:
        if rival.first.table in EXAMPLE_TABLE and rival.size < _SLIGHT * total and len(rivals) <= 2 * _MANY_PEERS:
            rival.settle(Reason.EXCERPT)
    kinds: list[list[Rival]] = []
    for rival in sorted(_counted(rivals), key=lambda rival: -rival.size):
        if rival.look and rival.look.seen > 1:
            like = (each for each in kinds if any(_goes_with(rival, other) for other in each[:MOST_NUMBERED]))
            if (kind := next(like, None)) is None:
                kinds.append(kind := [])
            kind.append(rival)
    if len(kinds) < 2:
        return
    main, *others = sorted(kinds, key=lambda kind: (not _are_plain_splits(kind), -sum(rival.size for rival in kind)))
    rest = [rival for kind in others for rival in kind]
    files = [file for rival in rest for file in rival.files]
    if (size := sum(rival.size for rival in rest)) > (1 - _MAIN) * total and not _are_plain_splits(main):
        guesses.note("Counted: {}, though the largest table has other columns.", files, counted=True)
        return
    for rival in rest:
        rival.settle(Reason.OTHER_COLUMNS)
    if size > _SLIGHT * _SLIGHT * total:
        guesses.note("Left out: {}, since the main table has other columns.", files, counted=False)


def _are_plain_splits(rivals: Sequence[Rival]) -> bool:
    """`train.tsv` and `test.tsv` are the main table, however large `train_features.csv` is."""
    return sum(not rival.first.table and bool(rival.first.split) for rival in rivals) > 1


def _goes_with(one: Rival, other: Rival) -> bool:
    """The splits of a table do, whatever columns its test split lacks. So do all plain texts."""
    if one.first.table == other.first.table or not one.look or not other.look:
        return one.first.table == other.first.table
    own, others = one.look.columns, other.look.columns
    lacks_answers = own < others and (one.first.split or "").startswith("test") and one.first.split != other.first.split
    return len(own | others) == 1 or (lacks_answers and bool(one.look.texts)) or one.is_like(other)
