"""A picture, sound or video in a row, and what a decoder makes of it."""

import io
from dataclasses import dataclass, field
from typing import Any, BinaryIO

from catgen.formats.base import Damage
from catgen.formats.base.values import MediaType, Pixels
from catgen.frozen import frozen
from catgen.storage.files import File


@frozen
class Medium:
    type: MediaType
    content: bytes | File | Pixels

    def open(self) -> BinaryIO:
        if isinstance(self.content, File):
            return self.content.open()
        return io.BytesIO(self.content.data if isinstance(self.content, Pixels) else self.content)


@dataclass(slots=True)
class Look:
    """A medium's measures (width, seconds and so on), and its thumbnail or clip with that file's suffix."""

    measures: dict[str, Any] = field(default_factory=dict)
    asset: bytes | None = None
    suffix: str = ""
    of_asset: dict[str, Any] = field(default_factory=dict)
    """The cell's keys that say how the asset differs from the original."""
    damage: Damage | None = None
