"""The commands that change descriptors in bulk."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from catgen.cli.options import TAKES_A_QUERY, catalog_here, refuse_unknown_options
from catgen.cli.output import harmless, say
from catgen.errors import UsageError

if TYPE_CHECKING:
    from catgen.catalog.descriptor import Descriptor

_DRY_RUN = click.option("--dry-run", is_flag=True, help="Only say what would be done.")
_MOST_NAMED = 5
_AFTERWARDS = {
    ("read", "kind", "exact", "tokenizer"): "The next `catgen crawl` reads them that way.",
    ("preview", "redact", "hidden"): "Run `catgen check --fix` to strip what is withheld from catalog/.",
}


@click.command("set", context_settings=TAKES_A_QUERY)
@click.argument("query")
@click.argument("typed", nargs=-1, required=True, metavar="KEY=VALUE...")
@_DRY_RUN
def set_(query: str, typed: tuple[str, ...], dry_run: bool) -> None:
    """Write people's keys into every dataset that matches QUERY.

    \b
    QUERY is an id, a path, a whole name or a search. KEY= removes a key.
    A word that is only in a README or a file name is no match here.
      catgen set 711 license=MIT tags+=eval
      catgen set 'kind:text under:/store/reviews' read.unit=file
    """
    from catgen.catalog import editing
    from catgen.catalog.descriptor import PRIVACY_KEYS
    from catgen.catalog.store import read_catalog
    from catgen.model.units import plural

    refuse_unknown_options((query, *typed))
    assignments = list(map(editing.parse_assignment, typed))
    catalog = catalog_here()
    chosen, passed_over = editing.choose(catalog, query)
    if not chosen:
        raise UsageError(f"nothing was changed: {_only_mentioned(passed_over)}")
    for assignment in assignments:
        if unit := assignment.given(("read", "unit")):
            _require_unit(unit, chosen)
    edits = editing.plan_edits(catalog, chosen, assignments)
    for edit in edits:
        if not dry_run:
            edit.write()
        print(harmless(f"{catalog.project.relative(edit.descriptor.file)}  ({edit.descriptor.path})"))
    if edits and not dry_run and any(assignment.key[0] in PRIVACY_KEYS for assignment in assignments):
        read_catalog(catalog.project, snapshot=False)  # takes what is now withheld out of the index
    as_asked = f"; {len(chosen) - len(edits):,} had those values already" * (len(edits) < len(chosen))
    print(f"{'Would change' if dry_run else 'Changed'} {plural(len(edits), 'descriptor')}{as_asked}.")
    if passed_over:
        say(f"Left alone: {_only_mentioned(passed_over)}.")
    for keys, advice in _AFTERWARDS.items() if edits and not dry_run else ():
        if any(assignment.key[0] in keys for assignment in assignments):
            say(advice)


def _only_mentioned(passed_over: Sequence["Descriptor"]) -> str:
    from catgen.model.units import plural

    paths = ", ".join(one.path for one in passed_over[:_MOST_NAMED]) + ", …" * (len(passed_over) > _MOST_NAMED)
    return (
        f"the query matches {plural(len(passed_over), 'dataset')} only by a README, a file name or a part of an id "
        f"({paths}); if you meant that, use the query id:{','.join(str(one.id) for one in passed_over)}"
    )


def _require_unit(unit: str, chosen: Sequence["Descriptor"]) -> None:
    """A format that is not installed here may offer any unit."""
    from catgen.formats.registry import all_formats

    for one in chosen:
        if one.outline and (format_ := all_formats().get(one.outline.kind)):
            in_doubts = (choice.unit for doubt in one.outline.doubts for choice in doubt.choices)
            offered = dict.fromkeys(filter(None, (one.outline.unit, format_.unit, *format_.other_units, *in_doubts)))
            if unit not in offered:
                raise UsageError(f"{one.path}: {format_.kind} has no unit {unit!r}; choose from {', '.join(offered)}")


@click.command()
@click.option("--excluded", is_flag=True, help="Also delete those of the datasets that `exclude` covers.")
@_DRY_RUN
def prune(excluded: bool, dry_run: bool) -> None:
    """Delete the descriptors that a new boundary has replaced.

    Those that people have written in, or that anything refers to, stay.
    """
    from catgen.catalog import pruning
    from catgen.catalog.write import delete_descriptor
    from catgen.model.units import plural

    catalog = catalog_here()
    planned = pruning.plan_pruning(catalog, excluded=excluded)
    for one in planned.doomed:
        if not dry_run:
            delete_descriptor(catalog.project, one)
        print(harmless(f"{catalog.project.relative(one.file)}  ({one.path})"))
    for one, reason in planned.kept:
        say(f"{catalog.project.relative(one.file)} stays: {reason}")
    deleted = plural(len(planned.doomed), f"replaced {'or excluded ' * excluded}descriptor")
    print(f"{'Would delete' if dry_run else 'Deleted'} {deleted}.")
