"""Run every map task, and then every reduce task, one after another in this process."""

from collections.abc import Iterable

from mrlite.engine import map_task, merge, partition, reduce_task, size_of
from mrlite.job import Attempt, Groups, Job, Reduced, Split
from mrlite.runners.result import Log


def run_serially(job: Job, splits: Iterable[Split], log: Log) -> list[Reduced]:
    groups: Groups = {}
    load = 0
    for number, split in enumerate(splits):
        start = log.now()
        mapped = map_task(job, split)
        load += size_of(mapped.groups)
        log.count(mapped.records, mapped.pairs, load)
        merge(groups, mapped.groups)
        log.tasks.append(Attempt("map", number, "main", start, log.now()))
    parts = partition(job, groups)  # Nothing has to travel, so each key is placed only once.
    groups.clear()
    reduced = []
    for number, part in enumerate(parts):
        start = log.now()
        reduced.append(reduce_task(job, part))
        log.tasks.append(Attempt("reduce", number, "main", start, log.now()))
    return reduced
