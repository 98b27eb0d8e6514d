"""From files of tokens to shards, each with its type and count."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from catgen.conventions.folders import SPLIT_WORDS
from catgen.formats._shared.binary.documents import note_dtypes, width_of
from catgen.formats._shared.faults import cut, malformed, unreadable
from catgen.formats._shared.indexes.parsing import peek
from catgen.formats._shared.lfs import fetcher_of
from catgen.formats.base import HEAD_BYTES, Absent, Contents, Count, Damage, Plan, Shard
from catgen.formats.tokens import dolma
from catgen.formats.tokens.evidence import TokenChoice, plausible_types
from catgen.formats.tokens.headers import TokenLayout, is_llmc, read_layout
from catgen.model.facts import Choice, Doubt
from catgen.overlap import overlap
from catgen.regexes import lazy_regex
from catgen.storage.files import File

TokenShard = Shard[TokenLayout | None]
"""Its companion, if any, is Dolma's list of documents. It has no hints if its type could not be told."""

_SPLIT_FILE = lazy_regex(rf"(?:{SPLIT_WORDS})[-_\d]*\.bin")
_SPLIT_OR_NUMBER = lazy_regex(rf"(?<![a-z])(?:{SPLIT_WORDS})(?![a-z])|\d+")


def plan_shards(kind: str, contents: Contents) -> Plan:
    plan = Plan(kind)
    series: dict[str, list[TokenShard]] = {}
    for shard in overlap(lambda file: _with_header(Shard(kind, file, contents.place(file.name))), _files(contents)):
        series.setdefault(_series_of(shard.file), []).append(shard)
    for shards in series.values():
        if any(shard.hints for shard in shards):
            plan.shards += map(_lacking_header, shards)
        else:
            plan.shards += _bare_shards(shards, contents, plan)
    note_dtypes(plan, (shard.hints.dtype for shard in plan.shards if shard.hints))
    return plan


def _series_of(file: File) -> str:
    """`web_train_001.npy` and `web_val_000.npy` were written together."""
    return _SPLIT_OR_NUMBER.sub("", file.name)


def _files(contents: Contents) -> list[File]:
    """The recognised files, and those of their series that were too short to tell by themselves."""
    claimed = set(contents.folders)
    files = [file for file in contents.files if not claimed or _is_data(file, claimed)]
    given, series = {file.name for file in files}, set(map(_series_of, files))
    suffixes = tuple({file.name[-4:] for file in files})
    others = (file for file in contents.source.files if file.name.endswith(suffixes) and file.name not in given)
    return files + [file for file in others if _series_of(file) in series]


def _is_data(file: File, claimed: set[str]) -> bool:
    """In or beneath nanoGPT's folder, a `.bin` such as `tokenizer.bin` or `out/model.bin` is something else."""
    if not file.name.endswith(".bin") or not any(file.name.startswith(f"{each}/".lstrip("/")) for each in claimed):
        return True
    return _SPLIT_FILE.fullmatch(file.basename) is not None or is_llmc(peek(file))


def _with_header(shard: TokenShard) -> TokenShard:
    file = shard.file
    try:
        head = file.read(0, HEAD_BYTES)
        if fetcher := fetcher_of(head):
            raise fetcher.damage()
        layout = read_layout(file, head)
    except Damage as damage:
        return replace(shard, damage=damage.problem(file.name))
    except OSError as error:
        return replace(shard, damage=unreadable(error).problem(file.name))
    return _measured(shard, layout) if layout else shard


def _lacking_header(shard: TokenShard) -> TokenShard:
    if shard.hints or shard.damage or not shard.file.size:
        return shard
    damage = (
        cut("inside its header") if shard.file.size < 8 else malformed("lacks the header that the other shards have")
    )
    return replace(shard, damage=damage.problem(shard.file.name))


def _measured(shard: TokenShard, layout: TokenLayout) -> TokenShard:
    file = shard.file
    shard = replace(shard, hints=layout)
    if excess := file.size - layout.start - layout.tokens * width_of(layout.dtype):
        is_long = excess > 0 and layout.start > 0  # without a header, an excess is the start of one more token
        damage = malformed("holds more tokens than its header says") if is_long else cut("before its last token")
        return replace(shard, damage=damage.problem(file.name))
    if shard.companions:
        return replace(shard, cost=shard.companions[0].size)
    return replace(shard, known=Count(None, layout.tokens))


def _bare_shards(shards: Sequence[TokenShard], contents: Contents, plan: Plan) -> Iterator[TokenShard]:
    """A series without headers, whose content has to tell the type of its tokens."""
    shards = _with_lists(shards, contents, plan)
    sound = [shard for shard in shards if shard.file.size and not shard.damage]
    if not sound:
        yield from shards
        return
    if not (dtype := str(contents.source.home.read.token_type or "")):
        plausible = plausible_types([shard.file for shard in sound])
        dtype, *others = (each.dtype for each in _confirmed_by_lists(plausible, sound))
        if others:
            plan.doubts.append(_doubt_of_width([dtype, *others]))
    for shard in shards:
        layout = TokenLayout(dtype, 0, shard.file.size // width_of(dtype))
        yield shard if shard.damage or not shard.file.size else _measured(shard, layout)


def _doubt_of_width(dtypes: Sequence[str]) -> Doubt:
    signed = [dtype.replace("uint64", "int64") for dtype in dtypes]  # as `read.token_type` spells it
    choices = [Choice(reading=f"tokens of {dtype}", keys={"read": {"token_type": dtype}}) for dtype in signed]
    return Doubt(message="The files do not say how wide their tokens are, and several widths fit.", choices=choices)


def _with_lists(shards: Sequence[TokenShard], contents: Contents, plan: Plan) -> list[TokenShard]:
    """The shards with Dolma's lists as companions. If some have one, half a pair is a loss."""
    source = contents.source
    lists = [source.get(dolma.list_name(shard.file.name)) for shard in shards]
    if not any(lists):
        return list(shards)
    plan.absent += [
        Absent(dolma.list_name(shard.file.name), shard.place)
        for shard, found in zip(shards, lists, strict=True)
        if not found
    ]
    series = _series_of(next(filter(None, lists)))
    listed = (file for file in source.files if file.name.endswith(dolma.SUFFIX) and _series_of(file) == series)
    names = (file.name.removesuffix(dolma.SUFFIX) + ".npy" for file in listed)
    plan.absent += [Absent(name, contents.place(name)) for name in names if not source.get(name)]
    return [replace(shard, companions=(found,)) if found else shard for shard, found in zip(shards, lists, strict=True)]


def _confirmed_by_lists(choices: list[TokenChoice], shards: Sequence[TokenShard]) -> list[TokenChoice]:
    """Where the content leaves several types, the one under which the shortest list of documents fills its file."""
    listed = [shard for shard in shards if shard.companions]
    if len(choices) > 1 and listed:
        shard = min(listed, key=lambda shard: shard.companions[0].size)
        for choice in choices:
            with suppress(Damage):
                dolma.count_documents(shard.companions[0], shard.file.size // width_of(choice.dtype), None)
                return [choice]
    return choices
