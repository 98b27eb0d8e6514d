"""Immutable dataclasses that are quick to define and to make.

`dataclass(frozen=True)` compiles six methods for each class at every start, and triples the cost of making one. Here
only `__init__` is compiled, and it is the type checker that refuses a change. Public classes, whose users may have no
type checker, use the standard decorator.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

Instance = TypeVar("Instance")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[Instance]) -> type[Instance]:
    """Stands for `dataclass(frozen=True, slots=True)`."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or one is made from its signature, which is slow
    made: Any = dataclass(slots=True, eq=False, repr=False)(cls)
    compared = attrgetter(*[each.name for each in fields(made) if each.compare] or ["__class__"])

    def __eq__(self: object, other: object) -> bool:
        return compared(self) == compared(other) if type(other) is type(self) else NotImplemented

    def __hash__(self: object) -> int:
        return hash(compared(self))

    def __repr__(self: object) -> str:
        values = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(made) if each.repr)
        return f"{type(self).__qualname__}({', '.join(values)})"

    for method in (__eq__, __hash__, __repr__):
        if vars(made).get(method.__name__) is None:
            setattr(made, method.__name__, method)
    return made  # type: ignore[no-any-return]
