"""One command on a large file, spread over a Dask cluster.

The workers run `sudoku-dlx --shard`, so each needs that command, and must see the file and the
directory under the same paths.
"""

import json
import runpy
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native, _shard
from ._shard import STATUSES, drafted

if TYPE_CHECKING:
    from distributed import Client

_SHARD_BYTES = 64 << 20


@dataclass(frozen=True)
class Result:
    """A finished job."""

    parts: list[Path]
    """The output of each shard, in order. Beside each, a `.log` has its messages."""
    totals: dict[str, int]
    """The number of records with each status, such as `solved` or `invalid`."""
    status: int
    """The exit status that a single run would have had."""
    skipped: int
    """The shards that an earlier run had finished."""

    def join(self, path: str | PathLike[str]) -> None:
        """Writes the parts to one file as the command's `-o` does: it appears whole or not at all,
        keeps the mode of an older one, and is compressed if its name ends in `.gz` or `.zst`.
        """
        _native.join(self.parts, path)


def run(
    client: "Client",
    command: Sequence[str],
    path: str | PathLike[str],
    directory: str | PathLike[str],
    *,
    shards: int | None = None,
    threads: int = 1,
    retries: int = 2,
    program: str | PathLike[str] = "sudoku-dlx",
) -> Result:
    """Runs `command`, such as `["check", "--engine", "simd"]`, on the file at `path`.

    The outputs go to `directory`. Run again, the job skips the shards that are finished there, and
    raises `ValueError` if those are of another command, file or number of shards. By default a
    shard has about 64 MiB. Each runs on `threads` threads, within one of the cluster's tasks.
    """
    source, folder = Path(path).resolve(), Path(directory).resolve()
    stat = source.stat()
    total = stat.st_size // _SHARD_BYTES + 1 if shards is None else shards
    if isinstance(command, str) or not command or total < 1:
        raise ValueError("expected a command as a list of words, and at least one shard")
    _claim(
        folder,
        {
            "command": list(command),
            "file": str(source),
            "size": stat.st_size,
            "modified": stat.st_mtime_ns,
            "shards": total,
        },
    )

    parts = [folder / f"part-{number:0{len(str(total))}}.out" for number in range(1, total + 1)]
    missing = [(number, part) for number, part in enumerate(parts, 1) if not _is_finished(part)]
    words = [str(program), *command, str(source), "--threads", str(threads)]
    # A function from no importable module travels as code, so that workers need no package.
    run_shard = runpy.run_path(_shard.__file__)["run_shard"]
    futures = [
        client.submit(
            run_shard, [*words, "--shard", f"{number}/{total}"], part, pure=False, retries=retries
        )
        for number, part in missing
    ]
    client.gather(futures)

    reports = [json.loads(part.with_suffix(".json").read_text()) for part in parts]
    totals = sum((Counter(report["totals"]) for report in reports), Counter[str]())
    status = max((report["status"] for report in reports), key=STATUSES.index)
    return Result(parts, dict(totals), status, total - len(missing))


def _claim(folder: Path, job: dict[str, Any]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    manifest = folder / "job.json"
    if not manifest.exists():
        with drafted(manifest) as draft:
            draft.write_text(json.dumps(job))
    earlier = json.loads(manifest.read_text())
    if changed := [key for key in job if earlier.get(key) != job[key]]:
        raise ValueError(f"{folder} holds another job, with other {' and '.join(changed)}")


def _is_finished(part: Path) -> bool:
    return part.exists() and part.with_suffix(".json").exists()
