"""The verb phrases of events: "enters", "deals combat damage to a player", "cast a spell"."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from carddb.compiler.parsing import references as refer
from carddb.compiler.parsing.build import all_of, both, flat, narrowed, nodes, substitute, union
from carddb.compiler.parsing.parser import Parser, check, rule
from carddb.compiler.parsing.phrases import Phrases
from carddb.compiler.parsing.references import OBJECT, PLAYER
from carddb.compiler.terms.amounts import Comparison
from carddb.compiler.terms.nouns import STACK, Noun, Qualifier, selector_of
from engine.vocabulary.amounts import Count, ThatMuch
from engine.vocabulary.conditions import Compare, Is, TurnOf, Unsettled
from engine.vocabulary.events import EventKind as Kind
from engine.vocabulary.events import EventPattern
from engine.vocabulary.filters import AttachedTo, ControlledBy, HasType, InState, Not, OwnedBy
from engine.vocabulary.selectors import (
    ALL_PLAYERS,
    EVENT_PLAYER,
    EVENT_SUBJECT,
    OPPONENTS,
    THIS,
    YOU,
    Every,
    That,
    Union,
)
from engine.vocabulary.terms import Condition, Filter, Selector
from engine.words import EVERYWHERE, ON_BATTLEFIELD, Zone

Patterns = tuple[EventPattern, ...]
GRAVEYARD = frozenset({Zone.GRAVEYARD})
EXILE = frozenset({Zone.EXILE})
CLAUSE_SUBJECT = That("the clause's subject")  # in a verb phrase's pattern, until the clause fills it in


class Happening(Struct, frozen=True):
    """A verb phrase's pattern, with the noun in each further role."""

    pattern: EventPattern
    subject: Noun | None = None
    other: Noun | None = None
    owned: Filter | None = None  # "into your graveyard" says whose the moving card is


Happenings = tuple[Happening, ...]


def happening(
    kind: Kind, subject: Noun | None = None, other: Noun | None = None, **fields: Any
) -> Happenings:
    """`CLAUSE_SUBJECT` among the fields marks the role of the clause's subject, by default `subject`."""
    roles: dict[str, Any] = {"subject": selector_of(subject), "other": selector_of(other)} | fields
    if CLAUSE_SUBJECT not in roles.values():
        roles["subject"] = CLAUSE_SUBJECT
    return (Happening(EventPattern(kind, **roles), subject, other),)


def by_player(kind: Kind, noun: Noun | None = None, **fields: Any) -> Happenings:
    return happening(kind, noun, player=CLAUSE_SUBJECT, **fields)


def _receives(kind: Kind, noun: Noun | None = None, **fields: Any) -> Happenings:
    """The clause's subject is in the event's `other` role."""
    return (Happening(EventPattern(kind, selector_of(noun), CLAUSE_SUBJECT, **fields), noun),)


def moves(origin: Qualifier | None, destination: Qualifier | None) -> Happenings:
    owned = next((where.filter for where in (destination, origin) if where and where.filter), None)
    zones = [where.zones if where else None for where in (origin, destination)]
    return (
        Happening(
            EventPattern(Kind.MOVE, CLAUSE_SUBJECT, origin=zones[0], destination=zones[1]), owned=owned
        ),
    )


BATTLEFIELD = Qualifier(zones=ON_BATTLEFIELD)
DIES = moves(BATTLEFIELD, Qualifier(zones=GRAVEYARD))

origin: Phrases[Qualifier] = Phrases("origin")
origin.add("from anywhere", Qualifier())
origin.add("from their {library|hand|graveyard}", lambda p, zone: Qualifier(zones=frozenset({Zone(zone)})))
origin.add("from <place>", lambda p, where: where)
origin.add("from anywhere other than <place>", lambda p, where: Qualifier(zones=EVERYWHERE - where.zones))
origin.add(
    "from <place> or|and/or [from] <place>",
    lambda p, a, b: Qualifier(a.filter or b.filter, a.zones | b.zones),
)


def only_if(happenings: Happenings, condition: Condition | None) -> Happenings:
    return tuple(
        replace(one, pattern=replace(one.pattern, condition=both(one.pattern.condition, condition)))
        for one in happenings
    )


def subject_is(test: Filter) -> Condition:
    return Is(EVENT_SUBJECT, test)


object_event: Phrases[Happenings] = Phrases("object event")


@object_event.on("enter* [the battlefield] [<adjective>] [<origin>] [under <player's> control]")
def _enters(
    p: Parser, state: Filter | None, source: Qualifier | None, controller: Selector | None
) -> Happenings:
    test = all_of(state, ControlledBy(controller) if controller else None)
    return only_if(moves(source, BATTLEFIELD), subject_is(test) if state or controller else None)


object_event.add("die*", DIES)
object_event.add("leave* the battlefield", moves(BATTLEFIELD, None))
object_event.add(
    "leave* the battlefield without dying", moves(BATTLEFIELD, Qualifier(zones=EVERYWHERE - GRAVEYARD))
)
object_event.add("leave* <place>", lambda p, where: moves(where, None))
object_event.add("is put into <place> [<origin>]", lambda p, to, source: moves(source, to))
object_event.add("is put onto the battlefield [<origin>]", lambda p, source: moves(source, BATTLEFIELD))
object_event.add(
    "is returned to [its owner 's | {your} | a player 's] hand [from the battlefield]",
    lambda p, yours: moves(BATTLEFIELD, Qualifier(OwnedBy(YOU) if yours else None, frozenset({Zone.HAND}))),
)
object_event.add(
    "enter* attached to <single>",
    lambda p, host: only_if(moves(None, BATTLEFIELD), subject_is(AttachedTo(host.selector))),
)
object_event.add("fight*", happening(Kind.ACTION, detail="fight"))
object_event.add("is exiled [<origin>]", lambda p, source: moves(source, Qualifier(zones=EXILE)))
object_event.add("is sacrificed", happening(Kind.SACRIFICE))
object_event.add("is destroyed", happening(Kind.DESTROY))
object_event.add("is milled", happening(Kind.MILL))
object_event.add("is countered", happening(Kind.COUNTER_SPELL))
object_event.add("is cast", happening(Kind.CAST))
object_event.add("attack* [<recipient>]", lambda p, whom: happening(Kind.ATTACK, other=whom))
object_event.add("attack* [<single>] alone", lambda p, whom: happening(Kind.ATTACK, other=whom, alone=True))
object_event.add(
    "attack* [<player>] and isn't blocked",
    lambda p, whom: happening(Kind.UNBLOCKED) if whom in (None, ALL_PLAYERS) else None,
)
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
object_event.add(
    "transform* into <quality>", lambda p, test: only_if(happening(Kind.TRANSFORM), subject_is(test))
)
object_event.add(
    "become* {monstrous|renowned|saddled|suspected}", lambda p, mark: happening(Kind.MARK, detail=mark)
)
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
    lambda p: flat(
        happening(Kind.ACTION, other=Noun(Every(all_of()), "some", OBJECT), detail=verb)
        for verb in ("saddle", "crew")
    ),
)
object_event.add(
    "explores a land|nonland card",
    lambda p: only_if(happening(Kind.ACTION, detail="explore"), Unsettled("it " + p.said)),
)


def either(*nouns: Noun) -> Noun:
    selector = union(noun.selector for noun in nouns)
    return replace(nouns[1], selector=selector, nouns=nouns[0].nouns | nouns[1].nouns, how="some")


def _so_much(comparison: Comparison | None) -> Condition | None:
    return comparison.of(ThatMuch()) if comparison else None


@object_event.on("deal* [<comparison>] [{combat|noncombat}] damage [to <recipient>]")
def _deals(p: Parser, comparison: Comparison | None, sort: str | None, to: Noun | None) -> Happenings:
    return only_if(
        happening(Kind.DAMAGE, other=to, detail=sort, per=None if to else ("subject",)), _so_much(comparison)
    )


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
    return only_if(
        _receives(Kind.DAMAGE, source, detail=detail, per=None if source else ("other",)),
        both(_so_much(comparison), excess),
    )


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
    pattern = EventPattern(Kind.TARGET, CLAUSE_SUBJECT, selector_of(spell), player, detail=detail)
    return (Happening(pattern, other=source),)


object_event.add("become* the target of <targeter>", targeted_by)

player_event: Phrases[Happenings] = Phrases("player event")
player_event.add(DEALT, dealt)
player_event.add("is attacked", _receives(Kind.ATTACK, per=("other",)))
player_event.add("become* the target of <targeter>", targeted_by)
player_event.add("gain* [<comparison>] life", lambda p, n: only_if(by_player(Kind.GAIN_LIFE), _so_much(n)))
player_event.add("lose* [<comparison>] life", lambda p, n: only_if(by_player(Kind.LOSE_LIFE), _so_much(n)))
player_event.add("gain* or lose* life", by_player(Kind.GAIN_LIFE) + by_player(Kind.LOSE_LIFE))
player_event.add("lose* the game", by_player(Kind.LOSE_GAME))
player_event.add("draw* a card", by_player(Kind.DRAW))
player_event.add("draw* one or more cards", by_player(Kind.DRAW, per=("player",)))
player_event.add(
    "draw* your|their <ordinal> card <each turn>",
    lambda p, nth, when: only_if(by_player(Kind.DRAW, nth=nth), when[0]),
)
player_event.add(
    "draw* a card except the first one they|you draw in each of their|your draw steps",
    lambda p: only_if(
        by_player(Kind.DRAW), Unsettled("it is not the first card drawn in that player's draw step")
    ),
)
player_event.add("play* <single> [<origin>]", lambda p, noun, source: _plays(noun, source))
player_event.add("attack* [<recipient>]", lambda p, whom: _attacks(whom, None))
player_event.add("attack* [<recipient>] with <noun>", lambda p, whom, attackers: _attacks(whom, attackers))
player_event.add(
    "tap* <single> for (mana | <mana>)",
    lambda p, noun, _: by_player(Kind.ACTION, noun, detail="tap for mana"),
)
player_event.add("tap* <single>", lambda p, noun: _taps(noun))
player_event.add("turn* <single> face up", lambda p, noun: by_player(Kind.TURN_FACE_UP, noun))
player_event.add(
    "put* <noun> onto the battlefield", lambda p, noun: by_player(Kind.MOVE, noun, destination=ON_BATTLEFIELD)
)
player_event.add(
    "unlock* this door", lambda p: by_player(Kind.ACTION, Noun(THIS, "definite", OBJECT), detail="unlock")
)
player_event.add(
    "fully unlock* <single>", lambda p, noun: by_player(Kind.ACTION, noun, detail="fully unlock")
)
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
    return by_player(
        Kind.TAP, replace(noun, selector=substitute(noun.selector, Not(InState("tapped")), all_of()))
    )


def _plays(noun: Noun, source: Qualifier | None) -> Happenings:
    zones = (
        source.zones if source else frozenset({noun.zone}) if noun.nouns == {"card"} and noun.zone else None
    )
    played = by_player(Kind.PLAY_LAND, noun, origin=zones)
    return played if "land" in noun.nouns else played + by_player(Kind.CAST, noun, origin=zones)


def _attacks(whom: Noun | None, attackers: Noun | None) -> Happenings:
    """508.3d: once for the attack, or once for each player attacked."""
    per = ("other",) if whom and whom.how == "some" and whom.most == 1 else ()
    least = attackers.least if attackers and isinstance(attackers.least, int) else 1
    check(not (attackers and attackers.how == "definite" and isinstance(attackers.selector, Union)))
    exactly = None
    if attackers and attackers.most not in (None, 1):
        exactly = Compare(Count(narrowed(attackers.selector, InState("attacking"))), "==", least)
        attackers = replace(attackers, most=None)
    return happening(
        Kind.ATTACK, attackers, whom, player=CLAUSE_SUBJECT, per=per, at_least=least, condition=exactly
    )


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
        by_player(_TRANSITIVE[verb], noun)
        if verb in _TRANSITIVE
        else by_player(Kind.ACTION, noun, detail=verb)
        for verb in verbs
    )


player_event.add("next cast <noun>", lambda p, noun: by_player(Kind.CAST, noun))
player_event.add(
    "cast* <self> <origin>",
    lambda p, it, source: by_player(Kind.CAST, Noun(it, "definite", refer.SELF.nouns), origin=source.zones),
)
player_event.add(
    "kick* a spell", by_player(Kind.CAST, Noun(Every(InState("kicked"), STACK), "some", frozenset({"spell"})))
)
player_event.add(
    "remove* a <kind> counter from <single>",
    lambda p, kind, noun: by_player(Kind.REMOVE_COUNTERS, noun, detail=kind),
)


@player_event.on("cast* your|their <ordinal> <bare> <each turn>")
def _casts_nth(p: Parser, nth: int, noun: Noun, when: tuple[Condition | None]) -> Happenings:
    return only_if(by_player(Kind.CAST, replace(noun, how="some", plural=False), nth=nth), when[0])


@player_event.on(
    "activate* a [{loyalty|mana|exhaust|ninjutsu|boast|power-up}] ability [of <single>] [{that isn't a "
    "mana ability}]"
)
def _activates(p: Parser, sort: str | None, noun: Noun | None, not_mana: str | None) -> Happenings:
    if sort not in (None, "loyalty", "mana"):
        return only_if(by_player(Kind.ACTIVATE, noun, detail="other"), Unsettled(f"it is an {sort} ability"))
    return flat(
        by_player(Kind.ACTIVATE, noun, detail=d) for d in (("loyalty", "other") if not_mana else (sort,))
    )


ACTIONS = {
    "scry*": "scry", "surveil*": "surveil", "proliferate*": "proliferate", "investigate*": "investigate",
    "commit* a crime": "commit a crime", "roll* (a die | one or more dice)": "roll a die",
    "flip* a coin": "flip a coin", "win* a coin flip": "win a coin flip",
    "lose* a coin flip": "lose a coin flip", "clash*": "clash", "win* a clash": "win a clash",
    "clash* and win*": "win a clash", "search* your|their library": "search",
    "shuffle* your|their library": "shuffle", "complete* a dungeon": "complete a dungeon",
    "discover*": "discover", "collect* evidence": "collect evidence", "forage*": "forage",
    "give* a gift": "give a gift", "manifest* dread": "manifest dread",
    "become* the monarch": "become the monarch", "waterbend*": "waterbend", "earthbend*": "earthbend",
    "firebend*": "firebend", "airbend*": "airbend", "open* a attraction": "open an Attraction",
    "choose* a creature as your ring-bearer": "choose a Ring-bearer", "pay* life": "pay life",
    "roll* to visit your attractions": "visit", "planeswalk*": "planeswalk", "finish* voting": "vote",
}  # fmt: skip
for _pattern, _action in ACTIONS.items():
    player_event.add(_pattern, by_player(Kind.ACTION, detail=_action))
player_event.add(
    "roll* a (<comparison> [or higher] | <n> or <n> | natural <n>)",
    lambda p, *_: only_if(by_player(Kind.ACTION, detail="roll a die"), Unsettled("you " + p.said)),
)

# What may follow any verb phrase: a condition on the event, and whether it counts only the first.
rider: Phrases[tuple[Condition | None, int | None]] = Phrases("rider")
rider.add("during <player's> turn", lambda p, who: (TurnOf(who), None))
rider.add("during their turn", (TurnOf(EVENT_PLAYER), None))
rider.add(
    "during (combat | your main phase | your|their draw step | the declare attackers step)",
    lambda p: (Unsettled("it is " + p.said), None),
)
rider.add("for the <ordinal> time <each turn>", lambda p, nth, when: (when[0], nth))
rider.add("while <condition>", lambda p, condition: (condition, None))
rider.add("while saddled", (subject_is(InState("saddled")), None))
rider.add(
    "other than your first spell each turn",
    lambda p: (Unsettled("it is not your first spell this turn"), None),
)


rider.each(
    lambda p, *_: (Unsettled("it happens " + p.said), None),
    """
    using (teamwork | mana produced by <self>)
    without being played
    other than (the|your first <plain> [they cast | that player casts] each|that turn)
    during your untap step
    """,
)
