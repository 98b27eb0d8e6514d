"""Take the traces of hidden datasets out of the records of others."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from catgen.catalog.descriptor import Descriptor
from catgen.catalog.resolve import dataset_of
from catgen.model import paths
from catgen.model.bars import Bars
from catgen.model.dataset import Dataset
from catgen.model.facts import Doubt, Event
from catgen.model.mentions import PATH_KEYS, any_of, paths_in_doubt, with_remarks, without_mentions
from catgen.model.profile import Profile
from catgen.model.root_state import RootState
from catgen.model.settings import Settings

HIDDEN = "[hidden]"


class Hidden:
    """The hidden datasets and folders of a catalog."""

    def __init__(self, settings: Settings, descriptors: Sequence[Descriptor]) -> None:
        self._rules = Bars(tuple(rule.match for rule in settings.rules if rule.hidden))
        self._by_id = {
            one.id: one.path
            for one in descriptors
            if one.people_with("hidden").hidden or (self._rules.globs and self._rules.by_rule(one.path))
        }
        self._by_id |= _pieces_of(self._by_id, descriptors)
        self._paths = set(self._by_id.values())
        self._parents = {"."} | {folder for path in self._paths for folder in paths.folders_above(path)}
        self._ids = set(map(str, self._by_id))
        self._any = bool(self._by_id or self._rules)

    def __bool__(self) -> bool:
        return self._any

    def __contains__(self, id: int) -> bool:
        return id in self._by_id

    @property
    def stamp(self) -> object:
        """All that decides what is hidden."""
        return self._rules.globs, sorted(self._by_id.items())

    def is_named_in(self, descriptor: Descriptor) -> bool:
        """Whether a block has something that `scrub` takes out, or a link or a sampled file in a hidden place."""
        if not self._any or not (block := descriptor.outline_and_load()):
            return False
        tree, readme = descriptor.tree_and_readme()
        places = [file.path for file in block.sampled_files]
        places += [*block.linked.aliases, *block.linked.part_aliases] if block.linked else []
        dataset = dataset_of(block, tree=tree, readme=readme)
        return any(map(self.covers, places)) or self.scrub(dataset) != dataset

    def may_lie_in(self, path: str) -> bool:
        """Whether a hidden dataset lies inside this folder."""
        return self._any and path in self._parents

    def covers(self, path: str) -> bool:
        return not self._paths.isdisjoint([path, *paths.folders_above(path)]) or self._rules.by_rule(path)

    def will_hide(self, path: str, old: Descriptor | None) -> bool:
        """Whether a dataset that a crawl finds here is hidden. `old` is its descriptor, perhaps from another path."""
        if not self._any:
            return False
        if old and old.path == path:
            return old.id in self
        own = old.people_with("hidden").hidden if old else None
        return self._rules.by_rule(path) or (self.covers(path) if own is None else own)

    def _named_in(self, note: str) -> bool:
        if not self._ids.isdisjoint(re.findall(r"\d+", note)):
            return True
        starts = [0, *(found.end() for found in re.finditer(r"[\s(`]", note))]
        ends = [*(found.start() for found in re.finditer(r"[\s,;)`]", note)), len(note)]
        return any(self.covers(note[start:end]) for start in starts[:20] for end in ends[-20:] if start < end)

    def scrub(self, dataset: Dataset) -> Dataset:
        if not self._any:
            return dataset
        update: dict[str, Any] = {"history": list(map(self._scrub_event, dataset.history))}
        update["doubts"] = [self._without_hidden_boundaries(doubt, dataset.path) for doubt in dataset.doubts]
        dataset = dataset.model_copy(update=update)
        streams = [stream.path for stream in dataset.load.streams] if dataset.load else []
        named = (paths.join(dataset.path, name) for name in (*dataset.tree, *streams, *_named_by_counting(dataset)))
        by_rule = self._rules and (dataset.withheld_files or any(map(self._rules.by_rule, named)))
        if by_rule or self.may_lie_in(dataset.path):
            return self._without_hidden_folders(dataset)
        return dataset

    def _scrub_event(self, event: Event) -> Event:
        if event.note and self._named_in(event.note):
            event = event.model_copy(update={"note": None})
        return event.model_copy(update={"path": None}) if event.path and self.covers(event.path) else event

    def _without_hidden_boundaries(self, doubt: Doubt, path: str) -> Doubt:
        """A doubt that would draw a boundary around something hidden is told only to those who read the descriptor."""
        offered = (other for choice in doubt.choices for other in choice.paths)
        if self.covers(path) or not any(map(self.covers, offered)):
            return doubt
        return Doubt(message="Its boundary is in doubt; the choices are in its descriptor.", choices=[])

    def _without_hidden_folders(self, dataset: Dataset) -> Dataset:
        """A dataset's record, less the names of the hidden folders and files inside it."""

        def is_hidden(name: str) -> bool:
            return self.covers(paths.join(dataset.path, name))

        if is_hidden(""):
            return dataset  # a person has shown it, though it lies in a hidden dataset
        known = [*dataset.tree, *(problem.file or "" for problem in dataset.problems)]
        known += [*dataset.splits, *(part.name for part in dataset.parts), *_named_by_counting(dataset)]
        known += [stream.path for stream in dataset.load.streams] if dataset.load else []
        known += [paths.below(dataset.path, path) or "" for path in self._paths if path.startswith(dataset.path)]
        topmost = (next(filter(is_hidden, [*paths.folders_above(name), name]), "") for name in known)
        names = {name.rpartition("/")[2] for name in topmost}
        if dataset.withheld_files:  # their folders may lie beyond the tree
            names.update(map(_last_name, self._rules.globs))
        names = {name for name in names if name and name not in dataset.path.split("/")}
        names |= {stem for name in names if (stem := name.partition(".")[0])}
        mentioned = any_of(names).search
        update = {
            "tree": [name for name in dataset.tree if not is_hidden(name)],
            "parts": [part for part in dataset.parts if not mentioned(part.name)],
            "splits": {name: count for name, count in dataset.splits.items() if not mentioned(name)},
            "profile": dataset.profile and _without_named(dataset.profile, mentioned),
        }
        if load := dataset.load:
            update["load"] = load.model_copy(update={"streams": [s for s in load.streams if not is_hidden(s.path)]})
        dataset = with_remarks(
            dataset.model_copy(update=update),
            lambda text, key: HIDDEN if key in PATH_KEYS and is_hidden(text) else text,
        )
        return without_mentions(dataset, names, HIDDEN)

    def scrub_state(self, state: RootState) -> RootState:
        shown = [
            folder
            for folder in state.unclaimed
            if not (self.covers(folder.path) or self.covers(paths.join(state.path, folder.path)))
        ]
        unlisted = {folder: cause for folder, cause in state.unlisted.items() if not self.covers(folder)}
        return state.model_copy(update={"unclaimed": shown, "unlisted": unlisted})


def _without_named(profile: Profile, mentioned: Callable[[str], object]) -> Profile:
    """Less the splits, parts, leaks and problems that mention a hidden folder."""
    update = {
        "splits": {name: amounts for name, amounts in profile.splits.items() if not mentioned(name)},
        "parts": {name: amounts for name, amounts in profile.parts.items() if not mentioned(name)},
        "split_leaks": [leak for leak in profile.split_leaks if not mentioned(f"{leak.split} {leak.found_in}")],
        "problems": [
            each for each in profile.problems if not mentioned(" ".join([each.message, each.file or "", *each.files]))
        ],
        "benchmarks": [
            each.model_copy(update={"splits": {name: n for name, n in each.splits.items() if not mentioned(name)}})
            for each in profile.benchmarks
        ],
    }
    return profile.model_copy(update=update)


def _named_by_counting(dataset: Dataset) -> list[str]:
    """The paths in its doubts and uncounted files, and each word there that may be one."""
    texts = [group.reason for group in dataset.uncounted] + [doubt.message for doubt in dataset.doubts]
    texts += [choice.reading for doubt in dataset.doubts for choice in doubt.choices]
    words = (word.rstrip(".") for text in texts for word in re.findall(r"[^\s\"'`(),;:]+", text))
    return [*paths_in_doubt(dataset), *(word for word in words if "/" in word or "." in word)]


def _last_name(glob: str) -> str:
    """`unreleased` for `**/unreleased/**`; empty if the last name has a wildcard."""
    name = glob.rstrip("/").removesuffix("/**").rpartition("/")[2]
    return "" if re.search(r"[*?\[]", name) else name


def _own_folders(descriptor: Descriptor) -> list[str]:
    """A dataset's path, and any earlier one that it moved down from, as from `x` to `x/v1` once `x/v2` came."""
    notes = {event.note for event in descriptor.outline.history if event.event == "moved"} if descriptor.outline else ()
    return [descriptor.path, *(above for above in paths.folders_above(descriptor.path) if f"from {above}" in notes)]


def _pieces_of(hidden: dict[int, str], descriptors: Sequence[Descriptor]) -> dict[int, str]:
    """The datasets that hidden ones were split into, or that lie inside one. Their own `hidden: false` shows them.

    A dataset that a hidden one was merged into stays in view, without rows.
    """
    if not hidden:
        return {}
    by_id = {one.id: one for one in descriptors}
    folders = {folder for id in hidden for folder in _own_folders(by_id[id])}
    pieces = [one for one in descriptors if "." in folders or not folders.isdisjoint(paths.folders_above(one.path))]
    pending, seen = [by_id[id] for id in hidden] + pieces, set(hidden)
    for one in pending:
        for id in one.outline.replaced_by if one.outline else ():
            if id not in seen and (heir := by_id.get(id)) and paths.below(heir.path, one.path) is None:
                seen.add(id)
                pieces.append(heir)
                pending.append(heir)
    return {one.id: one.path for one in pieces if one.people.hidden is not False}
