"""Two Streaming jobs on madoop and on `mrlite stream`."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

INDEX = {
    "map.py": r"""#!/usr/bin/env python3
import sys
for line in sys.stdin:
    number, _, text = line.partition("\t")
    for word in set(text.lower().split()):
        print(f"{word}\t{number}")
""",
    "reduce.py": r"""#!/usr/bin/env python3
import itertools, sys
for word, lines in itertools.groupby(sys.stdin, lambda line: line.partition("\t")[0]):
    print(word, ",".join(line.partition("\t")[2].strip() for line in lines), sep="\t")
""",
}


def source(job: str, name: str) -> str:
    """The word count is madoop's own example. In the index, no two lines are equal."""
    if job == "inverted index":
        return INDEX[name]
    spec = find_spec("madoop")
    assert spec and spec.origin, "madoop is not installed"
    return (Path(spec.origin).with_name("example") / name).read_text("utf-8")


def stream(path: str, job: str, *command: str) -> TemporaryDirectory[str]:
    scratch = TemporaryDirectory()
    options = ["-input", path, "-output", "out", "-numReduceTasks", "4"]
    for flag, name in [("-mapper", "map.py"), ("-reducer", "reduce.py")]:
        program = Path(scratch.name, name)
        program.write_text(source(job, name), "utf-8")
        program.chmod(0o755)
        options += [flag, str(program)]
    python = [sys.executable, "-m"]
    subprocess.run([*python, *command, *options], cwd=scratch.name, stdout=sys.stderr, check=True)
    return scratch


def mrlite(path: str, job: str) -> TemporaryDirectory[str]:
    return stream(path, job, "mrlite", "stream")


def madoop(path: str, job: str) -> TemporaryDirectory[str]:
    return stream(path, job, "madoop")
