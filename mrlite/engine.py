"""MapReduce itself. Each way of running a job, in runners/, calls these functions.

records -> splits -> map -> combine -> partition -> shuffle -> sort -> reduce -> finish
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from mrlite import mistakes
from mrlite.job import Groups, Job, Key, Mapped, Pair, Reduced, Reducer, Split, Value
from mrlite.keys import in_order
from mrlite.values import UNCHANGING, snapshot


def shuffle(pairs: Iterable[Pair]) -> Groups:
    """Group values by key, keeping the order in which they came.

    >>> shuffle([("to", 1), ("be", 1), ("to", 1)])
    {'to': [1, 1], 'be': [1]}
    """
    groups = defaultdict(list)
    for key, value in map(mistakes.check_pair, pairs):
        groups[key].append(value)
    return dict(groups)


def size_of(groups: Groups) -> int:
    return sum(map(len, groups.values()))


def map_task(job: Job, split: Split) -> Mapped:
    """Map each record of one split, group the pairs by key, and combine each group."""
    groups: Groups = defaultdict(list)
    records = 0
    for record in split:
        records += 1
        try:
            pairs = job.mapper(record)
            # This runs for every pair, so the usual case must call no function of ours.
            for pair in pairs if type(pairs) in mistakes.USUAL else mistakes.check_pairs(pairs):
                key, value = pair if type(pair) is tuple else mistakes.check_pair(pair)
                if type(value) is not int and type(value) not in UNCHANGING:
                    value = snapshot(value)
                groups[key].append(value)
        except mistakes.FAILURES as error:
            raise mistakes.explain(error, "mapper", "record", record) from error
    made = size_of(groups)
    if job.combiner:
        uncombined, groups = groups, {}
        for _, key, value in reduce_groups(job.combiner, uncombined.items(), "combiner"):
            groups.setdefault(key, []).append(value)
    return Mapped(groups, records, made)


def partition(job: Job, groups: Groups) -> list[Groups]:
    """Share the keys out among the partitions, as the job's partitioner says."""
    mistakes.check_keys(groups)
    parts: dict[int, Groups] = {number: {} for number in range(job.partitions)}
    for key, values in groups.items():
        try:
            number = job.partitioner(key, job.partitions)
            if number not in parts:
                raise mistakes.no_such_partition(number, job.partitions)
        except mistakes.FAILURES as error:
            raise mistakes.explain(error, "partitioner", "key", key) from error
        parts[number][key] = values
    return list(parts.values())


def merge(groups: Groups, more: Groups) -> Groups:
    """Add one map task's groups to the others. This is the receiving end of the shuffle.

    >>> merge({"to": [1]}, {"be": [1], "to": [2]})
    {'to': [1, 2], 'be': [1]}
    """
    for key, values in more.items():
        if key in groups:
            groups[key].extend(values)
        else:
            groups[key] = values
    return groups


def reduce_groups(
    reducer: Reducer, groups: Iterable[Pair], stage: str
) -> Iterator[tuple[Key, Key, Value]]:
    """Call a reducer or a combiner on each group. Yield the group's key with each pair it gives.

    >>> list(reduce_groups(lambda word, counts: sum(counts), [("to", [1, 1])], "reducer"))
    [('to', 'to', 2)]
    """
    for key, values in groups:
        try:
            result = reducer(key, values)
            yielded = mistakes.yielded_pairs(result) if hasattr(result, "__next__") else None
        except mistakes.FAILURES as error:
            raise mistakes.explain(error, stage, "key", key) from error
        if yielded is None:
            yield key, key, result
        else:
            for new_key, value in yielded:
                yield key, new_key, value


def reduce_task(job: Job, groups: Groups) -> Reduced:
    """Sort one partition's keys, reduce each one, and let the job finish the output."""
    keys, load = in_order(groups, job.sort_key), size_of(groups)
    sorted_groups = zip(keys, map(groups.pop, keys))  # `pop` frees memory as we go.
    output, sources = {}, {}
    for source, key, value in reduce_groups(job.reducer, sorted_groups, "reducer"):
        if key in output:
            raise mistakes.given_twice(key, "reducer")
        output[key] = value
        if key is not source:
            sources[key] = source
    if job.finish:
        reduced, output = list(output.items()), {}
        try:
            kept = mistakes.copied_pairs(mistakes.check_pairs(job.finish(reduced)))
        except mistakes.FAILURES as error:
            raise mistakes.explain(error, "finish function", "pairs", reduced) from error
        for key, value in kept:
            if key in output:
                raise mistakes.given_twice(key, "finish function")
            output[key] = value
    return Reduced(output, len(keys), load, sources)
