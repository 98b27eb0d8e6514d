"""Cells of sample rows: JSON values, with tagged maps for what JSON cannot hold.

| `$type`    | Other keys                                                                   |
|------------|------------------------------------------------------------------------------|
| `image`    | `format`, `width`, `height`, `size`, `file`, `asset` (a thumbnail)           |
| `audio`    | `format`, `seconds`, `rate`, `channels`, `size`, `file`, `asset` (a clip)    |
| `video`    | `format`, `seconds`, `width`, `height`, `size`, `file`, `asset` (a poster)   |
| `bytes`    | `size`, `hex` (the first bytes)                                              |
| `float`    | `value`: "NaN", "Infinity" or "-Infinity"                                    |
| `list`     | a cut list: `length`, `items` (the first cells)                              |
| `array`    | `dtype`, `shape`, `items` (the first values, flattened)                      |
| `map`      | a map that is cut, or has odd keys: `length`, `entries` ([key, cell] pairs)  |
| `redacted` | none                                                                         |
| `omitted`  | `reason`: why the value is not shown                                         |

A picture that was recoloured to be seen has `recoloured`, and a clip that is cut has its own length in `clip_seconds`.
Any key of a medium may be absent. `asset` is a file name under `catalog/_assets/<id>/`.
A stored map that itself has a `$type` key is written as a `map`, so data never poses as a tag.
"""

import math
from collections.abc import Iterator
from typing import Any

Cell = Any
Row = dict[str, Cell]

TAG = "$type"
CUT = "…"
MEDIA_TAGS = ("image", "audio", "video")


def tag_of(cell: Cell) -> str | None:
    """The `$type` of a tagged map, or None for a plain value."""
    tag = cell.get(TAG) if isinstance(cell, dict) else None
    return tag if isinstance(tag, str) else None


def float_cell(number: float) -> Cell:
    """The number itself, or the tagged form of NaN or an infinity, which JSON cannot hold."""
    if math.isfinite(number):
        return number
    return {TAG: "float", "value": "NaN" if math.isnan(number) else "Infinity" if number > 0 else "-Infinity"}


def assets_in(cell: Cell) -> Iterator[str]:
    """The names of the thumbnails and clips that a cell, a row or a list of rows refers to."""
    return (medium["asset"] for medium in media_in(cell) if isinstance(medium.get("asset"), str))


def media_in(cell: Cell) -> Iterator[Row]:
    """The pictures, sounds and videos in a cell, a row or a list of rows."""
    if tag_of(cell) in MEDIA_TAGS:
        yield cell
    elif isinstance(cell, (dict, list)):
        for child in cell.values() if isinstance(cell, dict) else cell:
            if isinstance(child, (dict, list)):
                yield from media_in(child)


def without_assets(cell: Cell) -> Cell:
    """The same, referring to no thumbnail or clip."""
    if isinstance(cell, list):
        return [without_assets(child) for child in cell]
    if not isinstance(cell, dict):
        return cell
    is_medium = tag_of(cell) in MEDIA_TAGS
    return {key: without_assets(child) for key, child in cell.items() if not (is_medium and key == "asset")}
