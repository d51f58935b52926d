"""Clauses of a resolving spell or ability: a subject, its predicates, and what qualifies them."""

from engine.vocabulary.filters import ControlledBy, Unseen
from msgspec.structs import replace

from carddb.compiler import references as refer
from carddb.compiler.amounts import Measure
from carddb.compiler.build import all_of, flat, nodes, substitute, times, unless
from carddb.compiler.changes import Changes, copy_of, settled
from carddb.compiler.entering import CAST_THIS_WAY, Entering, Entries, cast_this_way
from carddb.compiler.events import Patterns
from carddb.compiler.nouns import Noun, chosen_from
from carddb.compiler.parser import NoMatch, Parser, check, need, rule
from carddb.compiler.phrases import Phrases
from carddb.compiler.references import PLAYER
from carddb.compiler.scope import Referent, Scope
from carddb.compiler.statics import as_rule, lure, split_players, take_subject
from engine.vocabulary.abilities import Static, Triggered
from engine.vocabulary.changes import Continuous, CopyOf, ModifySize, Restriction, SetController
from engine.vocabulary.conditions import Did, Is, Unless
from engine.vocabulary.events import EventKind
from engine.vocabulary.instructions import (
    FOREVER,
    UNTIL_END_OF_TURN,
    Apply,
    ChangeLife,
    Damage,
    Draw,
    Duration,
    Establish,
    Exchange,
    ForEach,
    If,
    Later,
    May,
    Modal,
    Mode,
    Offboard,
    PutCounters,
    Repeat,
    Select,
    Unplayable,
)
from engine.vocabulary.replacements import Becoming, CantEnter, Enters, Provided, Replace
from engine.vocabulary.selectors import (
    AFFECTED,
    CANDIDATE,
    EVENT_OTHER,
    EVENT_PLAYER,
    EVENT_SUBJECT,
    YOU,
    Every,
    Pick,
    Target,
    That,
)
from engine.vocabulary.terms import Instruction, Part, Selector
from engine.words import Zone

Steps = tuple[Instruction, ...]
_ROLES = (EVENT_SUBJECT, EVENT_OTHER, EVENT_PLAYER)
_JOINERS = (", and then", ", then", ", and", "and then", "and", "then", ",")
_UNINFLECTED = frozenset({"may", "can't", "doesn't", "can", "must"})

# What a player does; the subject is in the scope. Several modules add to these tables.
player_verbs: Phrases[Steps] = Phrases("player verb")
# What an object does.
object_verbs: Phrases[Steps] = Phrases("object verb")
# Whole clauses of other shapes.
special_clauses: Phrases[Steps] = Phrases("special clause")


def doer(p: Parser) -> Selector:
    return p.scope.subject or YOU


def lasting(steps: Steps, duration: Duration) -> Steps:
    """The steps with this duration for every effect that has none."""
    return tuple(_lasting(step, duration) for step in steps)


def _lasting(step: Instruction, duration: Duration) -> Instruction:
    if isinstance(step, Apply | Exchange):
        return replace(step, duration=duration) if step.duration == FOREVER else step
    if isinstance(step, Establish):
        return replace(step, duration=duration)
    if isinstance(step, May | ForEach):
        return replace(step, instructions=lasting(step.instructions, duration))
    if isinstance(step, If):
        return If(step.condition, lasting(step.then, duration), lasting(step.otherwise, duration))
    if isinstance(step, Modal):
        return replace(step, modes=tuple(Mode(m.text, lasting(m.instructions, duration)) for m in step.modes))
    return step


def joined(earlier: Steps, later: Steps, joiner: str) -> Steps:
    """ "A and B until end of turn" ends both; effects on the same objects become one (613.6)."""
    if not earlier or not later:
        return earlier + later
    last, first = earlier[-1], later[0]
    if "then" in joiner or not isinstance(first, Apply):
        return earlier + later
    if first.duration != FOREVER:
        earlier = lasting(earlier, first.duration) if isinstance(last, Apply) else earlier
        last = earlier[-1]
    if isinstance(last, Apply) and last.duration == first.duration and not first.effect.condition:
        if first.effect.affects in (last.effect.affects, That(last.slot)) and not first.slot:
            merged = replace(last.effect, changes=settled(last.effect.changes + first.effect.changes))
            return (*earlier[:-1], replace(last, effect=merged), *later[1:])
    return earlier + later


def applied(p: Parser, noun: Noun, changes: Changes, duration: Duration | None) -> Steps:
    """A continuous effect on the noun. Later words can speak of the very objects that it took."""
    if duration is None and all(isinstance(change, Restriction) for change in changes):
        words = " ".join(change.words for change in changes if isinstance(change, Restriction))
        duration = UNTIL_END_OF_TURN if "this turn" in words or "this combat" in words else None
        duration = duration or (Duration("later") if " next " in words else None)
    check(noun.selector != AFFECTED or p.words[0] == "as")
    if noun.is_player:
        changes = flat(map(as_rule, changes))
    slot = remembered(p, noun, "affected")
    effects = split_players(Continuous(noun.selector, settled(changes)))
    return tuple(Apply(effect, duration or FOREVER, slot) for effect in effects)


def remembered(p: Parser, noun: Noun, verb: str) -> str:
    """For a set, a slot that keeps its members for "they" and "those creatures"."""
    if noun.how != "all" or noun.is_player:
        return ""
    slot = p.slot(verb)
    p.mention(Referent(That(slot), noun.nouns, True, noun.zone, verb))
    return slot


def delayed(p: Parser, patterns: Patterns, steps: Steps, text: str, this_turn: bool = False) -> Steps:
    """603.7. The delayed trigger has an event of its own, so the present one's roles are put by."""
    saved = []
    for role in _ROLES:
        if role in nodes((steps, patterns)):
            slot = p.slot("earlier")
            saved.append(Select(role, slot))
            steps, patterns = substitute((steps, patterns), role, That(slot))
    chosen = [Select(node) for node in dict.fromkeys(nodes((patterns, steps))) if isinstance(node, Target)]
    return (*saved, *chosen, Later(Triggered(patterns, steps), text, this_turn))


def _continuous(p: Parser, noun: Noun) -> Steps | None:
    start = p.at
    p.take("each")
    p.take("also")
    verb = p.word
    changes: Changes | None = p.read("changes")
    if changes is None:
        p.at = start
        return None
    if p.word == "or":
        return _either_change(p, noun, changes, start)
    duration: Duration | None = p.read("lasting")
    if isinstance(copy := changes[-1], CopyOf) and not copy.exceptions and (exceptions := p.read("exceptions")):
        changes = (*changes[:-1], copy_of(copy.original, exceptions))
    if (measure := p.read("measure")) is not None:
        changes = _scaled(changes, measure)
    known = refer.about(p, noun.selector)
    if verb in ("is", "has") and known and known.verb in ("returned", "created") and known.zone == Zone.BATTLEFIELD and not duration and p.words[0] not in ("for", "until"):
        return (Entering(noun.selector, (Becoming(settled(changes)),)),)  # 611.2e
    return applied(p, noun, changes, duration)


def _scaled(changes: Changes, measure: Measure) -> Changes:
    """ "Gets +1/+1 until end of turn for each ..."."""
    sizes = [change for change in changes if isinstance(change, ModifySize)]
    check(measure.each and len(sizes) == 1)
    scaled = ModifySize(times(sizes[0].power, measure.amount), times(sizes[0].toughness, measure.amount))
    return tuple(scaled if change is sizes[0] else change for change in changes)


def _either_change(p: Parser, noun: Noun, first: Changes, start: int) -> Steps:
    """ "Gets +1/-1 or -1/+1 until end of turn"."""
    label = p.since(start)
    p.take("or")
    start = p.at
    bonus = p.read("bonus")
    options = [(label, first), (None, (ModifySize(*bonus),) if bonus else p.read("changes") or p.need("identity"))]
    second_label, duration = p.since(start), p.read("lasting")
    modes = tuple(Mode(text or second_label, applied(p, noun, changes, duration)) for text, changes in options)
    return (Modal(modes, on_resolution=True),)


def _agrees(p: Parser, singular: bool | None) -> bool:
    """ "Target player discards a card, then draw a card" changes subject at "draw"."""
    if singular is None or p.word in _UNINFLECTED or p.word in ("has", "is"):
        return True
    return singular == (p.word.endswith("s") and not p.word.endswith("ss"))


def _predicate(p: Parser, noun: Noun, singular: bool | None) -> Steps | None:
    start, scope = p.at, p.scope
    p.take("each|also")
    found: Steps | None = None
    if "player" in noun.nouns and p.take("may choose to", "may"):
        found = _optional(p, noun)
    elif _agrees(p, singular):
        if noun.is_player:
            found = p.read("player verb")
        elif (found := p.read("object verb")) and isinstance(found[0], Entering) and noun.how == "all":
            p.at, p.scope = start, scope
            return None
        else:
            found = found and _by_each(p, noun, found)
        if found is None and (singular is not False or noun.how != "definite" or p.words[start - 1] == "you" or noun.plural):
            p.at = start
            found = _attempt(p, noun)
    if found is None:
        p.at, p.scope = start, scope
    return found


def _attempt(p: Parser, noun: Noun) -> Steps | None:
    try:
        return _continuous(p, noun)
    except NoMatch:
        return None


def _by_each(p: Parser, noun: Noun, steps: Steps) -> Steps:
    """What each of several objects does."""
    if noun.how != "all" and not noun.plural:
        return steps
    if isinstance(steps[0], Entering):
        return steps
    each = AFFECTED if noun.how == "all" else noun.selector
    if len(steps) == 1 and isinstance(hit := steps[0], Damage) and each not in nodes([h.to for h in hit.hits]):
        return (replace(hit, source=noun.selector, hits=substitute(hit.hits, each, CANDIDATE)),)
    if "other" in p.words[p.at - 1 : p.at]:  # "fight each other"
        return steps
    slot = p.slot("each")
    return (ForEach(noun.selector, slot, substitute(steps, each, That(slot))),)


def _optional(p: Parser, noun: Noun) -> Steps | None:
    start, who = p.at, doer(p)
    steps: Steps | None = p.after("has", "caused") or _predicates(p, noun, None, suffixes=False)
    return steps and (May(who, steps, p.since(start)),)


def _predicates(p: Parser, noun: Noun, singular: bool | None, suffixes: bool = True) -> Steps | None:
    """Verb phrases with one subject. "If", "unless" and "at" qualify those since the last "then"."""
    done: Steps = ()
    subject = p.scope.subject
    start = p.at
    run = _predicate(p, noun, singular)
    if run is None:
        return None
    while True:
        mark = p.at
        if noun.is_player and "villainous" not in p.words and p.take("or", ", or"):
            second = p.at
            if other := _predicate(p, noun, singular):
                modes = (Mode(p.printed(start, mark), run), Mode(p.since(second), other))
                run, mark = (Modal(modes, on_resolution=True),), p.at
            p.at = mark
        if suffixes and (qualified := _suffixed(p, run, start)) is not None:
            done, run, mark = done + qualified, (), p.at
        for joiner in _JOINERS:
            if p.take(joiner):
                p.note(subject=subject)
                start = p.at
                if (more := _predicate(p, _as_fixed(noun, done + run), singular)) is not None:
                    done, run = (done + run, more) if "then" in joiner else (done, joined(run, more, joiner))
                    break
                p.at = mark
        else:
            return done + run


def _as_fixed(noun: Noun, earlier: Steps) -> Noun:
    """A second effect on a set takes the same objects as the first."""
    first = next((step for step in earlier if isinstance(step, Apply) and step.slot), None)
    return replace(noun, selector=That(first.slot), how="definite", plural=True) if first and noun.how == "all" else noun


def _suffixed(p: Parser, steps: Steps, start: int) -> Steps | None:
    mark, scope = p.at, p.scope
    if p.word == "if" and (condition := p.after("if", "condition")):
        return (If(condition, steps),) if not p.sees(", instead") else _back(p, mark, scope)
    if p.word == "unless":
        if condition := p.after("unless", "way out"):
            return (*condition, If(Unless(Did()), steps))
        if condition := p.after("unless", "condition"):
            return (If(unless(condition), steps),)
    if p.word == "at" and (patterns := p.after("at", "moment")):
        later = delayed(p, patterns, steps, p.since(start))
        return _suffixed_later(p, later)
    if p.word == "for" and (each := p.after("for each", "each")) is not None:
        return (Repeat(each, steps),)
    if p.take("twice"):
        return (Repeat(2, steps),)
    if p.take("again"):
        return steps
    if (count := p.read("number")) is not None and p.take("times"):
        return (Repeat(count, steps),)
    return _back(p, mark, scope)


def _suffixed_later(p: Parser, later: Steps) -> Steps:
    """ "Sacrifice it at the beginning of the next end step unless you pay {2}": the proviso waits too."""
    last = later[-1]
    assert isinstance(last, Later)
    steps = _suffixed(p, last.trigger.instructions, p.at) if p.word in ("if", "unless") else None
    return (*later[:-1], replace(last, trigger=replace(last.trigger, instructions=steps))) if steps else later


def _back(p: Parser, at: int, scope: Scope) -> None:
    p.at, p.scope = at, scope


@rule("way out")
def way_out(p: Parser) -> Steps:
    """What follows "unless" when a player may do something: "its controller pays {2}"."""
    outer, known = p.scope.subject, len(p.scope.referents)
    noun: Noun = p.need("single")
    check(noun.is_player and not p.sees("control*|is"))
    take_subject(p, replace(noun, how="definite"))
    start = p.at
    steps: Steps = p.need("payment")
    words = p.since(start)
    p.note(subject=outer)
    refer.in_passing(p, known)
    verb, _, rest = words.partition(" ")
    return (May(noun.selector, steps, f"{verb.removesuffix('s')} {rest}"),)


@rule("payment")
def payment(p: Parser) -> Steps:
    start = p.at
    steps: Steps = p.after("has", "caused") or p.need("player verb")
    while (joiner := p.word) in ("and", "or"):
        mark = p.at
        if (more := p.after(joiner, "player verb")) is None:
            break
        modes = (Mode(p.printed(start, mark), steps), Mode(p.since(mark + 1), more))
        steps = steps + more if joiner == "and" else (Modal(modes, on_resolution=True),)
    return steps


def _for_players(p: Parser, noun: Noun, singular: bool | None) -> Steps:
    """What each player does, as one instruction where that can be said."""
    slot, known = p.slot("player"), len(p.scope.referents)
    each = That(slot)
    p.mention(Referent(each, PLAYER))
    p.note(subject=each)
    steps = need(_predicates(p, replace(noun, selector=each, how="definite"), singular))
    refer.gathered(p, known)
    refer.forget(p, each)
    p.mention(Referent(noun.selector, PLAYER, True, aside=True))
    together = [_for_all(step, each, noun.selector) for step in steps]
    if all(together):
        return tuple(filter(None, together))
    return (ForEach(noun.selector, slot, steps),)


def _for_all(step: Instruction, each: Selector, players: Selector) -> Instruction | None:
    if isinstance(step, ChangeLife) and step.players == each:
        return replace(step, players=players, amount=substitute(step.amount, each, AFFECTED))
    if isinstance(step, Draw | PutCounters | Apply | Offboard) and nodes(step).count(each) == 1:
        if each not in nodes(getattr(step, "amount", ())) and not isinstance(step, Apply):
            return substitute(step, each, players)
        if isinstance(step, Apply) and step.effect.affects == each:
            return substitute(step, each, players)
    return None


@rule("subject clause", "<single>")
def subject_clause(p: Parser) -> Steps | None:
    causative = p.words[p.at - 1] == "has"  # "you may have it deal 1 damage"
    noun: Noun = p.need("subject")
    check(not noun.unplaced or noun.how == "all")
    if noun.is_player and (noun.how == "all" or noun.plural):
        return _for_players(p, noun, None if noun.plural or causative else True)
    noun = chosen_from(p, noun)
    chosen: Steps = ()
    if isinstance(noun.selector, Pick):
        chosen, noun = (Select(noun.selector),), replace(noun, selector=That(noun.selector.slot))
    take_subject(p, noun)
    if p.take("'s"):
        return applied(p, noun, p.need("sizes"), p.read("lasting"))
    singular = noun.is_player and noun.selector != YOU and p.words[p.at - 1] != "they"
    steps = _predicates(p, noun, singular if noun.is_player and not causative else None)
    return steps and chosen + steps


@rule("caused")
def caused(p: Parser) -> Steps | None:
    """After "have": "have it deal 2 damage to them"."""
    subject = p.scope.subject
    steps: Steps | None = p.read("subject clause") or p.read("special clause")
    p.note(subject=subject)
    return steps


_YOU = Noun(YOU, "definite", PLAYER)


@rule("imperative", "<player verb> may|each|also <change>")
def imperative(p: Parser) -> Steps | None:
    p.note(subject=YOU)
    return _predicates(p, _YOU, False)


@rule("clause")
def clause(p: Parser) -> Steps | None:
    """The longest of the three shapes of clause."""
    start, scope = p.at, replace(p.scope, subject=None)
    best: tuple[Steps | None, int, Scope] = (None, start, scope)
    for name in ("imperative", "subject clause", "special clause"):
        p.at, p.scope = start, scope
        if (steps := p.read(name)) is not None:
            if name == "special clause":
                steps = _suffixed(p, steps, start) or steps
            if p.at > best[1]:
                best = (steps, p.at, p.scope)
            if p.done:
                break
    steps, p.at, p.scope = best
    return steps


@rule("clauses")
def clauses(p: Parser) -> Steps:
    steps: Steps = p.need("clause")
    while not p.done:
        for joiner in _JOINERS:
            if (more := p.after(joiner, "body" if p.words[p.at + len(joiner.split())] in _OPENERS else "clause")) is not None:
                steps = joined(steps, more, joiner)
                break
        else:
            break
    return steps


_OPENERS = frozenset({"if", "until", "for", "at"})


@rule("body")
def body(p: Parser) -> Steps | None:
    """Clauses, after any words that qualify them all."""
    steps: Steps | None = p.read("qualified body")
    return steps if steps is not None else p.read("clauses")


qualified: Phrases[Steps] = Phrases("qualified body")
qualified.add("<entering rider>", lambda p, steps: steps)
qualified.add("if <condition> , <body>", lambda p, condition, steps: (If(condition, steps),))
qualified.add("unless <way out> , <body>", lambda p, offer, steps: (*offer, If(Unless(Did()), steps)))
qualified.add("unless <condition> , <body>", lambda p, condition, steps: (If(unless(condition), steps),))
qualified.add("<lasting> , <body>", lambda p, duration, steps: _limited(p, steps, duration))
qualified.add("at <moment> , <body>", lambda p, patterns, steps: delayed(p, patterns, steps, p.said) if _once(p) else None)
qualified.add("starting with you , <body>", lambda p, steps: steps)


def _once(p: Parser) -> bool:
    return "next" in p.words[p.start : p.start + 12] or p.words[p.start + 1] == "end"


def _limited(p: Parser, steps: Steps, duration: Duration) -> Steps:
    """A permission such as "you may cast that card" does nothing now once it has a duration."""
    if any(isinstance(node, Unplayable) for node in nodes(steps)) and {"cast", "play"} & set(p.words[p.start : p.at]):
        return (Offboard(p.said),)
    check(any(isinstance(node, Apply | Establish | Exchange | Offboard) for node in nodes(steps)))
    return lasting(steps, duration)


@rule("for each", "for")
def for_each(p: Parser) -> Steps:
    check(p.take("for each"))
    start, scope = p.at, p.scope
    noun: Noun | None = p.after("of", "single") or p.read("bare")
    if noun and not noun.unplaced and p.take(","):
        slot, known = p.slot("each"), len(p.scope.referents)
        p.mention(replace(noun.referent(That(slot)), plural=False))
        steps: Steps = p.need("body")
        refer.gathered(p, known)
        if not noun.is_player and That(slot) not in nodes(steps) and not isinstance(noun.selector, Target):
            p.mention(replace(noun.referent(), plural=True, aside=True))
        refer.forget(p, That(slot))
        return (ForEach(noun.selector, slot, steps),)
    p.at, p.scope = start, scope
    count = p.need("each")
    check(p.take(","))
    return (Repeat(count, p.need("body")),)


qualified.add("<for each>", lambda p, steps: steps)


@rule("waiting", "when|whenever")
def waiting(p: Parser) -> Steps:
    """A trigger that a resolving effect sets up: "When that creature dies this turn, ..."."""
    start, once = p.at, p.word == "when"
    check(p.sees("when|whenever"))
    saved = _put_roles_by(p)
    outer = p.scope
    p.note(resolving=False)
    patterns: Patterns = p.need("trigger event")
    this_turn = p.take("this turn|combat")
    check(p.take(","))
    p.note(resolving=True)
    intervening = p.after("if", "condition")
    check(not intervening or p.take(","))
    trigger = Triggered(patterns, p.need("body"), intervening)
    p.note(much=outer.much)
    chosen = tuple(Select(node) for node in dict.fromkeys(nodes(patterns)) if isinstance(node, Target))
    if once:
        return (*saved, *chosen, Later(trigger, p.since(start), this_turn))
    check(this_turn or p.words[start - 1] == ",")
    return (*saved, *chosen, Establish(trigger))


def _put_roles_by(p: Parser) -> Steps:
    saved = []
    for role in _ROLES:
        if any(role in nodes(referent.selector) for referent in p.scope.referents):
            slot = p.slot("earlier")
            saved.append(Select(role, slot))
            p.note(referents=tuple(replace(r, selector=substitute(r.selector, role, That(slot))) for r in p.scope.referents))
    return tuple(saved)


qualified.add("<waiting>", lambda p, steps: steps)


@special_clauses.on("<shield> [<lasting>]")
def _establish(p: Parser, parts: tuple[Part, ...], duration: Duration | None) -> Steps | None:
    words = p.words[p.start : p.at]
    if duration is None and "turn" not in words and "combat" not in words[-1:] and p.words[p.start - 1] != ",":
        if not (isinstance(parts[0], Replace) and parts[0].event.kind == EventKind.MOVE):
            return None
        duration = FOREVER
    return tuple(Establish(part, duration or UNTIL_END_OF_TURN) for part in parts)


special_clauses.add(
    "<locked> [<lasting>]",
    lambda p, whose, duration: (
        Apply(
            Continuous(whose, (Restriction("can't have its activated abilities activated"),)),
            duration or (UNTIL_END_OF_TURN if "turn" in p.words[p.start : p.at] else FOREVER),
        ),
    ),
)
special_clauses.add(
    "<other static> [<lasting>]", lambda p, parts, duration: _for_a_time(p, parts, duration)
)


def _for_a_time(p: Parser, parts: tuple[Part, ...], duration: Duration | None) -> Steps | None:
    """A static ability's wording with a duration, which may have come before it."""
    led = {"until", "turn"}.intersection(p.words[: p.start]) and p.words[p.start - 1] in (",", "and")
    if (duration is None and not led) or p.words[p.start] in ("it", "that", "they", "if"):
        return None
    if all(isinstance(part, Static) for part in parts):
        return tuple(Apply(part.effect, duration or FOREVER) for part in parts if isinstance(part, Static))
    if all(isinstance(part, Enters | CantEnter) for part in parts):
        return tuple(Establish(part, duration or UNTIL_END_OF_TURN) for part in parts)
    return None


riders: Phrases[Steps] = Phrases("entering rider")
riders.add(
    CAST_THIS_WAY, lambda p, spell, nouns, found: (Establish(Enters(cast_this_way(spell, nouns), found)),)
)


@riders.on("if a <plain> enters this way , it enters <entries>")
def _if_it_enters(p: Parser, noun: Noun, found: Entries) -> Steps:
    provided = Provided(Is(AFFECTED, need(getattr(noun.selector, "filter", None))), found)
    return (Entering(need(refer.last_moved(p)).selector, (provided,)),)


@riders.on("if (that|this mana is spent (on | to cast) | you spend this mana to cast) <single> , (that <noun word> | it) enters <entries>")
def _if_mana_is_spent(p: Parser, spell: Noun, _: object, found: Entries) -> Steps:
    paid_for = all_of(getattr(spell.selector, "filter", None), ControlledBy(YOU), Unseen("was paid for with that mana"))
    return (Establish(Enters(Every(paid_for), found)),)


special_clauses.add(
    "<object's> <sizes> [<lasting>]",
    lambda p, whose, changes, duration: (Apply(Continuous(whose, changes), duration or FOREVER),),
)
special_clauses.add(
    "all <bare> able to block <one> this turn do so",
    lambda p, _, what: (Apply(Continuous(what, (lure(p),)), UNTIL_END_OF_TURN),),
)
player_verbs.add(
    "gain* control of <thing> [<lasting>]",
    lambda p, noun, duration: applied(p, noun, (SetController(doer(p)),), duration),
)


@player_verbs.on("face* a villainous choice — <option body> , or <option body>")
def _villainous(p: Parser, first: Mode, second: Mode) -> Steps:
    """701.55a"""
    return (Modal((first, second), on_resolution=True),)


@rule("option body")
def option_body(p: Parser) -> Mode:
    start, subject = p.at, p.scope.subject
    steps: Steps = p.need("body")
    p.note(subject=subject)
    return Mode(p.since(start), steps)
