"""Fuzzes whole questions, and the Oracle compiler. A finding is printed so that it can become a test."""

import argparse
import sys
import time
import traceback
from collections import Counter
from collections.abc import Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from bench.pool import add_source_option, full_pool
from bot.service import ask
from carddb.card import Card
from carddb.compiler import compile_card
from carddb.library import Library, open_library

LONG_RUN = 100_000
HANG_SECONDS = 5

_OWNERS = ("", "", "", "my ", "opp's ", "opp's ", "opp2's ", "2 ")
_NOTES = (
    "blue", "Goblin", "Island", "X=3", "X=0", "*=4", "condition met", "condition unmet", "mode 1", "mode 2",
    "kicked", "overloaded", "bestowed", "copying {}", "Island to Swamp", "tapped", "attacking", "blocking",
    "face down", "damage 2", "commander", "crewed", "animated", "in graveyard", "in hand", "in exile",
    "in library", "on stack", "subject", "idle", "entering", "targeting {}", "targeting opp",
    "sacrificing {}",
    "+1", "-2", "mutated", "transformed",
)  # fmt: skip
_ITEMS = (
    *("{}",) * 16,
    "{} on {}", "{} on {} and {}", "{} on opp", "activate {}", "opp activates {}", "trigger {}",
    "trigger {} on {}", "+1/+1 counter", "2 -1/-1 counters on {}", "flying counter", "+4/+4",
    '"Target creature loses flying until end of turn"', '"Creatures you control get +0/+2"',
    "2/2 green Bear token", "Treasure token", "token copy of {}", "{} leaves", "attach {} to {}",
    "end of turn",
    "hand=2", "opp's life=5", "graveyard=7", "turn=opp", "turn=me", "devotion blue=4", "rules=2006",
)  # fmt: skip
_EVENTS = (
    "{} dies", "{} and {} die", "{} is sacrificed", "{} is exiled", "{} is bounced", "{} enters", "{} enters",
    "I cast {}", "opp casts {} on {}", "{} resolves", "Wrath of God resolves", "I activate {}", "{} attacks",
    "{} blocks {}", "{} deals combat damage to opp", "{} deals 2 damage to {}", "{} becomes tapped", "I draw",
    "opp discards {}", "I gain 3 life", "opp loses 2 life", "upkeep", "draw step", "beginning of combat",
    "end step",
)  # fmt: skip
_NOISE = (
    "(",
    ")",
    "[[",
    "]]",
    '"',
    ",",
    "+",
    " on ",
    " when ",
    "#2",
    "=",
    "\n",
    "\u200b",
    "@everyone",
    "9" * 12,
    "\x00",
)


class Report(Struct):
    statuses: Counter[str]
    crashes: list[tuple[str, str]]
    slowest_seconds: float = 0
    slowest: str = ""


def question(chance: Random, names: Sequence[str]) -> tuple[str, str]:
    """Mostly well-formed, about a few cards that recur, and now and then garbled."""
    cast = ["Grizzly Bears", *(chance.choice(names) for _ in range(chance.randint(1, 4)))]

    def mention() -> str:
        noted = chance.random() < 0.15
        note = f" ({chance.choice(_NOTES).format(chance.choice(cast))})" if noted else ""
        return chance.choice(_OWNERS) + chance.choice(cast) + note

    def filled(template: str) -> str:
        return template.format(*(mention() for _ in range(3)))

    command = chance.choice(("layers", "triggers", "enters"))
    text = ", ".join([mention(), *(filled(chance.choice(_ITEMS)) for _ in range(chance.randint(0, 5)))])
    if command == "triggers":
        text += " when " + filled(chance.choice(_EVENTS))
        for _ in range(chance.choice((0, 0, 1, 2))):
            text += chance.choice((" and ", " then ", ", in response ")) + filled(chance.choice(_EVENTS))
    for _ in range(chance.choice((0, 0, 0, 0, 0, 0, 1, 3))):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice((*_NOISE, "", "")) + text[at + chance.randrange(3) :]
    return command, text


def garbled(chance: Random, cards: Sequence[Card]) -> Card:
    """A card with a run of another card's words spliced into its text."""
    card = chance.choice(cards)
    words, donor = (one.faces[0].text.split(" ") for one in (card, chance.choice(cards)))
    at, start = chance.randrange(len(words)), chance.randrange(len(donor))
    words[at : at + chance.randrange(4)] = donor[start : start + chance.randrange(8)]
    return replace(card, faces=(replace(card.faces[0], text=" ".join(words)), *card.faces[1:]))


def run(library: Library, count: int, seed: int) -> Report:
    """Each round asks one question, opens every view of its answer, and compiles one garbled card."""
    chance, cards = Random(seed), list(library.cards())
    names = [card.faces[0].name for card in cards]
    report = Report(Counter(), [])
    for _ in range(count):
        (command, text), card = question(chance, names), garbled(chance, cards)
        start, doing = time.perf_counter(), f"{command} {text}"
        try:
            answer = ask(library, command, text)
            for view in filter(None, (answer.json, answer.why, answer.other_order, answer.whole_board)):
                view()
            report.statuses[answer.status] += 1
            asked, doing = doing, card.faces[0].text
            compile_card(card, library.subtypes)
            doing = asked
        except Exception:
            report.crashes.append((doing, traceback.format_exc(limit=-3)))
        if (seconds := time.perf_counter() - start) > report.slowest_seconds:
            report.slowest_seconds, report.slowest = seconds, doing
    return report


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_source_option(parser)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=LONG_RUN)
    options = parser.parse_args()
    with full_pool(options.saved) as folder:
        report = run(open_library(folder), options.count, options.seed)
    for trace, text in {trace: text for text, trace in report.crashes}.items():
        print(f"{text!r}\n{trace}")
    print(f"{len(report.crashes)} crashes; {dict(report.statuses)}")
    print(f"slowest, {report.slowest_seconds:.2f} s: {report.slowest!r}")
    return int(bool(report.crashes) or report.slowest_seconds > HANG_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
