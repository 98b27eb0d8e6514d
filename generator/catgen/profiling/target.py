"""A dataset that is to be profiled: its settings, its analyses, and what the cache holds of it."""

import shutil
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from catgen.atomic import write_atomically
from catgen.catalog.descriptor import Descriptor, dotted_fields, is_live
from catgen.catalog.loaded import LoadedCatalog
from catgen.catalog.resolve import effective
from catgen.crawler.extents import KnownExtents
from catgen.crawler.root_scan import root_scans
from catgen.crawler.withholding import real_roots
from catgen.digests import short_digest
from catgen.formats.registry import all_formats
from catgen.model.bars import Screening
from catgen.model.facts import Crawled
from catgen.model.paths import on_disk
from catgen.model.people import People
from catgen.model.profile import Profile
from catgen.preview.tokens import listed_source
from catgen.profiling import dataset_pass
from catgen.profiling.analyses.benchmarks import BenchmarkItems, Benchmarks
from catgen.profiling.analyses.durations import Durations
from catgen.profiling.analyses.languages import Languages
from catgen.profiling.analyses.personal_data import PersonalData
from catgen.profiling.analyses.repeats import Repeats
from catgen.profiling.analyses.statistics import MEASURED_TYPES, Statistics
from catgen.profiling.analyses.tokens import TokenCount
from catgen.profiling.analyses.words import Words
from catgen.profiling.analysis import Analysis
from catgen.profiling.store import HashFile, PieceLog
from catgen.profiling.tasks import DatasetToRead, FileState
from catgen.reading.dataset import reader_version

HASH_FILE = "hashes"

_FIELDS_MEASURED = 100


class Remembered(BaseModel):
    """A finished pass. Its profile lacks the overlaps, which depend on other datasets."""

    listing: str
    setup: str
    profile: Profile


@dataclass
class Target:
    descriptor: Descriptor
    block: Crawled
    people: People
    """With the rules applied."""
    subject: DatasetToRead
    screening: Screening
    folder: Path
    decoder: str | None
    is_withheld: bool
    """Then its statistics are not taken, and nothing of its rows outlasts the run."""
    files: FileState = field(default_factory=FileState)

    def analyses(
        self, tokens: TokenCount | None, benchmarks: tuple[BenchmarkItems, ...], budget: int | None
    ) -> list[Analysis[Any]]:
        share = min(1, budget / self.block.size) if budget and self.block.size else 1
        # Those that visit each value come first, while a new batch is still in the processor's cache.
        chosen: list[Analysis[Any]] = [] if self.is_withheld else [self._statistics()]
        chosen += [Durations(), PersonalData(), Languages(), *filter(None, [tokens]), Words()]
        chosen.append(Repeats(round((self.block.samples or 0) * share)))
        if any(each.search.id != self.subject.id for each in benchmarks):
            chosen.append(Benchmarks(benchmarks, self.subject.id))
        return chosen

    def _statistics(self) -> Statistics:
        measured = [(path, each.type) for path, each in dotted_fields(self.block.fields) if each.type in MEASURED_TYPES]
        return Statistics(dict(measured[:_FIELDS_MEASURED]))

    @property
    def reading(self) -> object:
        """What decides its rows and their text, apart from the files."""
        subject = self.subject
        return reader_version(self.block.kind), subject.kind, subject.read, subject.text_fields, self.decoder

    def setup(self, tokens: TokenCount | None, benchmarks: str, budget: int | None) -> str:
        """A digest of all that shapes the profile, apart from the files."""
        analyses = [(each.name, each.version, each.settings) for each in self.analyses(tokens, (), budget)]
        described = dataset_pass.VERSION, analyses, Benchmarks.version, benchmarks, budget, self.reading
        return short_digest(ascii(described), 12)

    @cached_property
    def remembered(self) -> Remembered | None:
        with suppress(OSError, ValueError):
            return Remembered.model_validate_json((self.folder / "profile.json").read_bytes())
        return None

    def remember(self, result: dataset_pass.PassResult, setup: str) -> None:
        """Without a setup, the pass is done again the next time."""
        if not self.is_withheld:
            HashFile.write(self.folder / HASH_FILE, result.hashes.distinct, result.hashes.zero_bits)
        remembered = Remembered(listing=self.files.digest, setup=setup, profile=result.profile)
        write_atomically(self.folder / "profile.json", remembered.model_dump_json(exclude_defaults=True).encode())

    def hashes(self) -> HashFile | None:
        return None if self.is_withheld else HashFile.at(self.folder / HASH_FILE)

    def piece_log(self, *, refresh: bool) -> PieceLog:
        if refresh or self.is_withheld:
            shutil.rmtree(self.folder, ignore_errors=True)
        return PieceLog(None if self.is_withheld else self.folder / "pieces")


def targets_of(catalog: LoadedCatalog, ids: Container[int]) -> Iterator[Target]:
    """Those of these datasets that lie in a root, and were last found there in a format that streams."""
    project = catalog.project
    roots, sources = real_roots(project), project.tokenizer_sources()
    for scan in root_scans(catalog).values():
        extents = KnownExtents(scan)
        for path, one in scan.descriptors.items():
            block = one.outline
            format_ = all_formats().get(block.kind) if block and one.id in ids else None
            if not (block and format_ and format_.streams and is_live(one)) or one.edited:
                continue
            people, extent = effective(project.settings, one.path, one.people), extents.at(on_disk(path))
            yield Target(
                one,
                block,
                people,
                DatasetToRead(one.id, one.path, scan.view, extent, people.kind, people.read, tuple(people.text_fields)),
                Screening(catalog.withheld_files.bars_for(catalog.withheld(one.id), one.people), roots),
                project.profile_cache(one.id),
                listed_source(people.tokenizer or (block.card.tokenizer if block.card else None), sources),
                is_withheld(catalog, one),
            )


def is_withheld(catalog: LoadedCatalog, one: Descriptor) -> bool:
    return bool(one.outline and one.outline.withheld_files) or catalog.is_restricted(one)
