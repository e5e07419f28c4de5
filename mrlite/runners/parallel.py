"""Run a job on workers. The shuffle goes through files in the pool's folder, on this computer."""

import pickle
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial, reduce
from tempfile import NamedTemporaryFile
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, cast

from mrlite.engine import map_task, merge, partition, reduce_task, size_of
from mrlite.job import Job, Reduced, Split
from mrlite.runners.pool import Pool
from mrlite.runners.processes import Processes
from mrlite.runners.result import Log
from mrlite.runners.scheduler import Scheduler
from mrlite.runners.wire import pack

if TYPE_CHECKING:
    from distributed import Client

Workers: TypeAlias = "int | Client | Pool"


class Stored(NamedTuple):
    """Where one map task's part for one partition lies."""

    path: str
    start: int
    size: int


Part = bytes | Stored
Parts = Sequence[Part]


def store(parts: list[bytes], folder: str) -> list[Stored]:
    """Write parts to a new file. Each attempt has its own, so a backup spoils nothing."""
    stored = []
    with NamedTemporaryFile(dir=folder, delete=False) as file:
        for part in parts:
            stored.append(Stored(file.name, file.tell(), file.write(part)))
    return stored


def fetch(part: Part) -> bytes:
    if isinstance(part, bytes):
        return part
    with open(part.path, "rb") as file:
        file.seek(part.start)
        return file.read(part.size)


def do_map(split: Split, folder: str | None, job: Job) -> tuple[Parts, int, int, list[int]]:
    groups, records, pairs = map_task(job, split)
    parts = partition(job, groups)
    loads = [size_of(part) for part in parts]
    packed = [pack(part) for part in parts]
    return store(packed, folder) if folder else packed, records, pairs, loads


def do_reduce(inbox: Parts, job: Job) -> Reduced:
    return reduce_task(job, reduce(merge, (pickle.loads(fetch(part)) for part in inbox), {}))


def open_pool(workers: Workers) -> AbstractContextManager[Pool]:
    if isinstance(workers, Pool):
        return nullcontext(workers)
    if not isinstance(workers, int) and hasattr(workers, "scheduler_info"):
        from mrlite.runners.dask import DaskPool

        return DaskPool(workers)
    return Processes(cast(int, workers))  # It refuses anything but a whole number.


def run_on_workers(job: Job, splits: Iterable[Split], log: Log, workers: Workers) -> list[Reduced]:
    with open_pool(workers) as pool:
        local = isinstance(pool, Processes)  # Local workers read and write our files themselves.
        if local:
            splits = (split.by_name() if hasattr(split, "by_name") else split for split in splits)
        scheduler = Scheduler(pool, job, log=log)
        maps = (partial(do_map, split, pool.folder if local else None) for split in splits)
        outputs, load = {}, Counter[int]()
        for number, (parts, records, pairs, loads) in scheduler.run("map", maps):
            outputs[number] = parts if local else store(parts, pool.folder)
            load.update(dict(enumerate(loads)))
            log.count(records, pairs, max(load.values()))

        # A reduce task reads its parts in the order of the splits, not in the order they ended.
        inboxes = ([outputs[n][p] for n in sorted(outputs)] for p in range(job.partitions))
        if not local:
            inboxes = ([fetch(part) for part in inbox] for inbox in inboxes)
        reduced = dict(scheduler.run("reduce", (partial(do_reduce, inbox) for inbox in inboxes)))
    return [reduced[number] for number in range(job.partitions)]
