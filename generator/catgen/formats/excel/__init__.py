"""Spreadsheets: Excel's and OpenDocument's. Each sheet that holds anything is a shard, whose hint is its name."""

from collections.abc import Iterator
from dataclasses import replace

from catgen.formats._shared.buckets import bucket_of
from catgen.formats._shared.inner_tables import shards_by_table
from catgen.formats._shared.magic import ZIP_MEMBER
from catgen.formats._shared.seekable import may_be_wrapped
from catgen.formats._shared.snippets import literal
from catgen.formats.base import (
    Batch,
    Contents,
    Count,
    Damage,
    Format,
    Manual,
    NeedsCatgen,
    Plan,
    Select,
    Shard,
    batches,
)
from catgen.formats.excel.workbook import OLE, Sheet, open_workbook
from catgen.formats.registry import is_usable
from catgen.model.facts import Load
from catgen.storage.files import File, Source

_FEWEST_ROWS = 30
_NOTE_BYTES = 200_000
_OTHER_ROWS = "skipped_rows"


class Excel(Format[str | None]):
    kind = "excel"
    manual = Manual(
        "A workbook named `.xlsx`, `.xlsm`, `.xls` or `.ods`",
        "Rows of each visible sheet, without titles, the header and empty rows; sheets are parts or splits",
        "A full pass",
    )
    needs = ("python_calamine",)
    suffixes = (".xlsx", ".xlsm", ".xls", ".ods")
    schemaless = True

    def recognises(self, file: File, head: bytes) -> bool:
        return head.startswith((ZIP_MEMBER, OLE)) and file.name.lower().endswith(self.suffixes)

    def holds_samples(self, file: File) -> bool:
        """A small workbook with no long table is someone's notes."""
        if file.size > _NOTE_BYTES or not is_usable(self.kind):
            return file.size > _NOTE_BYTES
        try:
            with open_workbook(file) as workbook:
                return any(len(workbook.sheet(name).body) >= _FEWEST_ROWS for name in workbook.names)
        except Damage:
            return False

    def plan(self, contents: Contents) -> Plan:
        files = super().plan(contents).shards
        return Plan(self.kind, [shard for whole in files for shard in shards_by_table(whole, _sheets_in)])

    def count(self, shard: Shard[str | None], limit: int | None) -> Count:
        return _count(_sheet_of(shard))

    def rows(self, shard: Shard[str | None], select: Select) -> Iterator[Batch]:
        return batches(_sheet_of(shard).rows(select.start), select, first=select.start)

    def load(self, plan: Plan, source: Source) -> Load | None:
        counted = [each for each in plan.shards if each.place.counted]
        if not counted or (shard := counted[0]).hints is None:
            return None
        if len(counted) > 1 or shard.place.columns or bucket_of(source) or may_be_wrapped(shard.file):
            raise NeedsCatgen("pandas reads one local sheet at a time.")
        if any(_OTHER_ROWS in count.tallies for count in plan.counts):
            raise NeedsCatgen("pandas would take titles or empty rows for data.")
        if not all(count.fields for count in plan.counts):
            raise NeedsCatgen("pandas would take the first row for a header.")
        arguments = f'{literal(shard.file.shown)}, {literal(shard.hints)}, engine="calamine", dtype=object'
        code = f'dataset = pd.read_excel({arguments}, keep_default_na=False, na_values=[""]).to_dict("records")'
        return Load(code=f"import pandas as pd\n\n{code}")


def _sheet_of(shard: Shard[str | None]) -> Sheet:
    with open_workbook(shard.file) as workbook:
        return Sheet([], None) if shard.hints is None else workbook.sheet(shard.hints)


def _count(sheet: Sheet) -> Count:
    tallies = {_OTHER_ROWS: sheet.skipped} if sheet.skipped else {}
    return Count(len(sheet.body), fields=sheet.fields if sheet.has_header else (), tallies=tallies)


def _sheets_in(whole: Shard[str | None]) -> dict[str, Shard[str | None]]:
    """Among several sheets, only reading tells which are empty, and that gives their counts too."""
    with open_workbook(whole.file) as workbook:
        if len(workbook.names) == 1:
            return {workbook.names[0]: replace(whole, hints=workbook.names[0])}
        counts = {name: _count(workbook.sheet(name)) for name in workbook.names}
    return {name: replace(whole, hints=name, known=count, cost=0) for name, count in counts.items() if count.samples}
