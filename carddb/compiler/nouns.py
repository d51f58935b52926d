"""Noun phrases: a determiner, a head and its qualifiers, or a name or pronoun.

`noun` reads one as written. The rules built on it say how it is used: `object` is acted on, `set` is
counted or tested, `player` is a player.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from carddb.compiler import references as refer
from carddb.compiler.build import all_of, any_of, conjuncts, narrowed, nodes, union
from carddb.compiler.kinds import TOKEN, Head, Kind, atom_of
from carddb.compiler.parser import Parser, check, need, rule
from carddb.compiler.phrases import Phrases
from carddb.compiler.references import OBJECT, PLAYER, SELF
from carddb.compiler.scope import Referent
from engine.vocabulary.filters import ANYTHING, Among, ControlledBy, HasCounter, HasKeyword, HasType, InState, Not, OwnedBy
from engine.vocabulary.selectors import (
    ALL_PLAYERS,
    HOST,
    OPPONENTS,
    YOU,
    ControllerOf,
    Every,
    Only,
    OwnerOf,
    Pick,
    Players,
    Target,
    That,
)
from engine.vocabulary.terms import Amount, Filter, Selector
from engine.words import EVERYWHERE, ON_BATTLEFIELD, Zone

STACK = frozenset({Zone.STACK})
CARD_ZONES = EVERYWHERE - ON_BATTLEFIELD - STACK
HIDDEN = (Zone.HAND, Zone.LIBRARY)
ANY_TARGET = union(
    (Every(any_of(map(HasType, ("Creature", "Planeswalker", "Battle")))), ALL_PLAYERS)  # 115.4
)
_FORM_ZONES = {"card": CARD_ZONES, "spell": STACK, "source": EVERYWHERE}
# After "and" and a noun phrase, one of these shows that a new clause has begun.
VERBS = frozenset(
    "get gets gain gains lose loses draw draws has is becomes become deal deals can't can may discard discards "
    "create creates sacrifice sacrifices mill mills put puts doesn't fights exile exiles return returns reveals "
    "must attacks blocks scry enters enter shuffles control controls cost skip search searches pay was".split()
)


class Noun(Struct, frozen=True):
    """For "some" ("a creature", "two lands") and "all", `selector` is everything that fits."""

    selector: Selector
    how: Literal["definite", "target", "all", "some"]
    nouns: frozenset[str]
    plural: bool = False
    least: Amount = 1
    most: Amount | None = 1
    zone: Zone | None = None
    hidden: bool = False
    unplaced: bool = False  # a card whose zone the phrase does not give

    @property
    def is_player(self) -> bool:
        return self.nouns == PLAYER

    def referent(self, selector: Selector | None = None) -> Referent:
        return Referent(selector or self.selector, self.nouns, self.plural, self.zone, hidden=self.hidden)


class Qualifier(Struct, frozen=True):
    """What follows a head: a test, the zones, or a group to choose among."""

    filter: Filter | None = None
    zones: frozenset[Zone] | None = None
    among: Selector | None = None
    hidden: bool = False


class Determiner(Struct, frozen=True):
    how: Literal["target", "all", "some"]
    least: Amount = 1
    most: Amount | None = 1
    other: bool = False


def named(p: Parser, referent: Referent) -> Noun:
    """A definite noun phrase, which becomes the latest thing mentioned."""
    if referent.selector != YOU:
        p.mention(replace(referent, aside=False, by_verb_only=False) if referent.aside or referent.by_verb_only else referent)
    return Noun(
        referent.selector, "definite", referent.nouns, referent.plural, zone=referent.zone, hidden=referent.hidden
    )


how_many: Phrases[Determiner] = Phrases("how many")
how_many.add("a", Determiner("some"))
how_many.add("another", Determiner("some", other=True))
how_many.add("any number of", Determiner("some", 0, None))
how_many.add("[exactly] <number>", lambda p, n: Determiner("some", n, n))
how_many.add("up to <number>", lambda p, n: Determiner("some", 0, n))
how_many.add("(<number> or more | at least <number>)", lambda p, n: Determiner("some", n, None))
how_many.add("(one or two | one , two , or three)", lambda p: Determiner("some", 1, 2 + ("," in p.said)))
how_many.add("a second|third", Determiner("some", other=True))


def _determiner(p: Parser) -> tuple[Determiner, bool]:
    """The determiner, and whether there was one: a bare noun has to be plural."""
    start = p.at
    if p.take("each|all|every"):
        found = Determiner("all")
    elif p.take("any") and not p.sees("number"):
        found = Determiner("some")
    else:
        p.at = start
        found = p.read("how many") or Determiner("all")
    written = p.at > start
    other = p.take("other") or found.other
    if p.take("target"):
        found = replace(found, how="target")
        written = True
    return (replace(found, other=True) if other else found), written


@rule("described", "each|all|every|any|other|target <how many> <head>")
def described(p: Parser) -> Noun | None:
    determiner, written = _determiner(p)
    head: Head = p.need("head")
    check(written or head.plural is not False)
    noun = _qualified(p, head, determiner)
    while written and p.word in ("or", "and/or") and (more := _alternative(p, determiner)):
        noun = replace(noun, selector=union((noun.selector, more.selector)), nouns=noun.nouns | more.nouns)
    if determiner.how != "target":
        return noun
    if noun.unplaced:  # a later noun in the list may say where
        return noun if p.sees("and|,") and "target" in p.words[p.at :] else None
    return targeted(p, noun)


def _alternative(p: Parser, determiner: Determiner) -> Noun | None:
    """The second half of "a creature with flying or artifact you control"."""
    start = p.at
    p.next()
    head = p.read("head") if p.word not in ("enchanted", "equipped") else None
    if head is None:
        p.at = start
    return head and _qualified(p, head, determiner)


def targeted(p: Parser, noun: Noun) -> Noun:
    target = Target(p.slot("target"), noun.selector, noun.least, noun.most)
    _imply_controller(p, noun, target)
    p.mention(noun.referent(target))
    return replace(noun, selector=target, how="target")


def _imply_controller(p: Parser, noun: Noun, selector: Selector) -> None:
    """After "target creature an opponent controls", "that player" is its controller."""
    if "opponent" in (said := p.words[: p.at]) or "player" in said:
        for node in nodes(noun.selector):
            if getattr(node, "players", None) in (OPPONENTS, ALL_PLAYERS):
                holder = ControllerOf if isinstance(node, ControlledBy) else OwnerOf
                p.mention(Referent(holder(selector), PLAYER, aside=True))


@rule("bare", "other <head>")
def bare(p: Parser) -> Noun:
    """A head and qualifiers with no determiner, as after "for each" or "enchant"."""
    other = p.take("other")
    determiner = Determiner("all", other=other)
    return _qualified(p, p.need("head"), determiner)


@rule("plain", "<head>")
def plain(p: Parser) -> Noun:
    """A head alone, for a pattern that reads what follows by itself."""
    head: Head = p.need("head")
    return Noun(_selector(head.kinds, [], Qualifier()), "all", head.nouns, head.plural is not False)


def _qualified(p: Parser, head: Head, determiner: Determiner) -> Noun:
    known, nouns = len(p.scope.referents), head.nouns
    tests: list[Filter] = []
    if determiner.other:
        tests += [Not(Among(one)) for one in _others(p, nouns, determiner.how == "target")]
    kinds, place = head.kinds, Qualifier()
    name = "player qualifier" if nouns == PLAYER else "card qualifier" if "card" in nouns or "commander" in nouns else "qualifier"
    while qualifier := p.read(name):
        if qualifier.zones or qualifier.among:
            check(not place.among)
            place = replace(qualifier, zones=qualifier.zones or place.zones)
        if isinstance(qualifier.filter, HasKeyword) and len(kinds) > 1 and kinds[-1].nouns == {"creature"}:
            kinds = (*kinds[:-1], replace(kinds[-1], filter=all_of(kinds[-1].filter, qualifier.filter)))
        elif qualifier.filter:
            tests.append(qualifier.filter)
    refer.in_passing(p, known)
    selector = _selector(kinds, tests, place)
    zones = place.zones or (selector.zones if isinstance(selector, Every) else ())
    zone = next(iter(zones)) if len(zones) == 1 else None
    plural = determiner.most != 1 or (determiner.how == "all" and head.plural is not False)
    return Noun(
        selector,
        determiner.how,
        nouns,
        plural,
        determiner.least,
        determiner.most,
        zone,
        place.hidden or zone in HIDDEN,
        any(kind.form == "card" and HasCounter("time") not in nodes(kind.filter) for kind in kinds)
        and not (place.zones or place.among),
    )


def _others(p: Parser, nouns: frozenset[str], is_target: bool) -> list[Selector]:
    if nouns != PLAYER:
        return refer.other_than(p, nouns, is_target)
    earlier = refer.latest(p, lambda referent: referent.nouns == PLAYER and not referent.plural)
    return [earlier.selector if earlier else YOU]


def _selector(kinds: tuple[Kind, ...], tests: list[Filter], place: Qualifier) -> Selector:
    by_zones: dict[frozenset[Zone], list[Filter]] = {}
    players: list[Selector] = []
    for kind in kinds:
        if kind.form in ("player", "opponent"):
            who: Literal["all", "opponents", "attacking"] = "all" if kind.form == "player" else "opponents"
            check(kind.filter in (ANYTHING, InState("attacking")))
            own = tests if len(kinds) == 1 else [t for t in tests if isinstance(t, Not) and isinstance(t.member, Among)]
            players.append(Players(who if kind.filter == ANYTHING else "attacking", all_of(*own) if own else None))
            continue
        zones = place.zones or _FORM_ZONES.get(kind.form, ON_BATTLEFIELD)
        if HasCounter("time") in nodes(kind.filter):  # "permanent or suspended card"
            zones = frozenset({Zone.EXILE})
        implied: Filter | None = None
        if kind.form == "card" and not (place.zones or place.among):
            implied = Not(TOKEN)
        elif kind.form == "permanent" and (zones != ON_BATTLEFIELD or place.among):
            implied = InState("permanent")
        by_zones.setdefault(zones, []).append(all_of(kind.filter, implied))
    objects: list[Selector] = []
    for zones, filters in by_zones.items():
        test = all_of(any_of(filters), *tests)
        if place.among is None:
            objects.append(Every(test, zones))
        else:
            objects.append(place.among if test == ANYTHING else narrowed(place.among, test))
    return union(objects + players)


@rule("single", "<definite> <described>")
def single(p: Parser) -> Noun | None:
    """One noun phrase, with any "'s controller" after it."""
    start, scope = p.at, p.scope
    noun: Noun | None = p.read("definite")
    if noun is None or atom_of(p, p.word):
        end, after = p.at, p.scope
        p.at, p.scope = start, scope
        if (longer := p.read("described")) and p.at > end:
            noun = longer
        else:
            p.at, p.scope = end, after
    if noun and p.word == "'s" and not noun.is_player and p.take("'s controller*|owner*"):
        holder = ControllerOf if p.words[p.at - 1].startswith("c") else OwnerOf
        return named(p, Referent(holder(noun.selector), PLAYER, noun.plural))
    return noun


def _joined(p: Parser, as_subject: bool) -> Noun:
    members: list[Noun] = [p.need("single")]
    good = (1, p.at, p.scope)
    while p.word in (",", "and", "or", "and/or"):
        listed = p.take(",")
        joiner = p.next() if p.word in ("and", "or", "and/or") else ""
        if joiner and listed == (len(members) == good[0]):
            break
        if not (member := p.read("single")) or (not as_subject and (p.word in VERBS or p.word == "'s")):
            break
        members.append(member)
        if joiner:
            good = (len(members), p.at, p.scope)
            either = "" if joiner == "and" else joiner
    count, p.at, p.scope = good
    return members[0] if count == 1 else _together(p, members[:count], either)


def _together(p: Parser, members: list[Noun], either: str) -> Noun:
    """ "Or" gives a choice among them; "and" gives them all."""
    nouns = frozenset().union(*(member.nouns for member in members))
    hidden, unplaced = any(m.hidden for m in members), any(m.unplaced for m in members)
    zone = members[0].zone if len({member.zone for member in members}) == 1 else None
    if either == "and/or" and p.scope.resolving and all(member.how == "some" for member in members):
        return replace(members[-1], selector=_shared_source(members), nouns=nouns, plural=True, least=0, most=len(members))
    if either and not all(member.how == "all" for member in members):
        most = None if any(member.most is None for member in members) else 1
        if unplaced and not members[-1].unplaced and p.scope.resolving:  # "an Elf card or a land card from your hand"
            return replace(members[-1], selector=_shared_source(members), nouns=nouns)
        selector = union(member.selector for member in members)
        return Noun(selector, "some", nouns, most is None, 1, most, zone, hidden, unplaced)
    if unplaced and not members[-1].unplaced:  # "a creature card and a land card from your graveyard"
        members = [*(_placed_like(member, members[-1], p) for member in members[:-1]), members[-1]]
        unplaced = False
    selectors = [pick(p, m) if m.how == "some" and p.scope.resolving else m.selector for m in members]
    check(p.scope.resolving or not any(m.how == "some" and m.most is not None for m in members))
    how: Literal["all", "definite"] = "all" if any(m.how == "all" for m in members) else "definite"
    noun = Noun(union(selectors), how, nouns, True, zone=zone, hidden=hidden, unplaced=unplaced)
    if how == "definite":
        p.mention(replace(noun.referent(), aside=nouns == PLAYER))
    return noun


def _placed_like(member: Noun, last: Noun, p: Parser) -> Noun:
    if not member.unplaced:
        return member
    source = last.selector.among if isinstance(last.selector, Target) else last.selector
    check(isinstance(member.selector, Every) and isinstance(source, Every))
    assert isinstance(member.selector, Every) and isinstance(source, Every)
    owners = (test for test in conjuncts(source.filter) if isinstance(test, OwnedBy))
    placed = replace(member, selector=Every(all_of(member.selector.filter, *owners), source.zones), zone=last.zone, unplaced=False)
    return targeted(p, placed) if member.how == "target" else placed


def _shared_source(members: list[Noun]) -> Selector:
    """Cards that are given no place of their own are where the last one is."""
    last = members[-1].selector
    if members[-1].unplaced or not any(member.unplaced for member in members):
        return union(member.selector for member in members)
    check(all(isinstance(member.selector, Every) for member in members[:-1]))
    tests = [member.selector.filter for member in members[:-1] if isinstance(member.selector, Every)]
    if isinstance(last, Only):
        return Only(last.among, any_of([*tests, last.filter]))
    check(isinstance(last, Every))
    assert isinstance(last, Every)
    owners = [node for node in nodes(last) if isinstance(node, OwnedBy)]
    return union([*(Every(all_of(test, *owners), last.zones) for test in tests), last])


@rule("noun", "<single>")
def noun_phrase(p: Parser) -> Noun:
    return _joined(p, as_subject=False)


@rule("subject", "<single>")
def subject(p: Parser) -> Noun:
    return _joined(p, as_subject=True)


def pick(p: Parser, noun: Noun, chooser: Selector | None = None, at_random: bool = False) -> Pick:
    slot = p.slot("pick")
    _imply_controller(p, noun, That(slot))
    p.mention(replace(noun.referent(That(slot)), among=noun.selector))
    return Pick(slot, noun.selector, noun.least, noun.most, None if chooser == YOU else chooser, at_random)


def actor(p: Parser) -> Selector:
    """The player who carries out the clause being read."""
    who = p.scope.subject or YOU
    if who != YOU and (known := refer.about(p, who)):
        check("player" in known.nouns)
    return who


def chosen_from(p: Parser, noun: Noun) -> Noun:
    """The noun as the object of a verb, with any choice that it needs and the words about that choice."""
    at_random = p.take("at random", "chosen at random")
    chooser = p.read("chooser")
    if noun.how != "some":
        check(not at_random or noun.how == "target")
        if chooser and p.word in ("they", "that") and (more := p.read("qualifier")):  # "target creature of an opponent's choice they control"
            check(isinstance(noun.selector, Target) and more.filter)
            assert isinstance(noun.selector, Target)
            target = replace(noun.selector, among=narrowed(noun.selector.among, more.filter))
            p.note(referents=tuple(r for r in p.scope.referents if r.selector != noun.selector))
            return named(p, noun.referent(target))
        return noun
    doer = refer.about(p, p.scope.subject)
    chooser = chooser or (doer.selector if doer and doer.nouns == PLAYER else None)
    return replace(noun, selector=pick(p, noun, chooser, at_random), how="definite")


chooser: Phrases[Selector] = Phrases("chooser")
chooser.add("of <player's> choice", lambda p, player: player)


@chooser.on("of a opponent 's choice they|who")
def _by_an_opponent(p: Parser) -> Selector:
    p.at -= 1
    p.mention(Referent(OPPONENTS, PLAYER, aside=True))
    return OPPONENTS


@rule("thing", "<single>")
def thing(p: Parser) -> Noun:
    """What a verb acts on."""
    noun: Noun = p.need("noun")
    check(not noun.unplaced)
    return chosen_from(p, noun)


@rule("object", "<single>")
def acted_on(p: Parser) -> Selector:
    noun: Noun = p.need("thing")
    return noun.selector


@rule("another object")
def another_object(p: Parser) -> Noun:
    """The object of a verb whose subject it can't be: in "this creature deals 1 damage to it"."""
    if p.word == "it":
        p.at += 1
        return named(p, refer.it(p, besides=p.scope.subject))
    noun: Noun = p.need("thing")
    return noun


@rule("original")
def original(p: Parser) -> Noun:
    """What is copied, which is never the thing that becomes the copy."""
    every = p.scope.referents
    others = tuple(referent for referent in every if referent.selector != p.scope.subject)
    if p.word != "that" or len(others) == len(every):
        return another_object(p)
    p.note(referents=others)
    noun: Noun = p.need("thing")
    p.note(referents=every)
    return noun


def as_set(noun: Noun) -> Selector:
    check((noun.how != "some" or noun.least in (0, 1)) and not (noun.how == "target" and noun.unplaced))
    return noun.selector


@rule("set", "<single>")
def any_of_them(p: Parser) -> Selector:
    """Everything that fits, where "a creature" means any."""
    return as_set(p.need("noun"))


@rule("one", "<single>")
def one(p: Parser) -> Selector:
    """Like `set`, but never joined by "and" or "or"."""
    return as_set(p.need("single"))


@rule("player", "you|your|they|them|its|their|his|her|a|another|any|each|all|every|target|that|those|the|defending|attacking|enchanted|other|one|up|two|~|this|player*|opponent*|equipped")
def player(p: Parser) -> Selector:
    noun: Noun = p.need("single")
    check("player" in noun.nouns)
    return as_set(noun)


@rule("player's", "<player>")
def players_own(p: Parser) -> Selector:
    if p.take("your"):
        if p.take("opponents 's"):
            return OPPONENTS
        p.take("team 's")
        return YOU
    if p.take("their"):
        doer = refer.about(p, p.scope.subject)
        if p.word in ("owner", "owners", "controller", "controllers"):
            p.at -= 1
        else:
            p.take("own")
            return (doer if doer and doer.nouns == PLAYER else refer.that_player(p)).selector
    whose: Selector = p.need("player")
    check(p.take("'s"))
    return whose


@rule("object's", "its|his|her|their|~|this|that|those|the|target|enchanted|equipped|each|another|up|any|a")
def objects_own(p: Parser) -> Selector:
    if p.take("its"):
        return refer.it(p).selector
    if p.take("his|her"):
        return refer.itself(p).selector
    if p.take("their"):
        return refer.those_objects(p).selector
    noun: Noun = p.need("single")
    check(p.take("'s") and not noun.is_player and noun.how != "some")
    return noun.selector


@rule("self", "~|this|it|he|her|they")
def own(p: Parser) -> Selector:
    noun: Noun = p.need("definite")
    check(noun.nouns == SELF.nouns)
    return noun.selector


def controlled(noun: Noun, by: Selector) -> Noun:
    """A player sacrifices only what they control (701.21a)."""
    if noun.how not in ("some", "all") or ControlledBy(by) in conjuncts(getattr(noun.selector, "filter", ANYTHING)):
        return noun
    return replace(noun, selector=narrowed(noun.selector, ControlledBy(by)))


