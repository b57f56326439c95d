"""The base of events and their parts. A large job has half a million, so they are pydantic dataclasses with slots."""

from dataclasses import fields
from typing import Any, ClassVar

import pydantic.dataclasses
from pydantic import ConfigDict
from typing_extensions import dataclass_transform


@dataclass_transform(kw_only_default=True, eq_default=False)
class _Dataclass(type):
    """Slots need a new class, which `dataclass` makes through this one again, and `__init_subclass__` could not."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        made: Any = super().__new__(cls, name, bases, namespace)
        if "__slots__" in namespace:
            return made
        config = ConfigDict(defer_build=True)
        return pydantic.dataclasses.dataclass(made, kw_only=True, eq=False, repr=False, slots=True, config=config)


class Value(metaclass=_Dataclass):
    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def as_dict(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.as_dict()})"
