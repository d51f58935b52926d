"""Event clauses: what follows "when", "whenever" and "at".

A clause is a subject and one or more verb phrases. Each gives patterns, and mentions the event's roles so
that the effect can say "that creature" or "that player".
"""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from carddb.compiler import references as refer
from carddb.compiler.amounts import Comparison
from carddb.compiler.build import all_of, both, flat, narrowed, nodes, plus, substitute, union
from carddb.compiler.nouns import STACK, Noun, Qualifier
from carddb.compiler.parser import Parser, check, need, rule
from carddb.compiler.phrases import Phrases
from carddb.compiler.references import OBJECT, PLAYER
from carddb.compiler.scope import Referent
from engine.vocabulary.amounts import Count, Counters, ThatMuch
from engine.vocabulary.conditions import Compare, Is, TurnOf, Unless, Unsettled
from engine.vocabulary.events import EventKind as Kind
from engine.vocabulary.events import EventPattern
from engine.vocabulary.filters import Among, AttachedTo, ControlledBy, HasCounter, HasType, InState, InZone, Not, OwnedBy
from engine.vocabulary.selectors import (
    ALL_PLAYERS,
    EVENT_OTHER,
    EVENT_PLAYER,
    EVENT_SUBJECT,
    HOST,
    OPPONENTS,
    THIS,
    YOU,
    ControllerOf,
    Every,
    Only,
    OwnerOf,
    Players,
    That,
)
from engine.vocabulary.terms import Condition, Filter, Selector
from engine.words import EVERYWHERE, ON_BATTLEFIELD, Zone

Patterns = tuple[EventPattern, ...]
GRAVEYARD = frozenset({Zone.GRAVEYARD})
EXILE = frozenset({Zone.EXILE})
_SUBJECT = That("the clause's subject")  # in a verb phrase's pattern, until the clause fills it in


class Happening(Struct, frozen=True):
    """A verb phrase's pattern, with the noun in each further role."""

    pattern: EventPattern
    subject: Noun | None = None
    other: Noun | None = None
    owned: Filter | None = None  # "into your graveyard" says whose the moving card is


Happenings = tuple[Happening, ...]


def happening(kind: Kind, subject: Noun | None = None, other: Noun | None = None, **fields: Any) -> Happenings:
    """In `fields`, `_SUBJECT` marks the role of the clause's own subject; by default it is `subject`."""
    roles = {"subject": subject and subject.selector, "other": other and other.selector} | fields
    if _SUBJECT not in roles.values():
        roles["subject"] = _SUBJECT
    return (Happening(EventPattern(kind, **roles), subject, other),)


def by_player(kind: Kind, noun: Noun | None = None, **fields: Any) -> Happenings:
    return happening(kind, noun, player=_SUBJECT, **fields)


def _receives(kind: Kind, noun: Noun | None = None, **fields: Any) -> Happenings:
    """The clause's subject is in the event's `other` role."""
    return (Happening(EventPattern(kind, noun and noun.selector, _SUBJECT, **fields), noun),)


def moves(origin: Qualifier | None, destination: Qualifier | None) -> Happenings:
    owned = (destination and destination.filter) or (origin and origin.filter)
    zones = [where.zones if where else None for where in (origin, destination)]
    return (Happening(EventPattern(Kind.MOVE, _SUBJECT, origin=zones[0], destination=zones[1]), owned=owned),)


BATTLEFIELD = Qualifier(zones=ON_BATTLEFIELD)
DIES = moves(BATTLEFIELD, Qualifier(zones=GRAVEYARD))

origin: Phrases[Qualifier] = Phrases("origin")
origin.add("from anywhere", Qualifier())
origin.add("from their {library|hand|graveyard}", lambda p, zone: Qualifier(zones=frozenset({Zone(zone)})))
origin.add("from <place>", lambda p, where: where)
origin.add("from anywhere other than <place>", lambda p, where: Qualifier(zones=EVERYWHERE - where.zones))
origin.add("from <place> or|and/or [from] <place>", lambda p, a, b: Qualifier(a.filter or b.filter, a.zones | b.zones))


def _if(happenings: Happenings, condition: Condition | None) -> Happenings:
    return tuple(
        replace(one, pattern=replace(one.pattern, condition=both(one.pattern.condition, condition))) for one in happenings
    )


def _that_is(test: Filter) -> Condition:
    return Is(EVENT_SUBJECT, test)


object_event: Phrases[Happenings] = Phrases("object event")


@object_event.on("enter* [the battlefield] [<adjective>] [<origin>] [under <player's> control]")
def _enters(p: Parser, state: Filter | None, source: Qualifier | None, controller: Selector | None) -> Happenings:
    test = all_of(state, controller and ControlledBy(controller))
    return _if(moves(source, BATTLEFIELD), _that_is(test) if state or controller else None)


object_event.add("die*", DIES)
object_event.add("leave* the battlefield", moves(BATTLEFIELD, None))
object_event.add("leave* the battlefield without dying", moves(BATTLEFIELD, Qualifier(zones=EVERYWHERE - GRAVEYARD)))
object_event.add("leave* <place>", lambda p, where: moves(where, None))
object_event.add("is put into <place> [<origin>]", lambda p, to, source: moves(source, to))
object_event.add("is put onto the battlefield [<origin>]", lambda p, source: moves(source, BATTLEFIELD))
object_event.add(
    "is returned to [its owner 's | {your} | a player 's] hand [from the battlefield]",
    lambda p, yours: moves(BATTLEFIELD, Qualifier(OwnedBy(YOU) if yours else None, frozenset({Zone.HAND}))),
)
object_event.add("enter* attached to <single>", lambda p, host: _if(moves(None, BATTLEFIELD), _that_is(AttachedTo(host.selector))))
object_event.add("fight*", happening(Kind.ACTION, detail="fight"))
object_event.add("is exiled [<origin>]", lambda p, source: moves(source, Qualifier(zones=EXILE)))
object_event.add("is sacrificed", happening(Kind.SACRIFICE))
object_event.add("is destroyed", happening(Kind.DESTROY))
object_event.add("is milled", happening(Kind.MILL))
object_event.add("is countered", happening(Kind.COUNTER_SPELL))
object_event.add("is cast", happening(Kind.CAST))
object_event.add("attack* [<recipient>]", lambda p, whom: happening(Kind.ATTACK, other=whom))
object_event.add("attack* [<single>] alone", lambda p, whom: happening(Kind.ATTACK, other=whom, alone=True))
object_event.add("attack* [<player>] and isn't blocked", lambda p, whom: happening(Kind.UNBLOCKED) if whom in (None, ALL_PLAYERS) else None)
object_event.add("block*", happening(Kind.BLOCK))
object_event.add("block* alone", happening(Kind.BLOCK, alone=True))
object_event.add("block* <single>", lambda p, attacker: happening(Kind.BLOCK_PAIR, other=attacker))
object_event.add("become* blocked", happening(Kind.BLOCKED))
object_event.add("become* blocked by <single>", lambda p, blocker: _receives(Kind.BLOCK_PAIR, blocker))
object_event.add(
    "block* or become* blocked by <single>",
    lambda p, other: happening(Kind.BLOCK_PAIR, other=other) + _receives(Kind.BLOCK_PAIR, other),
)
object_event.add("become* tapped", happening(Kind.TAP))
object_event.add("become* untapped", happening(Kind.UNTAP))
object_event.add("is turned face up", happening(Kind.TURN_FACE_UP))
object_event.add("transform*", happening(Kind.TRANSFORM))
object_event.add("transform* into <self>", happening(Kind.TRANSFORM))
object_event.add("transform* into <quality>", lambda p, test: _if(happening(Kind.TRANSFORM), _that_is(test)))
object_event.add("become* {monstrous|renowned|saddled|suspected}", lambda p, mark: happening(Kind.MARK, detail=mark))
object_event.add("become* level <n>", lambda p, level: happening(Kind.MARK, detail=f"level {level}"))
object_event.add("become* attached to <single>", lambda p, host: happening(Kind.ATTACH, other=host))
object_event.add("become* unattached [from <single>]", lambda p, host: happening(Kind.UNATTACH, other=host))
object_event.add("is tapped for (mana | <mana>)", happening(Kind.ACTION, detail="tap for mana"))
object_event.add("is attacked", _receives(Kind.ATTACK, per=("other",)))
object_event.add("become* crewed", happening(Kind.ACTION, detail="become crewed"))
object_event.add("become* plotted", happening(Kind.ACTION, detail="become plotted"))
object_event.add("phase* {in|out}", lambda p, way: happening(Kind.ACTION, detail=f"phase {way}"))
object_event.add(
    "{mutate*|explore*|connive*|evolve*|train*|specialize*|regenerate*|endure*}",
    lambda p, verb: happening(Kind.ACTION, detail=verb.removesuffix("s")),
)
object_event.add(
    "{exploit*|crew*|saddle*|enlist*|mentor*} <single>",
    lambda p, verb, other: happening(Kind.ACTION, other=other, detail=verb.removesuffix("s")),
)
object_event.add(
    "saddles a mount or crews a vehicle",
    lambda p: flat(happening(Kind.ACTION, other=Noun(Every(all_of()), "some", OBJECT), detail=verb) for verb in ("saddle", "crew")),
)
object_event.add(
    "explores a land|nonland card", lambda p: _if(happening(Kind.ACTION, detail="explore"), Unsettled("it " + p.said))
)


def either(*nouns: Noun) -> Noun:
    selector = union(noun.selector for noun in nouns)
    return replace(nouns[1], selector=selector, nouns=nouns[0].nouns | nouns[1].nouns, how="some")


def _so_much(comparison: Comparison | None) -> Condition | None:
    return comparison.of(ThatMuch()) if comparison else None


@object_event.on("deal* [<comparison>] [{combat|noncombat}] damage [to <recipient>]")
def _deals(p: Parser, comparison: Comparison | None, sort: str | None, to: Noun | None) -> Happenings:
    return _if(happening(Kind.DAMAGE, other=to, detail=sort, per=None if to else ("subject",)), _so_much(comparison))


@rule("recipient")
def recipient(p: Parser) -> Noun | None:
    if p.take("one of your opponents or a planeswalker they control"):
        walkers = Every(all_of(HasType("Planeswalker"), ControlledBy(OPPONENTS)))
        return Noun(union((OPPONENTS, walkers)), "some", frozenset({"player", "planeswalker"}))
    if p.take("one or more of your opponents"):
        return Noun(OPPONENTS, "some", PLAYER, True, most=None)
    noun: Noun = p.need("single")
    start, scope = p.at, p.scope
    if (more := p.after("or|and/or", "single")) and not p.read("object event") and not p.read("player event"):
        return either(noun, more)
    p.at, p.scope = start, scope
    return noun


def dealt(p: Parser, comparison: Comparison | None, sort: str | None, source: Noun | None) -> Happenings:
    excess = Unsettled("the damage is excess damage") if sort and "excess" in sort else None
    detail = (sort or "").removeprefix("excess").strip() or None
    return _if(_receives(Kind.DAMAGE, source, detail=detail, per=None if source else ("other",)), both(_so_much(comparison), excess))


DEALT = "is dealt [<comparison>] [{[excess] combat|noncombat | excess}] damage [by <single>]"
object_event.add(DEALT, dealt)

# The spell or ability that targets: its detail, what it is, and who controls it.
targeter: Phrases[tuple[str | None, Noun | None, Selector | None]] = Phrases("targeter")
targeter.add("a spell or ability [<player> control*]", lambda p, player: (None, None, player))
targeter.add("a [activated] ability [<player> control*]", lambda p, player: ("ability", None, player))
targeter.add("<single>", lambda p, noun: ("spell", noun, None) if noun.zone == Zone.STACK else None)


def targeted_by(p: Parser, by: tuple[str | None, Noun | None, Selector | None]) -> Happenings:
    detail, spell, player = by
    source = spell or Noun(Every(all_of(), STACK), "some", frozenset({"spell", "ability"}))
    pattern = EventPattern(Kind.TARGET, _SUBJECT, spell and spell.selector, player, detail=detail)
    return (Happening(pattern, other=source),)


object_event.add("become* the target of <targeter>", targeted_by)

player_event: Phrases[Happenings] = Phrases("player event")
player_event.add(DEALT, dealt)
player_event.add("is attacked", _receives(Kind.ATTACK, per=("other",)))
player_event.add("become* the target of <targeter>", targeted_by)
player_event.add("gain* [<comparison>] life", lambda p, n: _if(by_player(Kind.GAIN_LIFE), _so_much(n)))
player_event.add("lose* [<comparison>] life", lambda p, n: _if(by_player(Kind.LOSE_LIFE), _so_much(n)))
player_event.add("gain* or lose* life", by_player(Kind.GAIN_LIFE) + by_player(Kind.LOSE_LIFE))
player_event.add("lose* the game", by_player(Kind.LOSE_GAME))
player_event.add("draw* a card", by_player(Kind.DRAW))
player_event.add("draw* one or more cards", by_player(Kind.DRAW, per=("player",)))
player_event.add("draw* your|their <ordinal> card <each turn>", lambda p, nth, when: _if(by_player(Kind.DRAW, nth=nth), when[0]))
player_event.add(
    "draw* a card except the first one they|you draw in each of their|your draw steps",
    lambda p: _if(by_player(Kind.DRAW), Unsettled("it is not the first card drawn in that player's draw step")),
)
player_event.add("play* <single> [<origin>]", lambda p, noun, source: _plays(noun, source))
player_event.add("attack* [<recipient>]", lambda p, whom: _attacks(whom, None))
player_event.add("attack* [<recipient>] with <noun>", lambda p, whom, attackers: _attacks(whom, attackers))
player_event.add("tap* <single> for (mana | <mana>)", lambda p, noun, _: by_player(Kind.ACTION, noun, detail="tap for mana"))
player_event.add("tap* <single>", lambda p, noun: _taps(noun))
player_event.add("turn* <single> face up", lambda p, noun: by_player(Kind.TURN_FACE_UP, noun))
player_event.add("put* <noun> onto the battlefield", lambda p, noun: by_player(Kind.MOVE, noun, destination=ON_BATTLEFIELD))
player_event.add("unlock* this door", lambda p: by_player(Kind.ACTION, Noun(THIS, "definite", OBJECT), detail="unlock"))
player_event.add("fully unlock* <single>", lambda p, noun: by_player(Kind.ACTION, noun, detail="fully unlock"))
player_event.add("expend* <n>", lambda p, n: by_player(Kind.ACTION, detail=f"expend {n}"))
player_event.add("get* one or more <energy>", lambda p, _: happening(Kind.PUT_COUNTERS, detail="energy"))
player_event.add(
    "put* {a | one or more} [<kind>] counter* on <single>",
    lambda p, how_many, kind, noun: by_player(Kind.PUT_COUNTERS, noun, detail=kind),
)

each_turn: Phrases[tuple[Condition | None]] = Phrases("each turn")
each_turn.add("(each turn | in a turn | of a turn | this turn)", (None,))
each_turn.add("during (each of your turns | your turn)", (TurnOf(YOU),))
each_turn.add("during (each | a) opponent 's turn", (TurnOf(OPPONENTS),))
each_turn.add("during (each of their turns | their turn)", (TurnOf(EVENT_PLAYER),))


def _taps(noun: Noun) -> Happenings:
    check(Not(InState("tapped")) in nodes(noun.selector))
    return by_player(Kind.TAP, replace(noun, selector=substitute(noun.selector, Not(InState("tapped")), all_of())))


def _plays(noun: Noun, source: Qualifier | None) -> Happenings:
    zones = source.zones if source else frozenset({noun.zone}) if noun.nouns == {"card"} and noun.zone else None
    played = by_player(Kind.PLAY_LAND, noun, origin=zones)
    return played if "land" in noun.nouns else played + by_player(Kind.CAST, noun, origin=zones)


def _attacks(whom: Noun | None, attackers: Noun | None) -> Happenings:
    """508.3d: once for the attack, or once for each player attacked."""
    per = ("other",) if whom and whom.how == "some" and whom.most == 1 else ()
    least = attackers.least if attackers and isinstance(attackers.least, int) else 1
    exactly = None
    if attackers and attackers.most not in (None, 1):
        exactly = Compare(Count(narrowed(attackers.selector, InState("attacking"))), "==", least)
        attackers = replace(attackers, most=None)
    return happening(Kind.ATTACK, attackers, whom, player=_SUBJECT, per=per, at_least=least, condition=exactly)


_TRANSITIVE = {
    "cast": Kind.CAST, "sacrifice": Kind.SACRIFICE, "discard": Kind.DISCARD, "mill": Kind.MILL,
    "create": Kind.CREATE_TOKEN,
}  # fmt: skip
_VERB = "{cast*|sacrifice*|discard*|mill*|create*|cycle*|copy*|exert*|foretell*|solve*|plot*}"


@player_event.on(f"{_VERB} [or {_VERB}] <noun>")
def _acts_on(p: Parser, first: str, second: str | None, noun: Noun) -> Happenings:
    verbs = [verb.replace("copies", "copy").removesuffix("s") for verb in (first, second) if verb]
    if "cycle" in verbs and "discard" in verbs:
        verbs = ["discard"]  # 702.29d: cycling discards the card, and this triggers once
    return flat(
        by_player(_TRANSITIVE[verb], noun) if verb in _TRANSITIVE else by_player(Kind.ACTION, noun, detail=verb)
        for verb in verbs
    )


player_event.add("next cast <noun>", lambda p, noun: by_player(Kind.CAST, noun))
player_event.add("cast* <self> <origin>", lambda p, it, source: by_player(Kind.CAST, Noun(it, "definite", refer.SELF.nouns), origin=source.zones))
player_event.add("kick* a spell", by_player(Kind.CAST, Noun(Every(InState("kicked"), STACK), "some", frozenset({"spell"}))))
player_event.add("remove* a <kind> counter from <single>", lambda p, kind, noun: by_player(Kind.REMOVE_COUNTERS, noun, detail=kind))


@player_event.on("cast* your|their <ordinal> <bare> <each turn>")
def _casts_nth(p: Parser, nth: int, noun: Noun, when: tuple[Condition | None]) -> Happenings:
    return _if(by_player(Kind.CAST, replace(noun, how="some", plural=False), nth=nth), when[0])


@player_event.on("activate* a [{loyalty|mana|exhaust|ninjutsu|boast|power-up}] ability [of <single>] [{that isn't a mana ability}]")
def _activates(p: Parser, sort: str | None, noun: Noun | None, not_mana: str | None) -> Happenings:
    if sort not in (None, "loyalty", "mana"):
        return _if(by_player(Kind.ACTIVATE, noun, detail="other"), Unsettled(f"it is an {sort} ability"))
    return flat(by_player(Kind.ACTIVATE, noun, detail=d) for d in (("loyalty", "other") if not_mana else (sort,)))


ACTIONS = {
    "scry*": "scry", "surveil*": "surveil", "proliferate*": "proliferate", "investigate*": "investigate",
    "commit* a crime": "commit a crime", "roll* (a die | one or more dice)": "roll a die", "flip* a coin": "flip a coin",
    "win* a coin flip": "win a coin flip", "lose* a coin flip": "lose a coin flip", "clash*": "clash",
    "win* a clash": "win a clash", "clash* and win*": "win a clash", "search* your|their library": "search",
    "shuffle* your|their library": "shuffle", "complete* a dungeon": "complete a dungeon", "discover*": "discover",
    "collect* evidence": "collect evidence", "forage*": "forage", "give* a gift": "give a gift",
    "manifest* dread": "manifest dread", "become* the monarch": "become the monarch", "waterbend*": "waterbend",
    "earthbend*": "earthbend", "firebend*": "firebend", "airbend*": "airbend", "open* a attraction": "open an Attraction",
    "choose* a creature as your ring-bearer": "choose a Ring-bearer", "pay* life": "pay life",
    "roll* to visit your attractions": "visit", "planeswalk*": "planeswalk", "finish* voting": "vote",
}  # fmt: skip
for _pattern, _action in ACTIONS.items():
    player_event.add(_pattern, by_player(Kind.ACTION, detail=_action))
player_event.add(
    "roll* a (<comparison> [or higher] | <n> or <n> | natural <n>)",
    lambda p, *_: _if(by_player(Kind.ACTION, detail="roll a die"), Unsettled("you " + p.said)),
)

# What may follow any verb phrase: a condition on the event, and whether it counts only the first.
rider: Phrases[tuple[Condition | None, int | None]] = Phrases("rider")
rider.add("during <player's> turn", lambda p, who: (TurnOf(who), None))
rider.add("during their turn", (TurnOf(EVENT_PLAYER), None))
rider.add("during (combat | your main phase | your|their draw step | the declare attackers step)", lambda p: (Unsettled("it is " + p.said), None))
rider.add("for the <ordinal> time <each turn>", lambda p, nth, when: (when[0], nth))
rider.add("while <condition>", lambda p, condition: (condition, None))
rider.add("while saddled", (_that_is(InState("saddled")), None))
rider.add("other than your first spell each turn", lambda p: (Unsettled("it is not your first spell this turn"), None))


rider.each(
    lambda p, *_: (Unsettled("it happens " + p.said), None),
    """
    using (teamwork | mana produced by <self>)
    without being played
    other than (the|your first <plain> [they cast | that player casts] each|that turn)
    during your untap step
    """,
)


@rule("verb phrase")
def verb_phrase(p: Parser) -> Happenings:
    found: Happenings = p.need("player event" if "player" in _subject_nouns(p) else "object event")
    while extra := p.read("rider"):
        found = _if(found, extra[0])
        if extra[1]:
            found = tuple(replace(one, pattern=replace(one.pattern, nth=extra[1])) for one in found)
    return found


def _subject_nouns(p: Parser) -> frozenset[str]:
    return PLAYER if p.scope.subject == EVENT_PLAYER else OBJECT


@rule("event clause", "<single>")
def event_clause(p: Parser) -> Patterns:
    before = p.scope
    noun: Noun = p.need("subject")
    p.note(subject=EVENT_PLAYER if noun.is_player else EVENT_SUBJECT)
    if noun.how != "definite":
        p.mention(Referent(need(p.scope.subject), noun.nouns, noun.plural))
    found: Happenings = flat(p.listed("verb phrase", "or")[0])
    p.note(subject=before.subject, referents=before.referents + _targets(p, len(before.referents)))
    return clause_patterns(p, noun, found)


def _targets(p: Parser, known: int) -> tuple[Referent, ...]:
    """Of what the clause mentioned, only the definite things outlast it; the roles replace the rest."""
    return tuple(replace(r, aside=True) for r in p.scope.referents[known:] if r.selector not in _ROLES.values())


def clause_patterns(p: Parser, noun: Noun, found: Happenings) -> Patterns:
    anywhere = "anywhere" in p.words[: p.at] or noun.unplaced or noun.how == "definite"
    patterns = tuple(_filled(one, noun) for one in found)
    patterns = patterns if anywhere else flat(map(_from_its_zone, patterns))
    roles = [_role_of(one) for one in found]
    for role in ("other", "subject"):
        holders = [getattr(one, role) for one in found]
        if any(holders):
            _mention_role(p, next(filter(None, holders)), _counterpart(found, noun, role), found[0], aside=not noun.is_player)
    if len(set(roles)) == 1 or noun.how == "definite":
        _mention_role(p, noun, _ROLES[roles[0]], found[0], aside=False)
    _mention_players(p, patterns)
    if any(pattern.kind in _WITH_AMOUNTS or pattern.per is not None for pattern in patterns):
        p.note(much=ThatMuch())
    return tuple(map(_roles_in_condition, patterns))


_WITH_AMOUNTS = frozenset({Kind.DAMAGE, Kind.GAIN_LIFE, Kind.LOSE_LIFE, Kind.PUT_COUNTERS, Kind.REMOVE_COUNTERS, Kind.CREATE_TOKEN})


def _roles_in_condition(pattern: EventPattern) -> EventPattern:
    """A role's own description can't speak of another role ("a creature they control"); its condition can."""
    for name, role in _ROLES.items():
        selector = getattr(pattern, name)
        if selector is None or not any(node in _ROLES.values() for node in nodes(selector)):
            continue
        test = selector.filter if isinstance(selector, Every) else Among(selector)
        fields: dict[str, Any] = {name: None, "condition": both(pattern.condition, Is(role, test, some=True))}
        pattern = replace(pattern, **fields)
    return pattern


def _from_its_zone(pattern: EventPattern) -> Patterns:
    """ "A creature" is on the battlefield (109.2), so that is where it is exiled from."""
    if pattern.kind != Kind.MOVE or pattern.origin or pattern.destination == ON_BATTLEFIELD:
        return (pattern,)
    members = getattr(pattern.subject, "members", (pattern.subject,))
    if len({getattr(member, "zones", ON_BATTLEFIELD) for member in members}) == 1:
        members = (pattern.subject,)
    return tuple(replace(pattern, subject=member, origin=getattr(member, "zones", ON_BATTLEFIELD)) for member in members)


_ROLES = {"subject": EVENT_SUBJECT, "other": EVENT_OTHER, "player": EVENT_PLAYER}


def _role_of(one: Happening) -> str:
    return next(role for role in _ROLES if getattr(one.pattern, role) == _SUBJECT)


def _counterpart(found: Happenings, noun: Noun, role: str) -> Selector:
    """In "blocks or becomes blocked by a creature", that creature has either role: it is not the subject."""
    if len({_role_of(one) for one in found if one.subject or one.other}) > 1 and noun.how == "definite":
        return narrowed_roles(noun.selector)
    return _ROLES[role]


def narrowed_roles(besides: Selector) -> Selector:
    return Only(union((EVENT_SUBJECT, EVENT_OTHER)), Not(Among(besides)))


def _mention_role(p: Parser, noun: Noun, role: Selector, one: Happening, aside: bool) -> None:
    if noun.selector == YOU:
        return
    moved = one.pattern.kind in (Kind.MOVE, Kind.SACRIFICE, Kind.DISCARD, Kind.DESTROY, Kind.MILL)
    keeps_name = noun.how == "definite" and not noun.plural and (noun.selector == THIS or not moved or noun.is_player)
    nouns = noun.nouns | {"card"} if moved and not noun.is_player and noun.selector != THIS else noun.nouns
    verb = ""
    if one.pattern.kind == Kind.BLOCK_PAIR:
        verb = "blocking" if role == EVENT_SUBJECT else "attacking"
    zone = Zone.STACK if one.pattern.kind == Kind.CAST and role == EVENT_SUBJECT else None
    p.mention(Referent(noun.selector if keeps_name else role, nouns, noun.plural, zone, verb, aside and not noun.is_player))


def _mention_players(p: Parser, patterns: Patterns) -> None:
    """ "That player" after "a creature an opponent controls dies", or after an attack."""
    if refer.latest(p, lambda referent: referent.nouns == PLAYER):
        return
    for node in nodes(patterns[0].subject):
        if isinstance(node, ControlledBy | OwnedBy) and node.players != YOU:
            holder = ControllerOf if isinstance(node, ControlledBy) else OwnerOf
            p.mention(Referent(holder(EVENT_SUBJECT), PLAYER, aside=True))
            return
    if patterns[0].kind == Kind.MOVE and patterns[0].destination == GRAVEYARD and "player" in p.words[: p.at]:
        p.mention(Referent(OwnerOf(EVENT_SUBJECT), PLAYER, aside=True))
    if patterns[0].kind == Kind.TARGET and patterns[0].player:
        p.mention(Referent(EVENT_PLAYER, PLAYER, aside=True))


def _filled(one: Happening, noun: Noun) -> EventPattern:
    """The pattern with the clause's subject in its role, batched where a noun says "one or more" (603.2c)."""
    role = _role_of(one)
    selector = noun.selector
    if one.owned and (noun.how != "definite" or one.owned != OwnedBy(YOU) or selector != THIS):
        selector = narrowed(selector, one.owned)
    if one.pattern.kind == Kind.DAMAGE and role == "subject" and noun.zone == Zone.STACK:
        selector = narrowed(selector, InZone(Zone.STACK))
    pattern = replace(one.pattern, **{role: selector})
    nouns = {"subject": one.subject, "other": one.other, role: noun}
    batched = [name for name, held in nouns.items() if held and held.how == "some" and held.most is None]
    for held in filter(None, nouns.values()):
        check(held.how != "some" or held.most is None or held.most == 1)
    if not batched or (pattern.kind == Kind.ATTACK and role == "player"):
        return pattern
    least = need(nouns[batched[0]]).least
    check(isinstance(least, int))
    per = tuple(name for name, held in nouns.items() if held and name not in batched and held.selector != YOU)
    return replace(pattern, per=per, at_least=least if isinstance(least, int) else 1)


events: Phrases[Patterns] = Phrases("event")
events.add("<event clause>", lambda p, patterns: patterns)
events.add("the ring tempts you", (EventPattern(Kind.ACTION, player=YOU, detail="be tempted by the Ring"),))
events.add("day becomes night or night becomes day", (EventPattern(Kind.ACTION, detail="change day and night"),))
events.add("players finish voting", (EventPattern(Kind.ACTION, detail="vote"),))
events.add("chaos ensues", (EventPattern(Kind.ACTION, detail="chaos"),))


@events.on("{a | one or more} [<kind>] counter* is {put on | removed from} <single> [<rider>]")
def _counters(p: Parser, how_many: str, kind: str | None, verb: str, noun: Noun, extra: tuple[Condition | None, int | None] | None) -> Patterns:
    condition, nth = extra or (None, None)
    event = Kind.PUT_COUNTERS if verb == "put on" else Kind.REMOVE_COUNTERS
    return clause_patterns(p, noun, happening(event, detail=kind, condition=condition, nth=nth))


@events.on("the last <kind> counter is removed from <single> [<rider>]")
def _last_counter(p: Parser, kind: str, noun: Noun, extra: tuple[Condition | None, int | None] | None) -> Patterns:
    none_left = both(_that_is(Not(HasCounter(kind))), extra[0] if extra else None)
    return clause_patterns(p, noun, happening(Kind.REMOVE_COUNTERS, detail=kind, condition=none_left))


@events.on("the <ordinal> <kind> counter is put on <single>")
def _nth_counter(p: Parser, nth: int, kind: str, noun: Noun) -> Patterns:
    """122.7"""
    now = Counters(kind, EVENT_SUBJECT)
    crossed = both(Compare(now, ">=", nth), Compare(now, "<", plus(nth, ThatMuch())))
    return clause_patterns(p, noun, happening(Kind.PUT_COUNTERS, detail=kind, condition=crossed))


@events.on("the creature (it | this card) haunts dies")
def _haunted_dies(p: Parser) -> Patterns:
    """702.55c: it works from exile."""
    haunted = both(Is(THIS, InZone(Zone.EXILE)), Unsettled("it is the haunted creature"))
    p.note(home=Zone.EXILE)
    return (replace(DIES[0].pattern, subject=Every(HasType("Creature")), condition=haunted),)


@events.on("a spell or ability [<player> control*] causes <player> to shuffle their library")
def _made_to_shuffle(p: Parser, controller: Selector | None, player: Selector) -> Patterns | None:
    shuffles = by_player(Kind.ACTION, detail="shuffle")
    return None if controller else clause_patterns(p, Noun(player, "some", PLAYER), shuffles)


@events.on("<single> causes you to gain life")
def _made_to_gain(p: Parser, source: Noun) -> Patterns:
    caused = Unsettled(p.said.replace("causes", "caused"))
    return (EventPattern(Kind.GAIN_LIFE, player=YOU, condition=caused),)


events.add(
    "a spell or ability you control counters a spell",
    (EventPattern(Kind.COUNTER_SPELL, condition=Unsettled("a spell or ability that you control countered it")),),
)
events.add("you lose control of <self>", lambda p, it: (EventPattern(Kind.MOVE, it, origin=ON_BATTLEFIELD), EventPattern(Kind.ACTION, it, player=YOU, detail="lose control")))


@events.on("<self> and (at least <n> | <n> or more | another | a) [other] <bare> attack")
def _attack_together(p: Parser, own: Selector, least: int | None, noun: Noun) -> Patterns:
    others = narrowed(noun.selector, all_of(InState("attacking"), Not(Among(own))))
    p.mention(refer.SELF)
    return (EventPattern(Kind.ATTACK, own, condition=Compare(Count(others), ">=", least or 1)),)


@events.on("[{combat|noncombat}] damage is dealt to <recipient>")
def _damage_dealt(p: Parser, sort: str | None, noun: Noun) -> Patterns:
    return clause_patterns(p, noun, dealt(p, None, sort, None))


@events.on("a spell or ability <player> controls causes you to discard <single>")
def _made_to_discard(p: Parser, player: Selector, noun: Noun) -> Patterns:
    caused = Unsettled("an opponent's spell or ability caused the discard")
    check(player == OPPONENTS)
    return clause_patterns(p, Noun(YOU, "definite", PLAYER), _if(by_player(Kind.DISCARD, noun), caused))


@events.on("the final chapter ability of <single> triggers")
def _final_chapter(p: Parser, noun: Noun) -> Patterns:
    return clause_patterns(p, noun, happening(Kind.TRIGGER, detail="final chapter"))


# A step, as the player whose it is (None for anyone's) and the engine's names for it.
step_name: Phrases[tuple[str, ...]] = Phrases("step name")
step_name.add("upkeep* [step]", ("upkeep",))
step_name.add("draw step*", ("draw",))
step_name.add("untap step*", ("untap",))
step_name.add("end step*", ("end",))
step_name.add("cleanup step", ("cleanup",))
step_name.add("combat [phase|step]", ("combat",))
step_name.add("declare {attackers|blockers} step", lambda p, who: (f"declare {who}",))
step_name.add("first|precombat main phase*", ("precombat main",))
step_name.add("second|postcombat main phase*", ("postcombat main",))
step_name.add("main phase*", ("precombat main", "postcombat main"))
step_name.add("end of combat [step]", ("end of combat",))

step: Phrases[tuple[Selector | None, tuple[str, ...]]] = Phrases("step")
step.add("[the|each] [next] <step name>", lambda p, names: (None, names))
step.add("the next turn 's <step name>", lambda p, names: (None, names))
step.add("[each of] <player's> [next] <step name>", lambda p, player, names: (player, names))
step.add("[the] [next] <step name> (on | of) (<player's> [next] turn* | <player>)", lambda p, names, player: (player, names))
step.add("<step name> on each of your turns", lambda p, names: (YOU, names))
step.add("the <step name> of <player>", lambda p, names, player: (player, names))

moment: Phrases[Patterns] = Phrases("moment")
moment.add("[the] end of combat [on <player's> turn]", lambda p, player: _begins(p, (player, ("end of combat",))))
moment.add("this turn 's next end of combat", lambda p: _begins(p, (None, ("end of combat",))))


@moment.on("the beginning of <step>")
def _begins(p: Parser, when: tuple[Selector | None, tuple[str, ...]]) -> Patterns:
    player, names = when
    if player != YOU and "next" not in p.words[p.start : p.at]:
        p.mention(Referent(EVENT_PLAYER, PLAYER))
    return tuple(EventPattern(Kind.STEP, player=None if player == ALL_PLAYERS else player, detail=n) for n in names)


@rule("trigger event")
def trigger_event(p: Parser) -> Patterns:
    """With its "when", "whenever" or "at", and any second condition: "When this enters and whenever ..."."""
    if p.take("at"):
        patterns: Patterns = p.need("moment")
    else:
        check(p.take("when|whenever"))
        patterns = flat(p.series("event", "or", ", or"))
    more = p.after("and|or", "trigger event") or p.after(", and|or", "trigger event")
    return patterns + (more or ())
