"""Empty lists and maps as the defaults of a model's keys."""

from functools import partial
from inspect import Signature
from typing import Any

import pydantic


def empty(kind: type[list[Any]] | type[dict[Any, Any]]) -> Any:
    """A plain `[]` would do, but pydantic deep-copies it for every record, which doubles the cost of making one."""
    factory = partial(kind)
    vars(factory)["__signature__"] = Signature()  # pydantic asks for it often, and that of a built-in is slow to find
    return pydantic.Field(default_factory=factory)
