"""LeRobot: a robot's episodes as frames in Parquet, with videos beside them and totals in `meta/info.json`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from catgen.conventions.files import is_junk, natural_key
from catgen.formats._shared.indexes.parsing import Entry, attempt, read_object
from catgen.formats.base import Absent, Contents, Damage, Folder, Format, Manual, Plan, Role, Select, Shard
from catgen.formats.parquet import Parquet
from catgen.model.facts import Problem
from catgen.model.paths import join
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_INFO = "meta/info.json"
_EPISODES = "meta/episodes"
_PLACEHOLDER = lazy_regex(r"\{(\w+)(?::0(\d)d)?\}")
_MOST_EPISODES = 1_000_000
"""Beyond these, files are not sought one by one, and only the frames are added up."""


class _Feature(Entry):
    dtype: str = ""


class _Info(Entry):
    codebase_version: str
    robot_type: str | None = None
    fps: int | float | None = None
    total_episodes: int | None = None
    total_frames: int | None = None
    chunks_size: int = 1000
    data_path: str | None = None
    video_path: str | None = None
    features: dict[str, _Feature] = {}  # noqa: RUF012 - pydantic copies it

    @property
    def cameras(self) -> list[str]:
        return [name for name, each in self.features.items() if each.dtype == "video" and self.video_path]


class LeRobot(Parquet):
    """A layout of Parquet files, as TFDS is one of TFRecord files: the plan and its shards are Parquet's."""

    kind = "lerobot"
    manual = Manual(
        "`meta/info.json` with a `codebase_version`; listed as `parquet`, with its layout and episodes in the details",
        "Frames in the footers under `data/`, checked against the episodes that `meta` lists",
        "One footer a file",
    )
    role = Role.STORE
    unit = "frame"
    suffixes = ()  # type: ignore[assignment]
    markers = ("meta",)
    recognises = Format.recognises  # only the manifest tells its files from other Parquet

    def claims(self, folder: Folder) -> bool:
        head = folder.head(_INFO) if "meta" in folder.folders else b""
        return b'"codebase_version"' in head and (b'"total_episodes"' in head or b'"fps"' in head)

    def plan(self, contents: Contents) -> Plan:
        by_folder = {folder: _tables(contents.source, join(folder, "data")) for folder in contents.folders}
        plan = Parquet().plan(
            replace(contents, files=[file for files in by_folder.values() for file in files] or contents.files)
        )
        for folder, files in by_folder.items():
            if manifest := contents.source.get(_INFO, folder):
                attempt(plan, manifest, partial(self._check, plan, contents, folder, manifest, files))
        return plan

    def _check(self, plan: Plan, contents: Contents, folder: str, manifest: File, files: list[File]) -> None:
        """Note what the manifest says, and what it promises that is not there."""
        info = _Info.of(read_object(manifest))
        if info.total_episodes is not None:
            plan.details["episodes"] = plan.details.get("episodes", 0) + info.total_episodes
        shown = {"layout": f"LeRobot {info.codebase_version}", "robot": info.robot_type, "fps": info.fps}
        plan.details |= {key: value for key, value in shown.items() if value is not None}

        promised = self._promised(info, contents.source, folder)
        if promised is None:
            self._check_frames(plan, info, manifest, files)
            return
        plan.indexed = True
        tables, videos = (
            [join(folder, name) for name in names if not contents.source.get(name, folder)] for names in promised
        )
        plan.absent += [Absent(name, contents.place(name)) for name in tables]
        if videos:
            message = f"{len(videos):,} of the {len(promised[1]):,} video files that {_INFO} promises are missing"
            plan.problems.append(Problem(code="missing-shard", file=videos[0], message=message))

    def _promised(self, info: _Info, source: Source, folder: str) -> tuple[list[str], list[str]] | None:
        """The names of all files of frames, and of all videos; None if `meta` does not tell them."""
        if not info.data_path or info.total_episodes is None or info.total_episodes > _MOST_EPISODES:
            return None
        if "{episode_index" in info.data_path:  # version 2 has a file an episode
            numbers = [
                {"episode_index": index, "episode_chunk": index // max(info.chunks_size, 1)}
                for index in range(info.total_episodes)
            ]
            videos = [_fill(info.video_path, video_key=camera, **each) for camera in info.cameras for each in numbers]
            return [_fill(info.data_path, **each) for each in numbers], videos
        # Version 3 packs episodes into files, and has a table of where each lies.
        prefixes = ["data", *(f"videos/{camera}" for camera in info.cameras)]
        names: dict[str, dict[str, None]] = {prefix: {} for prefix in prefixes}
        episodes = 0
        try:
            for row in self._episodes(source, folder, prefixes):
                episodes += 1
                for prefix in prefixes:
                    template = info.data_path if prefix == "data" else info.video_path
                    indexes = {key: int(row[f"{prefix}/{key}"]) for key in ("chunk_index", "file_index")}
                    names[prefix][_fill(template, video_key=prefix.removeprefix("videos/"), **indexes)] = None
        except (Damage, KeyError, TypeError, ValueError):
            return None
        if episodes < info.total_episodes:
            return None
        return list(names.pop("data")), [name for each in names.values() for name in each]

    def _episodes(self, source: Source, folder: str, prefixes: list[str]) -> Iterator[dict[str, Any]]:
        columns = tuple(f"{prefix}/{key}" for prefix in prefixes for key in ("chunk_index", "file_index"))
        for file in _tables(source, join(folder, _EPISODES)):
            for batch in self.rows(Shard(self.kind, file), Select(columns=columns)):
                yield from batch.rows()

    def _check_frames(self, plan: Plan, info: _Info, manifest: File, files: list[File]) -> None:
        """Where the files cannot be named, their footers must add up to the promised frames."""
        if not info.total_frames:
            return
        try:
            frames = sum(self.count(Shard(self.kind, file), None).samples or 0 for file in files)
        except Damage:  # counting meets it again, and reports it for that file
            return
        if frames < info.total_frames:
            message = f"promises {info.total_frames:,} frames, and the files hold {frames:,}; finish the download"
            plan.problems.append(Problem(code="missing-shard", file=manifest.name, message=message))


def _tables(source: Source, folder: str) -> list[File]:
    files = (
        file for file in source.under(folder) if file.name.endswith(Parquet.suffixes) and not is_junk(file.basename)
    )
    return sorted(files, key=lambda file: natural_key(file.name))


def _fill(template: str | None, **values: object) -> str:
    """A path from the manifest's template. `str.format` would let the manifest reach into Python's objects."""
    return _PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])).zfill(int(found[2] or 0)), template or "")
