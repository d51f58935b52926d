"""The reply to a `triggers` question."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.text import Line, bold, code, line, listing
from bot.wording import things
from bot.wording.things import sentence, short
from engine.game import Stacked
from engine.phrases import does, who, whose
from engine.play.scenario import Outcome
from engine.triggers.stack import Resolved
from engine.words import PLAYERS, Zone

MAX_ACCOUNT_LINES = 7
MAX_OUTCOMES_SHOWN = 6
MAX_SILENCES = 4
MAX_CHANGES = 8


def _owner(one: Stacked) -> str:
    return "yours" if one.origin.controller == "me" else whose(one.origin.controller).removeprefix("the ")


def what_triggers(stack: Sequence[Stacked]) -> str:
    counts = Counter(one.item for one in stack)
    if not counts:
        return "Nothing triggers"
    if len(counts) > 3:
        return f"{len(stack)} abilities trigger"
    times = {1: "", 2: " twice"}
    if len(counts) == 1:
        return f"{stack[0].item} triggers{times.get(len(stack), f' {len(stack)} times')}"
    return listing(item if n == 1 else f"{item} (×{n})" for item, n in counts.items()) + " trigger"


def changes(outcome: Outcome) -> list[str]:
    """How the end differs from the start."""
    first, view = outcome.first or outcome.view, outcome.view
    said = [f"{does(player, 'lose')} the game" for player in outcome.game.losers]
    for player in PLAYERS:
        if (life := view.board.life_of(player)) != first.board.life_of(player):
            said.append(f"{who(player)} {'are' if player == 'me' else 'is'} at {life} life")
    made: Counter[str] = Counter()
    for id, thing in view.board.objects.items():
        old = first.board.find(thing.item)
        if thing.unlisted is not None or (old is None and thing.zone is not Zone.BATTLEFIELD):
            continue
        there = thing.zone is Zone.BATTLEFIELD
        sized = there and "Creature" in view.now[id].types
        size = f" as {things.with_article(things.size(view.now[id]))}" if sized else ""
        if old is None and thing.is_token:
            made[
                f"{things.size(view.now[id]) + ' ' if sized else ''}{thing.item.partition(' #')[0]}|{view.controllers[id]}"
            ] += 1
        elif (
            old is None
            and there
            and "cast" in thing.states
            and things.size(view.now[id]) == things.size(view.printed[id])
        ):
            continue  # it entered as the question said, and nothing has happened to it
        elif old is None or old.id != id:
            said.append(
                f"{thing.item} is {'back ' if there and old and old.zone is thing.zone else ''}{things.place(thing)}{size}"
            )
        elif there and things.result(view, id) != things.result(first, id):
            said.append(f"{thing.item} is {things.result(view, id)}")
        elif there and thing.counters != old.counters:
            said.append(f"{thing.item} has {things.counters(thing) or 'no counters'}")
    for key, count in made.items():
        token, player = key.split("|")
        said.append(
            f"{who(player)} {'have' if player == 'me' else 'has'} {things.with_article(token) if count == 1 else f'{count} {token}s'}"
        )
    return said


def ending(outcome: Outcome, leave_out: Sequence[str] = ()) -> str:
    said = [one for one in changes(outcome) if one not in leave_out]
    if len(said) > MAX_CHANGES:
        said = [*said[: MAX_CHANGES - 1], f"{len(said) - MAX_CHANGES + 1} more things have changed"]
    return "; ".join(said)


def _entry(outcome: Outcome, entry: Resolved, full: bool) -> str:
    happened = [
        f"{text} ×{n}" if (n := len(list(same))) > 1 else text for text, same in groupby(entry.happened)
    ]
    if not full and len(happened) > 5:
        happened = [*happened[:4], f"and {len(happened) - 4} more"]
    told = "; ".join(happened).replace("; (", " (")
    one = entry.what
    if one is None:
        return told
    notes = [_owner(one), *([one.remark] if one.remark and (full or "603.10" not in one.remark) else [])]
    quoted = f" “{one.origin.text}”" if full else ""
    return f"{one.item} ({', '.join(notes)}):{quoted} {told or ('resolves' if one.kind != 'trigger' else f'“{short(one.origin.text, 80)}”')}"


def _is_news(outcome: Outcome, entry: Resolved) -> bool:
    """Whether there was more to an event than the question said."""
    plain = all(
        re.search(r" (blocks .*|attacks|becomes tapped|dies|enters)$", text) for text in entry.happened
    )
    several = sum(one.what is None for one in outcome.account) > 1
    return several or (not plain and (len(entry.happened) > 1 or "instead" in entry.happened[0]))


def account_lines(outcome: Outcome, full: bool = False, events: bool = True) -> Iterator[Line]:
    """What resolves, in order; then whatever was still on the stack when the account ended."""
    lines, number = [], 0
    for entry in outcome.account:
        if entry.what is not None:
            number += 1
            lines.append(line(code(str(number)), " ", _entry(outcome, entry, full)))
        elif entry.happened and (full or (events and _is_news(outcome, entry))):
            lines.append(line(sentence(_entry(outcome, entry, full))))
    for one in reversed(outcome.game.stack if outcome.loop is None else []):
        number += 1
        state = (
            "never resolves"
            if outcome.game.over
            else "needs a target"
            if one.needs_target
            else f"“{short(one.origin.text, 80)}”"
        )
        lines.append(line(code(str(number)), f" {one.item} ({_owner(one)}): {state}"))
    limit = 4 if outcome.loop is not None else max(MAX_ACCOUNT_LINES, len(outcome.stack) + 1)
    if not full and len(lines) > limit + 1:
        lines[limit:] = [line(f"… and {len(lines) - limit} more steps (all are under Why?).")]
    yield from lines


def closing_lines(outcome: Outcome) -> Iterator[Line]:
    if (loop := outcome.loop) is not None:
        how = loop.ending or (
            f"It ends when {does(outcome.game.losers[0], 'lose')} the game"
            if outcome.game.losers
            else "It runs out by itself"
        )
        yield line(f"{listing(loop.items)} {'form' if len(loop.items) > 1 else 'forms'} a loop. {how}.")
    if outcome.stop is not None and not (loop and loop.ending):
        yield line(
            sentence(f"⚠ The account stops at “{short(outcome.stop.text, 160)}”: {outcome.stop.reason}")
        )


def order_line(stack: Sequence[Stacked], settled: bool) -> Iterator[Line]:
    """603.3b"""
    players = Counter(one.origin.controller for one in stack)
    said = []
    if len(players) > 1:
        said.append("The active player's triggers go on the stack first, so they resolve last")
    kinds = Counter(player for player, _ in {(one.origin.controller, one.origin.text) for one in stack})
    if choosers := [
        player
        for player in players
        if kinds[player] > 1 or (not settled and players[player] > 1 and len(players) == 1)
    ]:
        own = (
            f"{does(choosers[0], 'pick')} the order of {'your' if choosers[0] == 'me' else 'their'} triggers"
        )
        own = own if len(choosers) == 1 else "each player picks the order of their own"
        said.append(own + (", which makes no difference here" if settled else ""))
    if said:
        yield line(sentence(f"{'; '.join(said)} (603.3b)"))


def silence_lines(outcomes: Sequence[Outcome], limit: int | None = MAX_SILENCES) -> Iterator[Line]:
    fired = {(e.what.item, e.what.origin.text) for o in outcomes for e in o.account if e.what}
    fired.update((one.item, one.origin.text) for outcome in outcomes for one in outcome.stack)
    silent = {
        (v.item, v.text): v
        for o in outcomes
        for v in reversed(o.game.silences)
        if (v.item, v.text) not in fired
    }
    verdicts = sorted(silent.values(), key=lambda verdict: verdict.rule == "603.2")
    said = list(dict.fromkeys(
        f"{v.item} does not trigger{' for that' if any(v.item == item for item, _ in fired) else ''}: {v.reason}"
        + ("." if v.reason.endswith(")") else f" ({v.rule}).")
        for v in verdicts
    ))  # fmt: skip
    yield from map(line, said[:limit])
    if limit is not None and len(said) > limit:
        yield line(f"{len(said) - limit} more do not trigger (see Why?).")


def reply(outcomes: Sequence[tuple[str | None, Outcome]]) -> list[Line]:
    first = outcomes[0][1]
    every = [outcome for _, outcome in outcomes]
    if len(outcomes) == 1:
        end = ending(first) if first.stop is None else ""
        later = (
            any(entry.what and entry.what.kind == "trigger" for entry in first.account) and not first.stack
        )
        headline = what_triggers(first.stack) + (" at first" if later else "")
        lines = [line(bold(f"{headline}." + (f" In the end {end}." if end else "")))]
        lines += [*account_lines(first), *closing_lines(first), *order_line(first.stack, first.stop is None)]
        return [*lines, *silence_lines(every)]
    same = len({tuple(sorted(one.item for one in outcome.stack)) for outcome in every}) == 1
    lead = f"{what_triggers(first.stack)}. It can end" if same and first.stack else "It can go"
    lines = [line(bold(f"{lead} in {len(outcomes)} ways."))]
    shared = [one for one in changes(first) if all(one in changes(outcome) for outcome in every)]
    for supposed, outcome in outcomes[:MAX_OUTCOMES_SHOWN]:
        result = ending(outcome, shared) or ("nothing else changes" if same else "")
        said = (
            result
            if same
            else ", and ".join(
                filter(None, (what_triggers(outcome.stack).replace("Nothing", "nothing"), result))
            )
        )
        lines.append(line(f"If {supposed}: ", bold(said + ".")))
        lines += account_lines(outcome, events=not same) if len(outcomes) == 2 else ()
        lines += closing_lines(outcome)
    if len(outcomes) > MAX_OUTCOMES_SHOWN:
        lines.append(line(f"… and {len(outcomes) - MAX_OUTCOMES_SHOWN} more ways (all are under Why?)."))
    if shared:
        lines.append(line(f"Either way, {'; '.join(shared[:MAX_CHANGES])}."))
    return [*lines, *order_line(max(every, key=lambda o: len(o.stack)).stack, False), *silence_lines(every)]
