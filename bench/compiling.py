"""Compiles every card in a data folder, and prints the count, the seconds and the peak megabytes."""

import resource
import sys
import time
from pathlib import Path

from carddb.compiler import compile_card
from carddb.library import open_library


def main() -> None:
    start = time.perf_counter()
    library = open_library(Path(sys.argv[1]))
    count = sum(1 for _ in (compile_card(card, library.subtypes) for card in library.cards()))
    print(count, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)


if __name__ == "__main__":
    main()
