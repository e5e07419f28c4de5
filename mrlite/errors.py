"""The two errors that mrlite raises. Each message names the cause and the likely fix."""

import linecache
import site
import traceback
from os.path import dirname, join
from reprlib import Repr

LIBRARIES = (dirname(traceback.__file__), *site.getsitepackages(), "<frozen")
PACKAGE = join(dirname(__file__), "")
_short = Repr()
_short.maxstring = _short.maxother = 70
brief = _short.repr


class InputError(ValueError):
    """A file, or an argument, cannot be used as it is."""


class JobError(RuntimeError):
    """A job could not finish: one of its functions failed, or its workers kept dying."""

    def __str__(self) -> str:
        # The line is looked up only now, because a worker has no copy of the notebook's cells.
        message, *places = self.args
        for file, number, name in places:
            message += f"\n  In {name}, line {number}: {linecache.getline(file, number).strip()}"
        return str(message)


def own_line(error: BaseException) -> list[tuple[str, int | None, str]]:
    """The last place in the error's traceback that is the learner's own code, if there is one."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith((PACKAGE, *LIBRARIES))]
    return [(frame.filename, frame.lineno, frame.name) for frame in own[-1:]]
