"""Sibling folders whose files share their stems, as in KITTI: `image_2/000017.png`, `velodyne/000017.bin`."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from catgen.conventions.files import is_junk, is_side_file, natural_key
from catgen.formats._shared.binary.cursor import open_cursor
from catgen.formats._shared.binary.payloads import array_of
from catgen.formats._shared.budget import largest_value
from catgen.formats._shared.doubts import unit_doubt
from catgen.formats._shared.faults import cut, too_large
from catgen.formats._shared.media import media_of
from catgen.formats.base import (
    Batch,
    Contents,
    Count,
    Damage,
    Folder,
    Format,
    Manual,
    NeedsCatgen,
    Plan,
    Role,
    Select,
    Shard,
    batches,
)
from catgen.formats.base.values import MediaFile, RawRow
from catgen.formats.webdataset.decoding import member_value
from catgen.frozen import frozen
from catgen.model.facts import Load, Problem
from catgen.model.paths import join
from catgen.regexes import lazy_regex
from catgen.storage.files import File, Source

_CAMERA = lazy_regex(
    r"image_\d\d?|cam(?:era)?_?\d\d?|(?:cam|camera|image|images|rgb)_(?:left|right|front|back|rear)\w*"
    r"|(?:left|right)(?:_(?:cam|camera|images?|rgb))?|rgb|color|images?|camera|thermal|infrared",
    re.IGNORECASE,
)
_CLOUD = lazy_regex(r"velodyne\w*|lidar\w*|radar\w*|points|point_?clouds?", re.IGNORECASE)
_RIG = lazy_regex(r"calib\w*|poses?|oxts|depth\w*|disp\w*", re.IGNORECASE)
"""Folders that only a rig of sensors has, so that `left` and `right` beside them are no classes."""
_MARKERS = (
    "cam*",
    "image_*",
    "images_*",
    "rgb_*",
    "left*",
    "velodyne*",
    "lidar*",
    "radar*",
    "point*",
    "thermal",
    "infrared",
)
_FRAMES_A_SHARD = 1000
_POINT_BYTES = 16
_SHARED = 0.9
_EITHER = "The folders' pictures have the same names, so they may be views of one frame, or else classes."


@frozen
class FrameColumns:
    folder: str
    columns: tuple[str, ...]
    """The folders in it."""


class Frames(Format[FrameColumns]):
    kind = "frames"
    manual = Manual(
        "Folders of two or more sensors whose files share stems, as in KITTI: `image_2`, `image_3`, `velodyne`",
        "Frames, each with a column for every folder that shares the stems",
        "The listing",
    )
    role = Role.STORE
    unit = "frame"
    other_units = ("file",)
    modality = ("image",)
    markers = _MARKERS
    schemaless = True

    def claims(self, folder: Folder) -> bool:
        sensors = list(filter(_is_sensor, folder.folders))
        has_rig = any(_CLOUD.fullmatch(name) or _RIG.fullmatch(name) for name in folder.folders)
        if len(sensors) < 2 and not (any(map(_CLOUD.fullmatch, sensors)) and "labels" in folder.folders):
            return False
        if has_rig and any(name.startswith(("velodyne", "image_")) for name in sensors):
            return True
        others = set(folder.folders) - set(sensors)
        names = [{name.rpartition(".")[0] for name in folder.files_in(each)} for each in folder.folders]
        first = max(names, key=len)
        alike = [each for each in names if len(each & first) >= _SHARED * len(first) > 1]
        return len(alike) > 1 and (has_rig or not others) and _holds_readings(folder, sensors)

    def plan(self, contents: Contents) -> Plan:
        plan = Plan(self.kind, indexed=True)
        for folder in contents.folders:
            self._add_frames(plan, contents, folder)
        return plan

    def _add_frames(self, plan: Plan, contents: Contents, folder: str) -> None:
        streams = _streams(contents.source, folder, contents.allows)
        sensors = [name for name in streams if _is_sensor(name)]
        if not sensors:
            return
        main = streams[max(sensors, key=lambda name: len(streams[name]))]
        streams = {name: files for name, files in streams.items() if not main.keys().isdisjoint(files)}
        sensors = [name for name in sensors if name in streams]
        keys = sorted({key for name in sensors for key in streams[name]}, key=natural_key)
        for name in sensors:
            plan.problems += _faults(join(folder, name), streams[name], len(keys))
        frames = [[files[key] for files in streams.values() if key in files] for key in keys]
        hints, told = FrameColumns(folder, tuple(streams)), contents.source.home.read.unit
        if told == "file":
            plan.unit = told
            groups = [[[file] for file in streams[name].values()] for name in sensors]
        else:
            groups = [frames]
            if not told and {name.lower() for name in streams} == {"left", "right"}:
                plan.doubts = [unit_doubt(_EITHER, self.unit, "file")]
        for group in groups:
            for start in range(0, len(group), _FRAMES_A_SHARD):
                own = group[start : start + _FRAMES_A_SHARD]
                files = sorted((file for frame in own for file in frame), key=lambda file: not file.size)
                shard = Shard(
                    self.kind, files[0], contents.place(folder), tuple(files[1:]), hints, known=Count(len(own))
                )
                plan.shards.append(shard)

    def rows(self, shard: Shard[FrameColumns], select: Select) -> Iterator[Batch]:
        frames: dict[str, dict[str, File]] = {}
        for file in shard.files:
            column, key = _column_and_key(file, shard.hints.folder)
            frames.setdefault(key, {})[column] = file
        keys = sorted(frames, key=natural_key)[select.start : select.stop]
        return batches(
            (_row(key, frames[key], shard.hints.columns, select) for key in keys), select, first=select.start
        )

    def load(self, plan: Plan, source: Source) -> Load | None:
        raise NeedsCatgen("Each frame is one row, with a column for each folder.")


def _is_sensor(name: str) -> bool:
    return bool(_CAMERA.fullmatch(name) or _CLOUD.fullmatch(name))


def _holds_readings(folder: Folder, sensors: Sequence[str]) -> bool:
    """Whether the cameras' folders hold pictures, and the others no tables: `points/*.csv` is no sensor's."""
    return all(
        media_of(file) == "image"
        if _CAMERA.fullmatch(name)
        else file.endswith((".bin", ".pcd", ".ply", ".npy", ".png"))
        for name in sensors
        for file in folder.files_in(name)[:1]
    )


def _column_and_key(file: File, folder: str) -> tuple[str, str]:
    """`image_02` and `0017` for `image_02/data/0017.png`."""
    column, _, rest = file.name[len(folder) + bool(folder) :].partition("/")
    return column, rest.removeprefix("data/").rpartition(".")[0]


def _streams(source: Source, folder: str, allows: Callable[[str], bool]) -> dict[str, dict[str, File]]:
    """The files of each subfolder by their frames."""
    streams: dict[str, dict[str, File]] = {}
    for file in source.under(folder):
        column, key = _column_and_key(file, folder)
        is_aside = key.startswith("timestamps") or is_side_file(file.basename) or is_junk(file.basename)
        if key and column[0] != "." and not is_aside and allows(file.name):
            streams.setdefault(column, {}).setdefault(key, file)
    return streams


def _has_points(file: File) -> bool:
    """KITTI's scans are rows of x, y, z and reflectance."""
    return file.name.endswith(".bin") and "velodyne" in file.folder


def _faults(folder: str, files: dict[str, File], frames: int) -> Iterator[Problem]:
    if len(files) < frames:
        message = f"has files for {len(files):,} of the {frames:,} frames"
        yield Problem(code="missing-shard", file=folder, message=message)
    for file in files.values():
        if not file.size or (_has_points(file) and file.size % _POINT_BYTES):
            yield cut().problem(file.name)


def _row(key: str, files: dict[str, File], columns: Sequence[str], select: Select) -> RawRow:
    wanted = filter(select.wants, columns)
    return {"frame": key} | {name: _value(files[name], select) if name in files else None for name in wanted}


def _value(file: File, select: Select) -> Any:
    if media := media_of(file.name):
        return MediaFile(media, file)
    room = largest_value(select.budget)
    if file.size > room and not select.budget:
        raise too_large("a frame with a file")
    with open_cursor(file, None) as cursor:
        value = member_value(file.basename, cursor, file.size, room)[0]
    if isinstance(value, bytes) and _has_points(file):
        if file.size % _POINT_BYTES:
            raise Damage("truncated", f"needs {file.name}, which ends inside a point; copy it again")
        return array_of(value, "<f4", (-1, 4))
    return value
