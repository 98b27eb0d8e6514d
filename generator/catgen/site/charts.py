"""Small charts, with no library and no script."""

from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

_HEIGHT = 24
_STEP = 10


def percent(part: float | None, whole: float | None) -> str:
    """A bar's length. Anything above zero stays visible."""
    if not part or not whole or part < 0 or whole < 0:
        return "0%"
    return f"{max(min(100 * (part / whole), 100), 0.6):.1f}".removesuffix(".0") + "%"


@lru_cache(maxsize=1024)
def _bar(index: int, height: int) -> str:
    return f"M{index * _STEP} {_HEIGHT}v-{max(height, 1)}h{_STEP - 1}V{_HEIGHT}z"


def histogram(bins: Sequence[int]) -> Markup:
    """One path for all bars. Assistive technology gets the range from the text beside it."""
    highest = max(bins, default=0)
    bars = "".join([_bar(index, _HEIGHT * count // highest) for index, count in enumerate(bins) if count > 0])
    box = f"0 0 {max(len(bins) * _STEP - 1, 1)} {_HEIGHT}"
    return Markup(
        f'<svg class="cg-histogram" viewBox="{box}" preserveAspectRatio="none" aria-hidden="true">'
        f'<path d="{bars}"/></svg>'
    )
