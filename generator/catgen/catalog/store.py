"""Read the files in `catalog/` into a `LoadedCatalog`."""

from dataclasses import replace
from pathlib import Path

from catgen.catalog.descriptor import Descriptor
from catgen.catalog.descriptor_reader import DescriptorReader
from catgen.catalog.faults import FaultLocator, block_faults, clashes, dead_references
from catgen.catalog.files import list_catalog
from catgen.catalog.index import DescriptorIndex
from catgen.catalog.loaded import LoadedCatalog
from catgen.catalog.state_files import read_state
from catgen.catalog.vetting import withholds_nothing_more
from catgen.catalog.withheld_files import read_records
from catgen.errors import DescriptorError, Fault
from catgen.imports import without_collecting
from catgen.model.root_state import RootState
from catgen.project.project import Project

__all__ = ["Descriptor", "LoadedCatalog", "load_catalog"]


def load_catalog(project: Project, *, snapshot: bool = True, update_index: bool = True) -> LoadedCatalog:
    """Raises `DescriptorError` with every fault of the descriptors that cannot be understood.

    A command that is over in a moment needs no `snapshot`: a descriptor that changes under it is then an error.
    """
    catalog, faults, _ = read_catalog(project, snapshot=snapshot, update_index=update_index)
    if faults:
        raise DescriptorError(sorted(faults))
    catalog.warnings += [*block_faults(catalog), *dead_references(catalog)]
    catalog.warnings = sorted(replace(fault, severity="warning") for fault in catalog.warnings)
    return catalog


def read_catalog(
    project: Project, *, snapshot: bool = True, update_index: bool = True
) -> tuple[LoadedCatalog, list[Fault], list[Path]]:
    """The catalog of what can be understood, the faults of the rest, and the files that have them."""
    states: dict[str, RootState] = {}
    lost_states: list[Fault] = []
    with without_collecting():
        listing, index = list_catalog(project), DescriptorIndex(project)
        reader = DescriptorReader(project, index, snapshot=snapshot)
        reader.read(listing.descriptors)
        faults = listing.faults + reader.faults
        for file in listing.states:
            try:
                states[file.parent.name] = read_state(project, file, faults)
            except DescriptorError as error:
                remedy = "restore the file from git, or delete it and the next crawl writes it anew"
                lost_states += [replace(fault, remedy=remedy) for fault in error.faults[:1]]
        catalog = LoadedCatalog(project, reader.descriptors, states, read_records(project, faults))
        privacy = catalog.privacy_stamp
        trusted = index.lines if index.was_vetted_under(privacy) else {}
        vetted = [
            one
            for one in catalog.descriptors
            if one.digest in trusted or (one.digest in reader.lines and withholds_nothing_more(catalog, one))
        ]
        catalog.vetted = {one.location for one in vetted}
        if update_index:
            index.replace({one.digest: reader.lines[one.digest] for one in vetted}, privacy)
    catalog.warnings += lost_states
    return catalog, faults + list(clashes(FaultLocator(project), catalog.descriptors)), reader.broken
