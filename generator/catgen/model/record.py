"""The base of all that stands in a `crawled` block, and the records that its facts and its profile share."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict

from catgen.model.defaults import empty

Basis = Literal["exact", "declared", "uncertain", "partial", "estimated", "manual"]
Drawn = Literal["first", "spread"]
Moment = Annotated[datetime, AfterValidator(lambda time: time if time.tzinfo else time.replace(tzinfo=UTC))]


class Record(BaseModel):
    """A part of the `crawled` block. Keys that a later catgen wrote are kept."""

    model_config = ConfigDict(extra="allow", frozen=True, defer_build=True)

    # A crawl copies and pickles dozens of records for each dataset. These take a third of the time of pydantic's own.
    def __copy__(self) -> Self:
        extra = self.__pydantic_extra__
        return _restored(type(self), vars(self).copy(), set(self.__pydantic_fields_set__), extra and extra.copy())

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (type(self), vars(self), self.__pydantic_fields_set__, self.__pydantic_extra__ or None)


AnyRecord = TypeVar("AnyRecord", bound=Record)
_set = object.__setattr__  # the records are frozen


def _restored(
    model: type[AnyRecord], values: dict[str, Any], given: set[str], extra: dict[str, Any] | None
) -> AnyRecord:
    record = model.__new__(model)
    _set(record, "__dict__", values)
    _set(record, "__pydantic_fields_set__", given)
    _set(record, "__pydantic_extra__", extra or {})
    _set(record, "__pydantic_private__", None)
    return record


class Problem(Record):
    """Something wrong with the data. The message never quotes the data."""

    code: str
    file: str | None = None
    """The first file concerned, relative to the dataset."""
    message: str
    """What is wrong with that file."""
    files: list[str] = empty(list)
    """The first files concerned, `file` among them."""
    more_files: int = 0
    """How many the list leaves out."""
    remedy: str | None = None


class Stats(Record):
    """One field's statistics. The range and the histogram describe `measure`."""

    sampled: int
    """How many rows were looked at."""
    drawn: Drawn | None = None
    """Where a crawl looked at only some: the `first` of each shard that it sampled, or rows `spread` over all."""
    nulls: int = 0
    """How many of those rows have no value."""
    measure: Literal["value", "length", "width", "seconds"] = "value"
    min: int | float | str | None = None
    max: int | float | str | None = None
    whole: bool = False
    """Whether `min` and `max` come from the footers of all shards and not from the sample."""
    mean: float | None = None
    histogram: list[int] = empty(list)
    """Sampled rows in equal bins that cover `span`."""
    span: list[int | float] = empty(list)
    """The lowest and the highest measure in the sample."""
    top: list[tuple[Any, int]] = empty(list)
    """The most frequent values of a category, or the most frequent image sizes, with their counts."""
    distinct: int | None = None
    distinct_estimated: bool = False
    quantiles: list[int | float] = empty(list)
    """At 5%, 25%, 50%, 75% and 95%."""
    profiled: bool = False
    """Whether these are a profile's, and so of all the rows that it read rather than the first."""
