"""A Streaming job's shuffle, without starting a program."""

import marshal
from collections import Counter
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from mrlite.hadoop import hadoop_partitioner, sorting
from mrlite.hadoop.programs import command_of
from mrlite.hadoop.sorting import Keys
from mrlite.hadoop.streaming import StreamingJob, tallies

KEYS = Keys(b"\t", [], [])
JOB = StreamingJob({}, 1, b"\t", 1, KEYS, "", {}, "")
lines = st.lists(st.sampled_from([b"a", b"B", b"\t", b"\x01", b" ", b"\xe9"]), max_size=4)


@given(
    st.lists(st.lists(lines.map(b"".join), max_size=6), max_size=6), st.sampled_from([3, 40, 999])
)
def test_lines_sort_by_the_bytes_before_the_first_tab_in_memory_or_on_disk(batches, memory):
    parts = [marshal.dumps(JOB.groups(tally)) for batch in batches for tally in tallies([batch])]
    expected = sorted(sum(batches, []), key=lambda line: (line.partition(b"\t")[0], line + b"\n"))
    with patch.object(sorting, "MOST_BYTES", memory):
        assert b"".join(KEYS.sort(parts)).splitlines() == expected


def test_a_tally_stops_before_it_holds_too_much():
    different = ([b"%d %d" % (batch, n) for n in range(80_000)] for batch in range(5))
    assert [len(tally) for tally in tallies(different)] == [320_000, 80_000]
    assert [tally[b"same"] for tally in tallies([[b"same"]] * 70)] == [32, 32, 6]


def test_a_repeated_line_takes_no_room_in_the_shuffle():
    part = marshal.dumps(JOB.groups(Counter({b"ox\t1": 1_000_000})))
    assert len(part) < 100 and b"".join(KEYS.sort([part])) == b"ox\t1\n" * 1_000_000


def test_hadoops_hash():
    assert hadoop_partitioner("a", 1000) == 31 + 97
    assert hadoop_partitioner("é", 10_000) == (31 * (31 - 61) - 87) % 2**31 % 10_000


def test_a_command_keeps_its_backslashes_and_quoted_spaces(tmp_path):
    (tmp_path / "tool").touch()
    command = command_of(r"""tool 'a b' "it's" C:\data""", str(tmp_path))
    assert command == [str(tmp_path / "tool"), "a b", "it's", r"C:\data"]
