"""Tables among code whose columns show that experiments wrote them: `model,seed,accuracy`."""

from catgen.conventions.folder_roles import FolderRole
from catgen.conventions.rules.files import RUN_COLUMN
from catgen.discovery.content import Schema, schema_of
from catgen.discovery.node import FolderNode, Verdict
from catgen.discovery.repositories import is_in_data_folder
from catgen.planning import file_flags as flags

_MOST_BYTES = 5_000_000


def may_hold_scores(node: FolderNode) -> bool:
    """Whether a folder of a code repository has only small tables, and nothing but them to show that it is data."""
    return (
        node.among_code
        and node.verdict is Verdict.DATASET
        and node.role is FolderRole.FREE
        and node.summary.whole
        and node.tally.size < _MOST_BYTES
        and bool(node.content & (flags.TEXT_TABLE | flags.DOCUMENT))
        and not node.content & (flags.SPLIT | flags.BINARY | flags.README)
        and all(child.verdict is Verdict.NOTHING for child in node.children)
        and not is_in_data_folder(f"{node.path}/")
    )


def holds_scores(head: bytes) -> bool:
    """Whether a file starts as a table of runs does."""
    return (schema := schema_of(head)) is not None and _describes_runs(schema)


def _describes_runs(schema: Schema) -> bool:
    """Two in three columns must be a run's. One alone says little: cars have a `model`, and insurers a `loss`."""
    roles = [role for name in schema.names if (role := RUN_COLUMN.role_of(name))]
    metrics, settings = roles.count("metric"), roles.count("setting")
    is_telling = metrics + settings > 1 or (metrics > 0 and "run" in roles)
    return is_telling and 3 * len(roles) >= 2 * len(schema.names)
