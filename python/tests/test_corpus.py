"""The Dask job, on a real cluster of two worker processes. The command must be on the PATH."""

import gzip
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import deadline
import pytest
from distributed import Client, LocalCluster

from sudoku_dlx import corpus

COMMAND = ["check", "--format", "csv"]


@pytest.fixture(scope="module")
def client():
    settings = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(host="127.0.0.1", **settings) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture
def table(tmp_path):
    counts = (Path(__file__).parents[2] / "puzzles" / "counts.csv").read_text()
    path = tmp_path / "table.csv"
    path.write_text(counts + "12345,1\n" + counts.split("\n", 1)[1])
    return path


def single_run(table):
    command = ["sudoku-dlx", *COMMAND, table]
    return subprocess.run(command, capture_output=True, check=False, timeout=deadline.SECONDS)


def test_a_worker_is_killed_in_a_shard_and_the_bytes_are_those_of_one_run(client, table, tmp_path):
    # The first attempt at shard 5 names its worker, leaves half an output, and waits for its end.
    program, victim = tmp_path / "stalling", tmp_path / "victim"
    program.write_text(f"""#!/bin/sh
case "$*" in *"--shard 5/8"*)
  if mkdir {victim} 2>/dev/null; then
    for draft; do :; done
    echo half > "$draft"
    echo $PPID > {victim}/draft && mv {victim}/draft {victim}/pid
    while kill -0 $PPID 2>/dev/null; do sleep 0.05; done
    exit 1
  fi
esac
exec sudoku-dlx "$@"
""")
    program.chmod(0o755)
    workers = set(client.run(os.getpid).values())
    with ThreadPoolExecutor() as pool:
        job = pool.submit(
            corpus.run,
            client,
            COMMAND,
            table,
            tmp_path / "out",
            shards=8,
            program=program,
            retries=0,
        )
        deadline.wait_until("shard 5 to stall", lambda: (victim / "pid").exists() or job.done())
        assert not job.done(), job.result()
        pid = int((victim / "pid").read_text())
        assert pid in workers
        os.kill(pid, signal.SIGKILL)
        result = job.result(timeout=deadline.SECONDS)

    whole = single_run(table)
    result.join(tmp_path / "joined")
    assert (tmp_path / "joined").read_bytes() == whole.stdout
    assert b"".join(part.with_suffix(".log").read_bytes() for part in result.parts) == whole.stderr
    statuses = [row.split(",")[3] for row in whole.stdout.decode().splitlines()[1:]]
    assert result.totals == {status: statuses.count(status) for status in statuses}
    assert result.status == whole.returncode == 2


def test_a_second_run_does_only_what_is_missing(client, table, tmp_path):
    first = corpus.run(client, COMMAND, table, tmp_path / "out", shards=4)
    written = [part.stat().st_ino for part in first.parts]
    first.parts[2].unlink()
    second = corpus.run(client, COMMAND, table, tmp_path / "out", shards=4)
    assert (first.skipped, second.skipped, second.totals) == (0, 3, first.totals)
    assert [second.parts[index].stat().st_ino for index in (0, 1)] == written[:2]
    assert b"".join(part.read_bytes() for part in second.parts) == single_run(table).stdout
    with pytest.raises(ValueError, match="other command"):
        corpus.run(client, ["solve"], table, tmp_path / "out", shards=4)


def test_a_shard_that_fails_leaves_no_output(client, table, tmp_path):
    with pytest.raises(RuntimeError, match="needs the whole file"):
        corpus.run(client, ["dedupe"], table, tmp_path / "out", shards=1, retries=0)
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["job.json"]


def test_a_worker_needs_no_package(client, table, tmp_path):
    def forget():
        sys.modules.update(
            {name: None for name in [*sys.modules, "sudoku_dlx"] if name.startswith("sudoku_dlx")}
        )

    client.run(forget)
    try:
        result = corpus.run(client, COMMAND, table, tmp_path / "out", shards=2, retries=0)
    finally:
        client.restart()
    assert b"".join(part.read_bytes() for part in result.parts) == single_run(table).stdout


def test_join_writes_a_file_as_the_command_does(tmp_path):
    parts = [tmp_path / "1", tmp_path / "2"]
    for part in parts:
        part.write_text(f"{part.name}\n")
    result = corpus.Result(parts, {}, 0, 0)
    (private := tmp_path / "private").touch(0o600)
    (link := tmp_path / "link").symlink_to(private)
    result.join(link)
    assert link.is_symlink()
    assert (private.read_text(), private.stat().st_mode & 0o777) == ("1\n2\n", 0o600)
    result.join(str(tmp_path / "x.gz"))
    assert gzip.decompress((tmp_path / "x.gz").read_bytes()) == b"1\n2\n"
    with pytest.raises(ValueError, match="parquet is not written"):
        result.join(tmp_path / "x.parquet")
    parts[1].unlink()
    with pytest.raises(FileNotFoundError, match=r"/2'"):
        result.join(private)
    assert private.read_text() == "1\n2\n"
