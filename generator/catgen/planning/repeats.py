"""Whether a table's rows are among those already counted."""

from collections import Counter
from dataclasses import replace
from typing import Generic, TypeVar

from catgen.frozen import frozen
from catgen.planning.looks import RowLook

Owner = TypeVar("Owner")

FEWEST_ROWS = 10
"""Fewer equal rows may be chance."""
_ALL = 0.9
_MOST = 0.7
_SOME = 0.3
_NOTICEABLE = 0.02


@frozen
class Repeat(Generic[Owner]):
    of: Owner
    """The table that holds most of the repeated rows."""
    share: float
    """Of this table's rows that were seen."""
    likely_share: float
    """The same, allowing for how little of the other table was seen."""
    is_whole: bool
    """Whole rows recur, or all their prose does, and not only their questions or ids."""

    @property
    def is_proven(self) -> bool:
        return self.share >= _ALL

    @property
    def is_likely(self) -> bool:
        return self.likely_share >= _MOST


class SeenRows(Generic[Owner]):
    """The rows of several tables."""

    def __init__(self) -> None:
        self._owners: dict[int, Owner] = {}
        self._looks: dict[Owner, RowLook] = {}

    def add(self, owner: Owner, look: RowLook) -> None:
        self._looks[owner] = look
        for hashes in (look.rows, *look.texts, *look.ids, look.recurring):
            self._owners.update(dict.fromkeys(hashes - self._owners.keys(), owner))

    def find(self, look: RowLook) -> Repeat[Owner] | None:
        """The strongest repeat. Equal ids alone are none between like tables: each language may have a `q1`."""
        whole = self._repeat(look.rows, is_whole=True)
        if whole and whole.share < 1 and look.is_numeric and self._looks[whole.of].seen == look.seen:
            return None  # two series over the same days agree wherever both are 0
        if whole and whole.is_proven:
            return whole
        by_text = [self._repeat(values, is_whole=False) for values in look.texts]
        if by_text and by_text[0] and all(each and each.is_proven for each in by_text):
            return replace(by_text[0], is_whole=True)
        by_id = filter(None, (self._repeat(values, is_whole=False) for values in look.ids))
        unlike = [each for each in by_id if each.is_likely and not look.is_like(self._looks[each.of])]
        return max(filter(None, [whole, *by_text, *unlike]), key=lambda each: each.share, default=None)

    def _repeat(self, hashes: frozenset[int], *, is_whole: bool) -> Repeat[Owner] | None:
        shared = hashes & self._owners.keys()
        if len(shared) < FEWEST_ROWS:
            return None
        owners = Counter(map(self._owners.__getitem__, shared))
        owner = max(filter(owners.__contains__, self._looks), key=owners.__getitem__)
        share = len(shared) / len(hashes)
        repeat = Repeat(owner, share, share / self._looks[owner].share, is_whole)
        return repeat if share >= _NOTICEABLE and repeat.likely_share >= _SOME else None
