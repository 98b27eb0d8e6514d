"""Import many modules, or load many descriptors, quickly."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_collecting() -> Iterator[None]:
    """For work that makes many objects which all last: the garbage collector is kept from going through them."""
    if not gc.isenabled() or gc.get_freeze_count():  # the caller manages it
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.unfreeze()  # they are now in the oldest generation
        gc.enable()
