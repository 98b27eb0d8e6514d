"""Snippets for Hugging Face's `load_dataset`, and what that cannot read."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence

from catgen.formats._shared.buckets import bucket_of
from catgen.formats._shared.compression import codec_of
from catgen.formats._shared.loaders import Loader, counted_shards, globs_of, read_so_far, require_one_schema, snippet
from catgen.formats._shared.snippets import list_code, literal, path_code, value_code
from catgen.formats.base import NeedsCatgen, Plan, Shard
from catgen.model.facts import Field, Load
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

IMPORT = "from datasets import load_dataset"

_STREAMED_BYTES = 1_000_000_000
"""Without `streaming`, the library first copies all rows into its cache."""
_CODECS = {"gz": "gzip", "bz2": "bz2", "xz": "xz", "zst": "zstd", "lz4": "lz4"}
_USUAL_WINDOW = 2**27
_ZSTD_HEADER_BYTES = 18
# Arrow's types that have no feature in the library, as `Field.native` spells them.
_NO_FEATURE = lazy_regex(r"\b(?:map<|arrow\.|fixed_size_binary|\w*union|\w*interval|decimal(?:32|64))|…")


def load_dataset(
    builder: str, plan: Plan, source: Source, options: Mapping[str, str], *, note: str = "", streams: bool = False
) -> Load:
    """`options` maps arguments to Python code. With `streams`, even a small dataset is streamed."""
    shards, known = counted_shards(plan), read_so_far(plan)
    require_one_schema(plan, "load_dataset")
    if any(count.samples == 0 for count in known.counts_of(shards)):
        raise NeedsCatgen("Some of its files have no rows, at which load_dataset fails.")
    if any(shard.file.basename.startswith((".", "__")) for shard in shards):
        raise NeedsCatgen("load_dataset passes over files whose names start with a dot or two underscores.")
    for file in {shard.file.name.rpartition(".")[2]: shard.file for shard in shards}.values():
        _require_usual_codec(file)
    reach = storage_options(source)
    arguments = {"data_files": "files", "split": '"train"', **options, **(reach or {})}
    if streams or sum(shard.file.size for shard in shards) > _STREAMED_BYTES:
        arguments["streaming"] = "True"

    def files_code(some: list[Shard]) -> str:
        found = [path_code(each) for each in globs_of([shard.file for shard in some], source)]
        return found[0] if len(found) == 1 else list_code(found)

    body = f"return {call_code(builder, arguments)}"
    loader = Loader("load_dataset", IMPORT, body, "files", note, reads_bucket=reach is not None)
    return snippet(plan, source, loader, files_code)


def call_code(builder: str, arguments: Mapping[str, str]) -> str:
    listed = [literal(builder), *(f"{name}={code}" for name, code in arguments.items())]
    if sum(map(len, listed)) < 70 and "\n" not in "".join(listed):
        return f"load_dataset({', '.join(listed)})"
    return "load_dataset(\n" + textwrap.indent("".join(f"{each},\n" for each in listed), "    ") + ")"


def storage_options(source: Source) -> dict[str, str] | None:
    """The arguments that lead `datasets` to the dataset's store; None if there are none that do."""
    bucket = bucket_of(source)
    if bucket and not bucket.is_usual:
        return None
    if not bucket or bucket.scheme != "s3":
        return {}
    client = {"endpoint_url": bucket.endpoint, "region_name": bucket.region}
    given = {name: value for name, value in client.items() if value}
    return {"storage_options": value_code({"client_kwargs": given})} if given else {}


def require_features(fields: Sequence[Field]) -> None:
    if any(_NO_FEATURE.search(field.native or "") for field in every_field(fields)):
        raise NeedsCatgen("It has a column of a type that the datasets library lacks, such as a map or a UUID.")


def every_field(fields: Sequence[Field]) -> Iterator[Field]:
    for field in fields:
        yield field
        yield from every_field(field.fields)


def _require_usual_codec(file: File) -> None:
    """The library goes by the suffix, and gives zstd no more memory than its default."""
    head = file.read(0, _ZSTD_HEADER_BYTES)
    if (codec := codec_of(head)) != _CODECS.get(file.name.rpartition(".")[2]):
        raise NeedsCatgen("load_dataset would not tell from the files' names how they are compressed.")
    if codec == "zstd":
        import zstandard

        try:
            window = zstandard.get_frame_parameters(head).window_size
        except zstandard.ZstdError:
            window = 0
        if not 0 < window <= _USUAL_WINDOW or head[0] != 0x28:  # a skippable frame hides the window
            raise NeedsCatgen("It may need a longer zstd window than load_dataset allows.")
