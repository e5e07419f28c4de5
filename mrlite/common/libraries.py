"""Load a library that only one feature needs, so that lacking it costs only that feature."""

from importlib import import_module
from types import ModuleType

from mrlite.errors import InputError


def missing(package: str, purpose: str) -> InputError:
    advice = f"pip install {package} (in a notebook, start that line with %)"
    return InputError(f"{purpose} needs a library that is missing. Run: {advice}")


def library(module: str, purpose: str, package: str | None = None) -> ModuleType:
    """Import `module`, or say which package `purpose`, such as "Reading a PDF", needs."""
    try:
        return import_module(module)
    except ImportError as error:
        raise missing(package or module, purpose) from error
