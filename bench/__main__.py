"""Measures each figure in docs/performance.md and prints it beside its target."""

import argparse
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from bench import data, fuzz, questions, serving
from bench.pool import add_source_option, full_pool
from carddb.library import open_library

Row = tuple[str, float, str, float | None]  # what, how much, the unit, the most that it should be


def _questions(folder: Path, _: Path | None) -> Iterator[Row]:
    library = open_library(folder)
    for command, target in (("layers", 2), ("triggers", 5), ("enters", 3)):
        yield (
            f"core {command} question",
            questions.median_ms(library, command, questions.CORE[command]),
            "ms",
            target,
        )
        yield "  with its cards not yet compiled", questions.first_time_ms(folder, command), "ms", None
    yield (
        "twelve simultaneous triggers",
        questions.median_ms(library, "triggers", [questions.TWELVE_TRIGGERS], 5),
        "ms",
        1000,
    )
    for size in (10, 100, 200):
        time = questions.median_ms(library, "layers", [questions.board(library, size)], 15)
        yield f"board of {size}", time, "ms", 50 if size == 100 else None
    yield "cold `layerbot layers`", questions.cold_start_seconds(folder), "s", 0.4


def _compiling(folder: Path, _: Path | None) -> Iterator[Row]:
    command = [sys.executable, "-m", "bench.compiling", str(folder)]
    count, seconds, megabytes = subprocess.run(
        command, check=True, capture_output=True, text=True
    ).stdout.split()
    yield f"compiling {count} cards", float(seconds), "s", 30
    yield "  peak memory", float(megabytes), "MB", 300


def _data(folder: Path, saved: Path | None) -> Iterator[Row]:
    if saved is None:
        print("Autocomplete and update are measured only with --from.")
        return
    yield "autocomplete, 99th percentile", data.autocomplete_ms(open_library(folder), saved)["p99"], "ms", 20
    yield "peak memory of an update", data.update_peak_mb(saved), "MB", 400


def _load(folder: Path, _: Path | None) -> Iterator[Row]:
    load = serving.load(folder)
    yield f"lost, of {load.asked} questions at 200 a second", load.lost, "", 0
    yield "  median", load.median_ms, "ms", None
    yield "  99th percentile", load.p99_ms, "ms", 100


def _memory(folder: Path, _: Path | None) -> Iterator[Row]:
    memory = serving.memory(folder)
    yield f"peak memory over {memory.asked} questions", memory.peak_mb, "MB", 150
    yield "  after the first tenth", memory.resident_mb[1], "MB", None
    yield "  at the end", memory.resident_mb[-1], "MB", None


def _fuzz(folder: Path, _: Path | None) -> Iterator[Row]:
    report = fuzz.run(open_library(folder), fuzz.LONG_RUN, seed=1)
    yield f"crashes in {fuzz.LONG_RUN} fuzzed questions", len(report.crashes), "", 0
    yield "  the slowest", report.slowest_seconds, "s", fuzz.HANG_SECONDS


PARTS: dict[str, Callable[[Path, Path | None], Iterator[Row]]] = {
    "questions": _questions,
    "compiling": _compiling,
    "data": _data,
    "load": _load,
    "memory": _memory,
    "fuzz": _fuzz,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS)} (default: all)")
    add_source_option(parser)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    missed = False
    with full_pool(options.saved) as folder:
        for part in options.parts or PARTS:
            for what, value, unit, target in PARTS[part](folder, options.saved):
                over = target is not None and value > target
                verdict = "" if target is None else f"{'OVER' if over else 'within'} {target} {unit}"
                print(f"{what:50} {value:9.2f} {unit:3} {verdict}".rstrip(), flush=True)
                missed |= over
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
