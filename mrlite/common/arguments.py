"""The one check that several public functions make on their arguments."""

from mrlite.errors import InputError


def check_count(name: str, value: object) -> None:
    if value is not None and not (hasattr(value, "__index__") and value.__index__() >= 1):
        raise InputError(f"{name} must be a whole number, 1 or more, not {value!r}.")
