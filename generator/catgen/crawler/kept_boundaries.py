"""New rules never drop a dataset, nor move the boundary of one that people have written about. They raise a doubt."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

from catgen.catalog.descriptor import NO_KEYS, Descriptor
from catgen.crawler.seen_links import Discovered
from catgen.discovery.boundary import Boundary, Known
from catgen.discovery.doubts import doubt_about_new_rules, is_about_boundary, is_about_new_rules
from catgen.discovery.registered import ancestors_of
from catgen.model.facts import Doubt
from catgen.model.paths import holds, meet, upwards

_REASON = "kept as an earlier crawl found it"


def referred_to(descriptors: Iterable[Descriptor]) -> set[int]:
    return {id for each in descriptors for id in (*each.curated.derived_from, *each.curated.superseded_by)}


def is_written_about(descriptor: Descriptor, referred: Collection[int]) -> bool:
    return descriptor.curated is not NO_KEYS or descriptor.id in referred


def boundary_doubt(descriptor: Descriptor) -> Doubt | None:
    return next(filter(is_about_boundary, descriptor.outline.doubts if descriptor.outline else ()), None)


def with_last_doubt(boundary: Boundary, old: Descriptor | None, known: Mapping[str, Known]) -> Boundary:
    """An unchanged dataset is not opened, so a doubt that its content left open is taken from its descriptor."""
    doubt = boundary_doubt(old) if old and not old.curated.path and not boundary.doubt else None
    if doubt is None or is_about_new_rules(doubt) or boundary.path not in known:
        return boundary
    return replace(boundary, doubt=doubt) if known[boundary.path].listing == boundary.listing else boundary


@dataclass(slots=True)
class KeptBoundaries:
    """Those of one root. Paths are below it, and spelled as on disk."""

    root: str
    live: Collection[str]
    """The paths of all datasets that the last crawl found."""
    registered: frozenset[str]
    at_risk: set[str] = field(default_factory=set)
    """Datasets that people have written about, and that other rules than today's drew."""
    replaceable: set[str] = field(default_factory=set)
    """The other datasets that those rules drew. They are kept only if no dataset takes their files."""
    doubts: dict[str, Doubt] = field(default_factory=dict)
    """The datasets that are kept, each with the offer of its new boundary."""

    def protect(self, path: str, descriptor: Descriptor, *, by_other_rules: bool, is_written_about: bool) -> None:
        """Take in a dataset. Registering a path in or around it lets it go."""
        doubt = boundary_doubt(descriptor)
        is_kept = doubt is not None and is_about_new_rules(doubt)
        if not (by_other_rules or is_kept) or any(meet(path, each) for each in self.registered):
            return
        if by_other_rules:
            (self.at_risk if is_written_about else self.replaceable).add(path)
        elif doubt:
            self.doubts[path] = doubt

    @property
    def fixed(self) -> frozenset[str]:
        """What discovery must take as given: registered paths, kept ones, and the datasets inside those."""
        return self.registered.union(path for kept in self.doubts for path in self.live if holds(kept, path))

    def keep_moved(self, found: Iterable[Discovered], top: str, is_there: Callable[[str], bool]) -> bool:
        """Keep those at risk beneath `top` that were not found as they were. If any are, discovery must run again."""
        boundaries = {each.path: each for each in found if isinstance(each, Boundary)}
        moved = [
            path for path in self.at_risk if holds(top, path) and self._has_moved(path, boundaries) and is_there(path)
        ]
        for path in moved:
            new_paths = sorted(each for each in boundaries if meet(path, each))
            self.doubts[path] = doubt_about_new_rules(self.root, path, new_paths)
        unmet = _meeting_none((path for path in self.replaceable if holds(top, path)), boundaries)
        dropped = list(filter(is_there, unmet))
        self.doubts |= {path: doubt_about_new_rules(self.root, path, []) for path in dropped}
        self.at_risk.difference_update(moved)
        self.replaceable.difference_update(dropped)
        return bool(moved or dropped)

    def marked(self, boundary: Boundary) -> Boundary:
        doubt = self.doubts.get(boundary.path)
        return replace(boundary, reason=_REASON, doubt=doubt) if doubt else boundary

    def _has_moved(self, path: str, boundaries: Mapping[str, Boundary]) -> bool:
        same = boundaries.get(path)
        if same is None:
            return True
        return same.is_folder and any(each in boundaries and each not in self.live for each in same.without)


def _meeting_none(paths: Iterable[str], others: Collection[str]) -> list[str]:
    """Those that share no file with any of the others, without comparing every pair."""
    if not (apart := [path for path in paths if not any(way in others for way in upwards(path))]):
        return []
    above, patterns = ancestors_of(others), [each for each in others if "*" in each]
    return [
        path
        for path in apart
        if path not in above and not any(meet(path, each) for each in (others if "*" in path else patterns))
    ]
