"""Which abilities an event triggers (603.2), and why others that might have did not."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.at_work import Working, at_work, bears, parts_of, report_unread
from engine.board import Event
from engine.game import Game, Stacked, Verdict
from engine.layers.effects import works_in
from engine.layers.explain import remover, unfit
from engine.meaning import Scope
from engine.meaning.patterns import bind, fits, looks_back, matches, subject_of
from engine.meaning.selectors import includes
from engine.phrases import whose
from engine.resolving.objects import RETURNS_AT_ONCE
from engine.state_based import final_chapter
from engine.unknowns import UnknownNumber
from engine.view import View
from engine.vocabulary.abilities import Triggered, TriggerRule
from engine.vocabulary.events import EventKind, EventPattern
from engine.vocabulary.selectors import HOST, THIS, Every
from engine.vocabulary.terms import Selector
from engine.words import EVERYWHERE, ON_BATTLEFIELD, ObjectId, Zone

_CHAPTER = EventPattern(EventKind.PUT_COUNTERS, THIS, detail="lore")
_ANY_LOOK_BACK = EventPattern(EventKind.MOVE, origin=frozenset())


def watch(game: Game, events: list[Event], before: View) -> None:
    """Adds what these simultaneous events trigger, and what the new state triggers, to `game.pending`."""
    after = game.view
    views = [(after, False)]
    if any(looks_back(_ANY_LOOK_BACK, event) for event in events):
        views.insert(0, (before, True))
    start = len(game.pending)
    for view, back in views:
        if events:
            report_unread(view, "triggers", tuple(events))
        for working in _abilities(view):
            game.choices.budget.spend(1 + len(events))
            _check(game, working, events, back)
        if events and game.explaining:
            game.silences += _lost(view, events, back)
    averted, game.averted = game.averted, []
    for event, by in averted:
        game.silences += _never_happened(before, event, by, game.pending[start:])
    _trigger_on_triggers(game, after, game.pending[start:])
    for one in [one for one in game.pending if one.origin.text == RETURNS_AT_ONCE]:
        game.pending.remove(one)
        game.follow(one.instructions, Scope.of(game.view, one.origin))


def _abilities(view: View) -> Iterator[Working[Triggered]]:
    for id, now in view.now.items():
        if now.abilities and id != view.entering:
            yield from parts_of(view, id, now.abilities, Triggered)
    for floating in view.board.floating:
        if isinstance(floating.part, Triggered):
            yield Working(floating.part, Scope.of(view, floating.origin), floating.timestamp, floating)


def _works(working: Working[Triggered], pattern: EventPattern | None = None) -> bool:
    """113.6k: an ability about its own object's move works wherever that move can be seen."""
    if working.floating is not None or works_in(working.part.zones, working.scope.thing):
        return True
    return pattern is not None and pattern.subject == THIS and pattern.kind in _OWN_MOVES


_OWN_MOVES = (EventKind.MOVE, EventKind.CAST, EventKind.DISCARD, EventKind.MILL)


def _matches(scope: Scope, pattern: EventPattern, event: Event) -> bool:
    try:
        return matches(scope, pattern, event)
    except UnknownNumber:
        labels = (f"the unlisted card is one that triggers {scope.item}", f"it does not trigger {scope.item}")
        return scope.view.choices.choose((scope.text, event.subject), labels) == 0


def _check(game: Game, working: Working[Triggered], events: list[Event], back: bool) -> None:
    part, scope = working.part, working.scope
    if part.unread is not None:
        if (
            events
            and working.floating is None
            and bears(scope.view, scope.source, part.unread, tuple(events), None)
        ):
            game.choices.unread[scope.item, part.unread.text] = None
        return
    if part.state is not None and not back and _works(working):  # 603.8
        waiting = (*game.pending, *game.stack, *([game.resolving] if game.resolving else []))
        if all((one.origin.source, one.origin.text) != (scope.source, scope.text) for one in waiting):
            if scope.met(part.state):
                _trigger(game, working, None, [], "state trigger, 603.8")
    if part.chapters and not back and _works(working):  # 714.2b
        for event in (event for event in events if matches(scope, _CHAPTER, event)):
            lore = scope.thing.count("lore")
            for chapter in part.chapters:
                if lore - event.amount < chapter <= lore:
                    _trigger(game, working, _CHAPTER, [event], f"chapter {chapter}")
    used: list[Event] = []
    for pattern in part.events:
        timely = [e for e in events if e.kind is pattern.kind and looks_back(pattern, e) == back]
        if not timely or not _works(working, pattern):
            continue
        hits = [e for e in timely if all(e is not u for u in used) and _matches(scope, pattern, e)]
        used += hits
        if not hits and game.explaining and working.floating is None:
            game.silences += _near_miss(scope, pattern, timely)
        for group in _groups(pattern, hits):
            if reason := _falls_short(working, pattern, group, timely):
                game.silences.append(Verdict(scope.item, scope.text, False, reason, "603.2"))
            else:
                _trigger(
                    game,
                    working,
                    pattern,
                    group,
                    "it looks back in time, 603.10a"
                    if back and scope.source not in game.board.objects and group[0].subject != scope.source
                    else "",
                )


def _groups(pattern: EventPattern, hits: list[Event]) -> list[list[Event]]:
    """603.2c: one trigger for each occurrence, or one for "one or more"."""
    if pattern.per is None and pattern.at_least == 1:
        return [[event] for event in hits]
    groups: dict[tuple[object, ...], list[Event]] = {}
    for event in hits:
        roles = {"subject": event.subject, "other": event.others, "player": event.player}
        groups.setdefault(tuple(roles[role] for role in pattern.per or ()), []).append(event)
    return list(groups.values())


def _falls_short(
    working: Working[Triggered], pattern: EventPattern, group: list[Event], batch: list[Event]
) -> str:
    scope = working.scope
    if len({event.subject for event in group}) < pattern.at_least > sum(event.amount for event in group):
        return f"it needs {pattern.at_least} or more at once"
    if pattern.alone and len({event.subject for event in batch}) > 1:
        return "it is not alone"
    if pattern.nth is not None and scope.given.condition is None:
        history = scope.view.board.history
        known = [e for e in history if all(e is not one for one in batch)] + batch
        earlier = known[: next(at for at, event in enumerate(known) if event is group[0])]
        same = [
            e for e in earlier if e.player == group[0].player and _matches(scope, pattern, _as_seen(scope, e))
        ]
        scope.view.choices.assume("Nothing else has happened this turn.")
        if len(same) + 1 != pattern.nth:
            return f"it waits for number {pattern.nth} this turn, and this is number {len(same) + 1}"
    elif pattern.nth is not None and not scope.given.condition:
        return "its condition is not met"
    bind(scope, pattern, [_as_seen(scope, event) for event in group])
    return "" if scope.met(pattern.condition) else "its condition is not met"


def _as_seen(scope: Scope, event: Event) -> Event:
    """A view from before an event does not know the object that the event made."""
    board = scope.view.board
    known = event.became is None or event.became in board.objects or event.became in board.departed
    return event if known else replace(event, became=None)


def _trigger(
    game: Game, working: Working[Triggered], pattern: EventPattern | None, group: list[Event], remark: str
) -> None:
    part, seen = working.part, working.scope
    floating = working.floating
    if floating is not None and all(one is not floating for one in game.board.floating):
        return
    # 603.3a: it is controlled by whoever controlled its source when it triggered.
    scope = Scope(game.view, seen.source, seen.text, seen.controller, seen.given)
    if floating is not None:
        scope.slots.update(floating.origin.slots)
        scope.amounts.update(floating.origin.amounts)
    if pattern is not None:
        kept = dict(scope.slots) if pattern.kind is EventKind.STEP else {}
        bind(scope, pattern, group)
        scope.slots.update(
            {slot: found for slot, found in kept.items() if found and not scope.slots.get(slot)}
        )
        if floating is not None and pattern.kind is EventKind.STEP:
            scope.amounts.update(floating.origin.amounts)
    if not scope.met(part.intervening):
        game.silences.append(Verdict(scope.item, scope.text, False, "its “if” is not true", "603.4"))
        return
    if part.once_each_turn and working.key in game.triggered:
        game.silences.append(
            Verdict(scope.item, scope.text, False, "it has triggered once this turn", "603.2")
        )
        return
    stoppers, doublers = _rules(seen, group, floating is None)
    if any(
        scope.name(one) == game.subject for e in group for one in (e.subject, *e.others) if one is not None
    ):
        game.touched.update((scope.item, *stoppers, *doublers))
    if stoppers:
        game.silences.append(Verdict(scope.item, scope.text, False, f"{stoppers[0]} stops it", "603.2"))
        return
    game.triggered.add(working.key)
    if floating is not None and floating.once:  # 603.7b
        game.change(floating=tuple(one for one in game.board.floating if one is not floating))
    follows = tuple(scope.follows.items())
    if pattern is not None and pattern.subject == HOST and group[0].became is not None:
        follows += ((scope.source, AURA_FOLLOWS),)
    scope.follows = {}
    cause = game.resolving
    stacked = Stacked(
        "trigger",
        scope.origin(),
        scope.item,
        part.instructions,
        follows,
        part.intervening,
        (*cause.causes, (cause.item, cause.origin.text)) if cause else (),
        "delayed, 603.7" if floating is not None else remark,
        second_pass=pattern is not None and pattern.kind is EventKind.TRIGGER,
        is_chapter=bool(part.chapters),
    )
    game.pending.append(stacked)
    if not part.once_each_turn:
        game.pending += [replace(stacked, remark=f"again for {item}, 603.2d") for item in doublers]


# In `Stacked.follows`: an Aura's ability finds the card that the Aura becomes in the graveyard (400.7f).
AURA_FOLLOWS = -1


def _rules(trigger: Scope, group: list[Event], own: bool) -> tuple[list[str], list[str]]:
    """The items that stop this ability from triggering, and those that make it trigger again (603.2d)."""
    found: dict[str, list[str]] = {"stop": [], "again": []}
    for rule, scope, _, _ in at_work(trigger.view, TriggerRule):
        events = [_as_seen(scope, event) for event in group]
        if rule.causes and not any(
            _matches(scope, cause, event) for cause in rule.causes for event in events
        ):
            continue
        if rule.sources is not None and not (own and _is_source(scope, rule.sources, trigger.source)):
            continue
        if (own or rule.effect == "stop") and scope.met(rule.condition):
            found[rule.effect].append(scope.item)
    return found["stop"], found["again"]


def _is_source(scope: Scope, sources: Selector, id: ObjectId) -> bool:
    return unfit(scope, sources, id) is None


def _trigger_on_triggers(game: Game, view: View, triggers: Sequence[Stacked]) -> None:
    """603.3b"""
    events = []
    for one in triggers:
        source = one.origin.source
        last = one.remark == f"chapter {final_chapter(view, source)}"
        events.append(
            Event(EventKind.TRIGGER, source, (), one.origin.controller, 1, "final chapter" if last else "")
        )
    for working in _abilities(view) if events else ():
        if any(pattern.kind is EventKind.TRIGGER for pattern in working.part.events):
            _check(game, working, events, back=False)


def _near_miss(scope: Scope, pattern: EventPattern, events: list[Event]) -> Iterator[Verdict]:
    """Only where the event is the sort that it waits for, or its own object's leaving by another way."""
    for event in events:
        reason = None
        subject = subject_of(pattern, event)
        if not fits(pattern, event):
            if (
                event.origin is Zone.BATTLEFIELD
                and pattern.origin == ON_BATTLEFIELD
                and _about(scope, pattern, event)
            ):
                reason = f"it goes to {event.destination}, so it does not die"
        elif pattern.player and event.player and not includes(scope, pattern.player, event.player):
            reason = (
                f"it is {whose(event.player)} turn"
                if event.kind is EventKind.STEP
                else "it watches another player"
            )
        elif (
            isinstance(pattern.subject, Every)
            and isinstance(subject, int)
            and scope.view.board.thing(subject).unlisted is None
        ):
            why = unfit(scope, replace(pattern.subject, zones=EVERYWHERE), subject)
            reason = why and why.replace("it is", f"{scope.name(subject)} is", 1)
        if reason:
            yield Verdict(scope.item, scope.text, False, reason, "603.2")
            return


def _about(scope: Scope, pattern: EventPattern, event: Event) -> bool:
    return pattern.subject is None or (
        event.subject is not None and includes(scope, pattern.subject, event.subject)
    )


def _lost(view: View, events: list[Event], back: bool) -> Iterator[Verdict]:
    """Printed abilities that would have triggered, had the layers left them."""
    for id, printed in view.printed.items():
        now = view.now[id].abilities
        if printed.abilities is now:
            continue
        gone = tuple(a for a in printed.abilities if all(a.text != kept.text for kept in now))
        for working in parts_of(view, id, gone, Triggered):
            scope = working.scope
            if any(
                looks_back(pattern, event) == back
                and _works(working, pattern)
                and _matches(scope, pattern, event)
                for pattern in working.part.events
                for event in events
            ):
                what = "does not have this ability" if now else "has no abilities"
                yield Verdict(
                    scope.item, scope.text, False, f"it {what} ({remover(view, id, scope.text)})", "613.1f"
                )


def _never_happened(view: View, event: Event, by: str, triggered: Sequence[Stacked]) -> Iterator[Verdict]:
    """603.2g"""
    if isinstance(event.subject, int) and event.subject not in view.now:
        return
    for working in _abilities(view):
        scope = working.scope
        if all((one.item, one.origin.text) != (scope.item, scope.text) for one in triggered) and any(
            _works(working, pattern) and _matches(scope, pattern, event) for pattern in working.part.events
        ):
            yield Verdict(
                scope.item, scope.text, False, f"{by} replaces the event, so it never happens", "603.2g"
            )
