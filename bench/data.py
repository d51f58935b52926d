"""Autocomplete's speed and an update's memory."""

import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from carddb.library import Library
from carddb.sources.files import Skipped, records
from carddb.sources.translations import NameRecord, translations
from carddb.update import saved_files

# Twice, since replacing a database takes more than making the first. The peak is read from /proc, because
# getrusage would count the memory of the process that started this one.
_UPDATE = """
import asyncio, pathlib, sys
from carddb.sources.download import Services
from carddb.update import refresh
folder, site = sys.argv[1:]
services = Services(f"{site}/listing", f"{site}/names", f"{site}/page", f"{site}/rules.txt", fewest_cards=1)
for _ in range(2):
    outcomes = asyncio.run(refresh(pathlib.Path(folder), services=services))
    assert outcomes[0].state == "updated", outcomes
print(pathlib.Path("/proc/self/status").read_text())
"""


def autocomplete_ms(library: Library, saved: Path, names: int = 300) -> dict[str, float]:
    """The median, 99th percentile and worst time of a keystroke, over seeded names typed letter by letter.

    Half of the names are in the other languages of the files in `saved`, and one in three has a typo.
    """
    chance = random.Random(1)
    typed = chance.sample([card.name for card in library.cards()], names // 2)
    named = Skipped().parse(records(saved_files(saved)["names"]), NameRecord)
    typed += chance.sample([one.printed for record in named for one in translations(record)], names // 2)
    for index in range(0, len(typed), 3):
        at = chance.randrange(len(typed[index]))
        typed[index] = typed[index][:at] + "x" + typed[index][at + 1 :]
    times = []
    # No prefix comes twice, so the library's cache is of no help.
    for prefix in dict.fromkeys(name[:end].strip() for name in typed for end in range(len(name) + 1)):
        start = time.perf_counter()
        library.complete(prefix)
        times.append(1000 * (time.perf_counter() - start))
    return {
        "median": statistics.median(times),
        "p99": statistics.quantiles(times, n=100)[98],
        "max": max(times),
    }


def update_peak_mb(saved: Path) -> float:
    """The peak resident memory of a process that downloads the files in `saved` over loopback. Linux only."""
    with _site(saved) as site, tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", _UPDATE, folder, site]
        status = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """Requests are of no interest."""


@contextmanager
def _site(saved: Path) -> Iterator[str]:
    with (
        tempfile.TemporaryDirectory() as root,
        ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=root)) as server,
    ):
        site = f"http://127.0.0.1:{server.server_port}"
        for source, path in saved_files(saved).items():
            Path(root, "rules.txt" if source == "rules" else source).symlink_to(path.resolve())
        kinds = {"oracle_cards": "cards", "rulings": "rulings"}
        entries = [{"type": kind, "jsonl_download_uri": f"{site}/{name}"} for kind, name in kinds.items()]
        Path(root, "listing").write_text(json.dumps({"data": entries}))
        Path(root, "page").write_text('<a href="rules.txt">Rules</a>')
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield site
        finally:
            server.shutdown()
