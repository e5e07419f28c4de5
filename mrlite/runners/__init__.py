"""Run a job: in this process, on other processes, or on a cluster."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from mrlite.common.arguments import check_count
from mrlite.job import Finish, Job, Mapper, Partitioner, Record, Reducer, SortKey
from mrlite.keys import hash_partitioner
from mrlite.runners.result import Log, Result, gather
from mrlite.runners.serial import run_serially
from mrlite.runners.splits import into_splits

if TYPE_CHECKING:
    from mrlite.runners.parallel import Workers


@contextmanager
def fewer_collections() -> Iterator[None]:
    """A job makes many lists that last, and searching them for garbage again and again is slow."""
    before = gc.get_threshold()
    gc.set_threshold(200_000, 50, 100)
    try:
        yield
    finally:
        gc.set_threshold(*before)


def map_reduce(
    records: Iterable[Record],
    mapper: Mapper,
    reducer: Reducer,
    *,
    combiner: Reducer | None = None,
    partitions: int | None = None,
    partitioner: Partitioner = hash_partitioner,
    sort_key: SortKey | None = None,
    finish: Finish | None = None,
    split_size: int | None = None,
    workers: "Workers | None" = None,
) -> Result:
    """Run a job, and return a dict of each key's result, in key order.

    - `records`: any iterable, or a reader such as `read_text(...)`.
    - `mapper(record)` yields any number of `(key, value)` pairs.
    - `reducer(key, values)` returns one value, or yields any number of `(key, value)` pairs.
      The values are a list, in input order. Yielded pairs take the place of the reducer's key
      in the result, in the order in which they were yielded. No key may be yielded twice.
    - `combiner(key, values)` is like a reducer. It shrinks each split's values before the shuffle.
    - `partitions`: how many reduce tasks; 8, or 1 if there is a `finish`.
    - `partitioner(key, partitions)` returns the number of the key's partition.
    - `sort_key(key)` gives the order of the mapper's keys, as `key=` does for `sorted`.
    - `finish(pairs)` takes one partition's results, in order, and yields the pairs to keep.
      The job's result keeps the order in which they were yielded.
    - `split_size`: records for each map task. (`read_text` has its own, in bytes.)
    - `workers`: a number of processes, or a Dask client. By default the job runs right here.

    >>> result = map_reduce([1, 2, 3, 4, 5], lambda n: [(n % 2, n)], lambda key, ns: sum(ns))
    >>> result, result.counters["pairs_out"]
    ({0: 6, 1: 9}, 5)
    """
    if partitions is None:
        partitions = 1 if finish else 8
    check_count("partitions", partitions)
    check_count("split_size", split_size)
    job = Job(mapper, reducer, combiner, partitions, partitioner, sort_key, finish)
    splits, log = into_splits(records, split_size), Log()
    with fewer_collections():
        if workers is None:
            return gather(job, run_serially(job, splits, log), log)
        from mrlite.runners.parallel import run_on_workers

        return gather(job, run_on_workers(job, splits, log, workers), log)
