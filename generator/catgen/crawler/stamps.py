"""Stamps: the record of what was read with what settings, by which an unchanged dataset is passed over."""

import json
from contextlib import suppress
from pathlib import Path

from catgen.catalog.checksum import of_facts
from catgen.catalog.descriptor import Descriptor
from catgen.catalog.store import LoadedCatalog
from catgen.conventions.own import conventions_stamp
from catgen.crawler.blocks import is_budgeted
from catgen.digests import short_digest
from catgen.discovery.boundary import Boundary
from catgen.formats.registry import all_formats, is_usable
from catgen.model.facts import Crawled, Withheld
from catgen.model.paths import below, printable
from catgen.model.root_state import Stamp
from catgen.planning.traits import traits
from catgen.preview.media import has_decoder
from catgen.reading.dataset import listed_tokenizer, reader_version
from catgen.reading.planned import Options


def stamp_of(boundary: Boundary, descriptor: Descriptor, options: Options, withheld: Withheld) -> Stamp | None:
    """Only settings that bear on this dataset go in, so a change of them refreshes no more than it affects.

    The block's checksum goes in too: a stamp then never vouches for a descriptor that git has put back.
    """
    block, people = descriptor.outline, descriptor.curated
    if block is None:
        return None
    has_recordings = any(field.type in ("audio", "video") for field in block.fields)
    setup = (
        of_facts(descriptor.checksum or ""),
        options.path,
        options.kind,
        options.repository,
        options.read.model_dump(exclude_unset=True),
        options.budget if is_budgeted(block) or block.samples_basis == "declared" else None,
        listed_tokenizer(options, block.card),
        block.kind in all_formats() and is_usable(block.kind),
        has_recordings and has_decoder(),
        (withheld.rows, withheld.fields),
        (
            bool(people.path),
            people.samples,
            people.tokens,
            people.status not in ("deprecated", "archived") and people.status,
        ),
    )
    doubt = (boundary.doubt.message,) if boundary.doubt else ()
    digest = short_digest(ascii(setup + _privacy_setup(block, options) + doubt), 6)
    return Stamp(
        listing=boundary.listing,
        reader=reader_version(block.kind),
        setup=digest,
        formats=_added_formats(),
        conventions=conventions_stamp(),
        without=_left_out(boundary) if boundary.without and boundary.is_folder else None,
    )


def _left_out(boundary: Boundary) -> list[str]:
    return [printable(inner) for path in boundary.without if (inner := below(boundary.path, path))]


def _privacy_setup(block: Crawled, options: Options) -> tuple[str, ...]:
    """What is withheld elsewhere goes in only where `sampled_files` cannot tell whether it bears on this dataset."""
    screening = options.screening
    is_unsure = block.withheld_files or screening.holds_a_match or any(file.is_archive for file in block.sampled_files)
    bars = (screening.bars.stamp,) if screening.bars and is_unsure else ()
    return bars if options.mask_personal_data else (*bars, "unmasked")


def is_by_current_reader(stamp: Stamp, kind: str) -> bool:
    """Whether the stamped crawl had this version of the reader or a later one, and the same formats and conventions.

    An added format is asked before the built-in ones and may go by content, so it could change any dataset.
    """
    has_all = all(stamp.formats.get(added, -1) >= version for added, version in _added_formats().items())
    return has_all and stamp.conventions == conventions_stamp() and stamp.reader >= reader_version(kind)


def _added_formats() -> dict[str, int]:
    return {kind: all_formats()[kind].version for kind in sorted(traits().added)}


class Stamps:
    """The last crawl's stamps, and a journal of this one's, from which a killed crawl goes on."""

    def __init__(self, catalog: LoadedCatalog) -> None:
        self._journal: Path = catalog.project.cache_dir / "journal.jsonl"
        self.by_id = {id: stamp for state in catalog.states.values() for id, stamp in state.stamps.items()}
        with suppress(OSError):
            for line in self._journal.read_bytes().splitlines():
                with suppress(ValueError, TypeError):
                    id, stamp = json.loads(line)
                    self.by_id[id] = Stamp.model_validate(stamp)

    def put(self, id: int, stamp: Stamp | None) -> None:
        if stamp is None:
            self.by_id.pop(id, None)
            return
        self.by_id[id] = stamp
        with suppress(OSError), self._journal.open("ab", buffering=0) as journal:
            journal.write(f"\n[{id},{stamp.model_dump_json()}]".encode())

    def void(self, id: int) -> None:
        """Have the dataset read again, but keep what else is known of its last reading."""
        if id in self.by_id:
            self.put(id, self.by_id[id].model_copy(update={"setup": ""}))

    def close_journal(self) -> None:
        self._journal.unlink(missing_ok=True)
