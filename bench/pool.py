"""The full pool for a benchmark, in a folder of its own."""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


def add_source_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--from", dest="saved", type=Path, help="card files, as for `layerbot update --from`")


@contextmanager
def full_pool(saved: Path | None) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        command = [
            str(Path(sys.executable).with_name("layerbot")),
            "update",
            *(["--from", str(saved)] if saved else []),
        ]
        subprocess.run(
            command, env={**os.environ, "LAYERBOT_DATA": folder}, check=True, stdout=subprocess.DEVNULL
        )
        yield Path(folder)
