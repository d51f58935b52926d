"""What follows the head of a noun phrase: who controls it, where it is, what it has."""

from collections.abc import Callable
from typing import Any, Literal

from carddb.compiler import references as refer
from carddb.compiler.amounts import Comparison, StatName
from carddb.compiler.build import all_of, any_of, narrowed, negated
from carddb.compiler.kinds import COLOR_COUNT
from carddb.compiler.nouns import CARD_ZONES, STACK, Noun, Qualifier
from carddb.compiler.parser import Parser, check, need, rule
from carddb.compiler.phrases import Phrases, recogniser
from carddb.compiler.references import PLAYER
from carddb.compiler.scope import Referent
from engine.vocabulary.amounts import Count, Counters, Distinct, Stat
from engine.vocabulary.conditions import Compare, Is
from engine.vocabulary.filters import (
    Among,
    AttachedTo,
    CameFrom,
    ControlledBy,
    HasAbility,
    HasAttached,
    HasColor,
    HasCounter,
    HasKeyword,
    HasSubtype,
    HasSymbol,
    HasType,
    InCombatWith,
    InState,
    Named,
    Not,
    OwnedBy,
    Shares,
    Targets,
    Unseen,
    Where,
)
from engine.vocabulary.selectors import ALL_PLAYERS, CANDIDATE, OPPONENTS, THIS, YOU, Every, Linked, Partner
from engine.vocabulary.terms import Aspect, Chosen, Filter, Selector
from engine.words import BASIC_LAND_TYPES, EVERYWHERE, ON_BATTLEFIELD, Zone

ZONE_WORDS = {
    "graveyard": Zone.GRAVEYARD, "graveyards": Zone.GRAVEYARD, "hand": Zone.HAND, "hands": Zone.HAND,
    "library": Zone.LIBRARY, "libraries": Zone.LIBRARY,
}  # fmt: skip
_PILE = "{graveyard*|hand*|library*}"

place: Phrases[Qualifier] = Phrases("place")
place.add("exile", Qualifier(zones=frozenset({Zone.EXILE})))
place.add("the battlefield", Qualifier(zones=ON_BATTLEFIELD))
place.add("the stack", Qualifier(zones=STACK))
place.add("the command zone", Qualifier(zones=frozenset({Zone.COMMAND})))
place.add(
    f"[a | all | each | any | a single | the same] {_PILE}", lambda p, zone: Qualifier(zones=frozenset({ZONE_WORDS[zone]}))
)


@place.on(f"<player's> {_PILE} [[,] [or|and|and/or] {_PILE} [, or|and|and/or {_PILE}]]")
def _players_place(p: Parser, owner: Selector, *zones: str | None) -> Qualifier:
    owned = None if owner == ALL_PLAYERS else OwnedBy(owner)
    return Qualifier(owned, frozenset(ZONE_WORDS[zone] for zone in zones if zone))


place.add(
    "that {graveyard|hand|library}", lambda p, zone: _players_place(p, refer.that_player(p).selector, zone)
)

aspect: Phrases[Aspect] = Phrases("aspect")
for _name in ("color", "card type", "permanent type", "supertype", "creature type", "land type", "basic land type",
              "subtype", "name", "power", "toughness", "mana value", "controller"):  # fmt: skip
    aspect.add(f"{_name}*", _name)  # type: ignore[arg-type]
aspect.add("type*", "card type")
aspect.add("kind* of counter*", "counter")

# What follows "with" or "has".
feature: Phrases[Filter] = Phrases("feature")
feature.add("<object's> <stat>", lambda p, other, name: Where(Compare(Stat(name, CANDIDATE), "==", Stat(name, other))))
feature.add("<comparison> card types", lambda p, comparison: Where(comparison.of(Distinct("card type", CANDIDATE))))
feature.add(
    "greater power or toughness than <one>",
    lambda p, other: any_of(Where(Compare(Stat(name, CANDIDATE), ">", Stat(name, other))) for name in ("power", "toughness")),
)
feature.add("<keyword name> [ability*]", lambda p, test: test)
feature.add("a <keyword name> ability|cost", lambda p, test: test)
feature.add("no abilities", Not(HasAbility()))
feature.add("(a mana ability | mana abilities)", HasAbility("mana"))
feature.add("(a activated ability | activated abilities)", HasAbility("activated"))
feature.add("<mana> in its|their mana cost*", lambda p, symbol: HasSymbol(symbol))
feature.add("a mana cost that contains <mana>", lambda p, symbol: HasSymbol(symbol))
feature.add("[a] [<kind>] counter* on it|them|he|her", lambda p, kind: HasCounter(kind))
feature.add("no [<kind>] counters on it|them|he|her", lambda p, kind: Not(HasCounter(kind)))
feature.add("(the chosen name | that name | a name chosen for <self>)", Named(Chosen("name")))
feature.add("the same <aspect> as <set>", lambda p, what, others: Shares(what, others))
feature.add("a different <aspect> than|from <set>", lambda p, what, others: Not(Shares(what, others)))
feature.add("a basic land type", lambda p: _any_basic_type())
feature.add("<noun> attached to it|them", lambda p, noun: _attached(noun, p.said))
feature.add("a odd mana value", Where(Compare(Stat("mana value", CANDIDATE), "parity", 1)))
feature.add("a even mana value", Where(Compare(Stat("mana value", CANDIDATE), "parity", 0)))
feature.add("{odd|even} mana values", lambda p, odd: Where(Compare(Stat("mana value", CANDIDATE), "parity", int(odd == "odd"))))
feature.each(
    lambda p, *_: Unseen(f"with {p.said}"),
    """
    a adventure
    a single target
    [<comparison>] target*
    different names|powers|controllers
    different mana values
    the same name|controller
    mana cost <mana> [or <mana>]
    mana value of the chosen quality
    total <stat> <comparison>
    a [name|art|ability] sticker on it
    """,
)


def _any_basic_type() -> Filter:
    return any_of(map(HasSubtype, BASIC_LAND_TYPES))


def _attached(noun: Noun, words: str) -> Filter | None:
    if not isinstance(noun.selector, Every):
        return None
    if noun.least == 1 and (noun.most is None or "exactly" not in words):
        return HasAttached(noun.selector.filter)
    attached = Count(narrowed(noun.selector, AttachedTo(CANDIDATE)))
    return Where(Compare(attached, ">=" if noun.most is None else "==", noun.least))


@feature.on("<comparison> [<kind>] counter* on it|them|he|her")
def _so_many_counters(p: Parser, comparison: Comparison, kind: str | None) -> Filter:
    return Where(comparison.of(Counters(kind, CANDIDATE)))


@feature.on("[a] <stat> [{or|and|and/or} <stat>] [each] [of] <own comparison>")
def _stat(p: Parser, first: StatName, joiner: str | None, second: StatName | None, comparison: Comparison) -> Filter:
    tests = [Where(comparison.of(Stat(name, CANDIDATE))) for name in (first, second) if name]
    return all_of(*tests) if joiner == "and" else any_of(tests)


@rule("own comparison")
def _own_comparison(p: Parser) -> Comparison:
    """In "with toughness greater than its power", "its" is the object being described."""
    start, compared = p.at, p.words[p.at - 1]
    if p.take("greater|less than its|their", "equal to its|their") and (name := p.read("stat")) and name != compared and compared in ("power", "toughness") and name != "mana value":
        return Comparison(">" if p.words[start] == "greater" else "<" if p.words[start] == "less" else "==", Stat(name, CANDIDATE))
    p.at = start
    found: Comparison = p.need("comparison")
    return found


feature.add(
    "<stat> <n> [, <n> ,] or <n>",
    lambda p, name, *values: any_of(Where(Compare(Stat(name, CANDIDATE), "==", v)) for v in values if v is not None),
)
feature.add(
    "base power and toughness <size>",
    lambda p, size: all_of(
        Where(Compare(Stat("base power", CANDIDATE), "==", size[0])),
        Where(Compare(Stat("base toughness", CANDIDATE), "==", size[1])),
    ),
)


@feature.on("[a] {lesser|greater|equal | equal or lesser | lesser or equal} <stat> [than <one>]")
def _relative(p: Parser, how: str, name: StatName, other: Selector | None) -> Filter:
    relations: dict[str, Literal["<", ">", "==", "<="]] = {"lesser": "<", "greater": ">", "equal": "=="}
    return Where(Compare(Stat(name, CANDIDATE), relations.get(how, "<="), Stat(name, other or refer.it(p).selector)))


@feature.on("the {greatest|highest|least|lowest} <stat> [or tied for [the] greatest|least <stat>] [among <set>]")
def _extreme(p: Parser, which: str, name: StatName, _: object, among: Selector | None) -> Filter | None:
    over: Literal["greatest", "least"] = "greatest" if which in ("greatest", "highest") else "least"
    if among is None and p.words[p.start - 2] != "creature":
        return None
    return Where(Compare(Stat(name, CANDIDATE), "==", Stat(name, among or Every(HasType("Creature")), over)))


@rule("features")
def features(p: Parser) -> Filter:
    tests, conjunction = p.listed("feature", "and", "or", "and/or")
    return all_of(*tests) if conjunction == "and" else any_of(tests)


# What follows "is" or "that is", and most of which can also follow a head directly.
relation: Phrases[Filter] = Phrases("relation")
relation.add("named <name>", lambda p, name: Named(name))
relation.add("named <name> or <name>", lambda p, *names: any_of(map(Named, names)))
relation.add("not named <name>", lambda p, name: Not(Named(name)))
relation.add("attached to <set>", lambda p, host: AttachedTo(host))
relation.add("blocking <one>", lambda p, others: InCombatWith("blocking", others))
relation.add("blocked by <one>", lambda p, others: InCombatWith("blocked by", others))
relation.add("blocking or blocked by <one>", lambda p, others: InCombatWith("either", others))
relation.add("enchanted|equipped by <noun>", lambda p, noun: _attached(noun, p.said))
relation.add("controlled by <player>", lambda p, player: ControlledBy(player))
relation.add("played by <player>", lambda p, player: all_of(ControlledBy(player), InState("cast")))
relation.add("controlled by (the same player|opponent | different players)", lambda p: _alike(p))
relation.add("owned by <player>", lambda p, player: OwnedBy(player))
relation.add("paired with <one>", lambda p, other: _paired(other))
relation.add("of the chosen color*", HasColor(Chosen("color")))
relation.add("of that color", HasColor(Chosen("color")))
relation.add("of the color of your choice", HasColor(Chosen("color")))
relation.add("of (the chosen | that) creature type", HasSubtype(Chosen("creature type")))
relation.add("of the creature type of your choice", HasSubtype(Chosen("creature type")))
relation.add("of the chosen card type", HasType(Chosen("card type")))
relation.add("of (the chosen | that) [land] type", lambda p: _of_chosen_type(p))
relation.add("attacking <set>", lambda p, _: all_of(InState("attacking"), _attacking(p)))


def _alike(p: Parser) -> Filter:
    return all_of(ControlledBy(OPPONENTS) if "opponent" in p.said else None, Unseen(f"is {p.said}"))


def _attacking(p: Parser) -> Filter | None:
    """Whom a creature attacks is not on the board, but in a two-player game it can only be the other side."""
    check(p.words[p.start + 1] not in ("it",))
    return Not(ControlledBy(YOU)) if p.words[p.start + 1] == "you" else Unseen(p.said)


def _paired(other: Selector) -> Filter:
    if other == THIS:
        return Among(Partner())
    return all_of(InState("paired"), Where(Is(Partner(), Among(other))))


def chosen_type(p: Parser) -> Chosen:
    """Which kind "the chosen type" is, by what the card chooses."""
    for kind in ("basic land type", "land type", "card type", "creature type"):
        if kind in p.setting.chooses:
            return Chosen(kind)
    return Chosen("creature type")


def _of_chosen_type(p: Parser) -> Filter:
    kind = chosen_type(p)
    return HasType(kind) if kind.kind == "card type" else HasSubtype(kind)


# What follows "is".
being: Phrases[Filter] = Phrases("being")
being.add("<relation>", lambda p, test: test)
being.add("<quality>", lambda p, test: test)
being.add("<quality> or <quality>", lambda p, *tests: any_of(tests))
being.add("<quality> , <quality> , or|and/or <quality>", lambda p, *tests: any_of(tests))
being.add("<quality> with <features>", lambda p, *tests: all_of(*tests))
being.add("<quality> <relation>", lambda p, *tests: all_of(*tests))
being.add("<comparison> color*", lambda p, comparison: Where(comparison.of(COLOR_COUNT)))
being.add("all colors", Where(Compare(COLOR_COUNT, "==", 5)))
being.add("the chosen color", HasColor(Chosen("color")))
being.add("the chosen type", lambda p: _of_chosen_type(p))
being.add("not <being>", lambda p, test: negated(test))
being.add("attacking alone", lambda p: all_of(InState("attacking"), _alone()))
being.add("your commander", all_of(InState("commander"), OwnedBy(YOU)))
being.add("your ring-bearer", Unseen("is your Ring-bearer"))


def _alone() -> Filter:
    return Where(Compare(Count(Every(InState("attacking"))), "==", 1))


qualifier: Phrases[Qualifier] = Phrases("qualifier")


def _test(pattern: str, build: Callable[..., Filter | None]) -> None:
    qualifier.add(pattern, lambda p, *values: Qualifier(need(build(p, *values))))


@qualifier.on("<holder> {control*|own*|controlled | doesn't control|own | [both] own* and control* | control* but doesn't own | own but doesn't control | neither own nor control}")
def _held(p: Parser, player: Selector, verb: str) -> Qualifier:
    controls, owns = ControlledBy(player), OwnedBy(player)
    words = verb.replace("controls", "control").replace("controlled", "control").replace("owns", "own")
    tests: dict[str, Filter] = {
        "control": controls,
        "own": owns,
        "doesn't control": Not(controls),
        "doesn't own": Not(owns),
        "control but doesn't own": all_of(controls, Not(owns)),
        "own but doesn't control": all_of(owns, Not(controls)),
        "neither own nor control": all_of(Not(owns), Not(controls)),
    }
    return Qualifier(tests.get(words, all_of(owns, controls)))


_HOLDERS = frozenset(
    {"you", "your", "a", "target", "that", "they", "defending", "the", "each", "enchanted", "its", "another",
     "those", "attacking", "one", "opponents", "any", "other"}
)  # fmt: skip


@rule("holder", _HOLDERS.__contains__)
def holder(p: Parser) -> Selector | None:
    """The player in "creatures that player controls"."""
    if p.word not in _HOLDERS or not {"control", "controls", "own", "owns", "controlled", "cast", "casts"}.intersection(
        p.words[p.at + 1 : p.at + 8]
    ):
        return None
    if p.take("they"):
        return refer.that_player(p).selector
    player: Selector | None = p.read("player")
    return player


_test("with <features>", lambda p, test: test)
_test("[each] that [each] has <features>", lambda p, test: test)
_test("(without | that doesn't has) <features>", lambda p, test: negated(test))
_test("<relation>", lambda p, test: test)
_test("that <holder> control*", lambda p, player: ControlledBy(player))
_test("created with <self>", lambda p, _: Unseen(f"was {p.said}"))
_test("that share a <aspect>", lambda p, _: Unseen(p.said))
_test("<holder> already control*", lambda p, player: ControlledBy(player))
_test("(that was | that had been) attached to <one>", lambda p, host: AttachedTo(host))
_test("that is|was [each] <being>", lambda p, test: test)
_test("that isn't <being>", lambda p, test: negated(test))
_test("(other than | except [for] | , except for) <set>", lambda p, others: Not(Among(others)))
_test("that share* (a | at least one) <aspect> with <set>", lambda p, what, others: Shares(what, others))
_test("that (doesn't share a | share* no) <aspect> with <set>", lambda p, what, others: Not(Shares(what, others)))
_test("that target* [{only}] <set>", lambda p, only, what: Targets(what, bool(only)))
_test("that target* only a single <bare>", lambda p, noun: Targets(noun.selector, True))
_test("(it | this creature | ~) is blocking", lambda p: InCombatWith("blocked by", refer.it(p).selector if p.words[p.start] == "it" else THIS))
_test("<holder> cast*", lambda p, player: ControlledBy(player) if _of_a_spell(p) and not p.sees("this") else None)
_test("but doesn't own", lambda p: Not(OwnedBy(YOU)) if p.words[p.start - 2] == "you" else None)
_test("[that was] cast from <place>", lambda p, where: _came_from(where))
_test("from <place>", lambda p, where: _came_from(where) if _of_a_spell(p) else None)
_test("from <place> or [from] <place>", lambda p, *places: any_of(map(_came_from, places)) if _of_a_spell(p) else None)
_test("from anywhere other than <place>", lambda p, where: Not(_came_from(where)) if _of_a_spell(p) else None)
_test("<history>", lambda p, words: Unseen(words))
qualifier.add("on the battlefield", Qualifier(zones=ON_BATTLEFIELD))


def _of_a_spell(p: Parser) -> bool:
    """Whether the nearest noun before the phrase is "spell"."""
    nouns = [word for word in p.words[: p.start] if word in ("spell", "spells", "card", "cards", "counter", "counters")]
    return bool(nouns) and nouns[-1].startswith("spell")


def _came_from(where: Qualifier) -> Filter:
    return any_of(CameFrom(zone) for zone in sorted(need(where.zones)))


@qualifier.on(
    "[that was] {exiled|sacrificed|discarded|destroyed|milled|revealed|returned|tapped|untapped|created|chosen|countered|drawn | dealt damage} this way",
    "(you | they | that player) {exiled|sacrificed|discarded|milled|revealed|returned|tapped} this way",
)
def _this_way(p: Parser, verb: str) -> Qualifier:
    done = need(refer.done_to(p, verb))
    return Qualifier(among=done.selector, hidden=done.hidden)


qualifier.add("[that] (died | put into <place>) this way", lambda p, _: _went(p))
qualifier.add("put onto the battlefield this way", lambda p: _went(p))
qualifier.add("(returned to | shuffled into) <place> this way", lambda p, _: _went(p))


def _went(p: Parser) -> Qualifier:
    done = need(refer.last_moved(p))
    return Qualifier(among=done.selector, hidden=done.hidden)


@qualifier.on("from among <single>", "among <single>")
def _from_among(p: Parser, group: Noun) -> Qualifier | None:
    if p.words[p.start] == "among" and group.how != "definite":
        return None
    return Qualifier(among=group.selector, hidden=group.hidden) if not group.is_player else None


# Only cards have a place; "return a creature to its owner's hand" must not read one.
card_qualifier: Phrases[Qualifier] = Phrases("card qualifier")
card_qualifier.add("<qualifier>", lambda p, found: found)
card_qualifier.add("[that is] in|from <place>", lambda p, where: where)
card_qualifier.add("in the {hand|graveyard} of <player>", lambda p, zone, owner: _players_place(p, owner, zone))
card_qualifier.add("that isn't on the battlefield", Qualifier(zones=CARD_ZONES | STACK))
card_qualifier.add("not on the battlefield", Qualifier(zones=EVERYWHERE - ON_BATTLEFIELD))
card_qualifier.add("on the battlefield or in the command zone", Qualifier(zones=ON_BATTLEFIELD | {Zone.COMMAND}))
card_qualifier.add("with <comparison> card types among them", lambda p, _: Qualifier(Unseen(p.said)))
card_qualifier.add("in hand", Qualifier(zones=frozenset({Zone.HAND})))
card_qualifier.add("[you own] exiled with (<self> | it)", lambda p, _: Qualifier(OwnedBy(YOU) if p.words[p.start] == "you" else None, among=Linked()))
card_qualifier.add("used to craft (<self> | it)", lambda p, _: Qualifier(among=Linked()))


@card_qualifier.on("in|from <place> and|or|and/or [in|from] <place>")
def _two_places(p: Parser, first: Qualifier, second: Qualifier) -> Qualifier | None:
    owners = {first.filter, second.filter} - {None}
    if len(owners) > 1:
        return None
    return Qualifier(next(iter(owners), None), need(first.zones) | need(second.zones))


@card_qualifier.on("from|in it|there")
def _from_it(p: Parser) -> Qualifier:
    """The hand or graveyard just spoken of."""
    pile = need(refer.latest(p, lambda referent: "pile" in referent.nouns))
    return Qualifier(among=pile.selector, hidden=pile.hidden)


player_qualifier: Phrases[Qualifier] = Phrases("player qualifier")
player_qualifier.add("other than <player>", lambda p, other: Qualifier(Not(Among(other))))
player_qualifier.add("who <candidate's state>", lambda p, condition: Qualifier(Where(condition)))
player_qualifier.add(
    "with <how much> card* in hand", lambda p, comparison: Qualifier(Where(comparison.of(Stat("hand size", CANDIDATE))))
)
player_qualifier.add("dealt damage [by <one>] this turn", lambda p, _: Qualifier(Unseen(f"was {p.said}")))
player_qualifier.add("dealt damage this way", lambda p: _this_way(p, "dealt damage"))


@player_qualifier.on("with the {most|highest|lowest|least} life [total] [or tied for [the] most life]")
def _most_life(p: Parser, which: str) -> Qualifier:
    extreme = Stat("life", ALL_PLAYERS, "greatest" if which in ("most", "highest") else "least")
    return Qualifier(Where(Compare(Stat("life", CANDIDATE), "==", extreme)))


@rule("candidate's state")
def _candidates_state(p: Parser) -> Any:
    subject = p.scope.subject
    p.note(subject=CANDIDATE)
    p.mention(Referent(CANDIDATE, PLAYER))
    state = p.need("player state")
    p.note(subject=subject)
    refer.forget(p, CANDIDATE)
    return state


recogniser(
    "period",
    """
    this turn|combat|game
    [during] last turn
    during <player's> last turn
    since [the beginning of] your last upkeep|turn
    since your last turn ended
    since the beginning of (the | your most recent) turn
    before it this turn
    """,
)
# What an object did or had done to it earlier, which no board shows.
recogniser(
    "deed",
    """
    [hasn't|didn't] attacked|blocked|attack|block [or blocked|attacked | or was blocked [by <one>]] [<one>] <period>
    [was|wasn't | has been | hasn't been] dealt [excess] [combat|noncombat] damage [by <one>] <period>
    [has|hasn't] dealt [combat] damage [to <set>] (<period> | yet)
    [didn't] entered|enter [the battlefield] [under <player's> control] <period>
    [was] blocked by <one> <period>
    [was] put there [from anywhere | from <place>] <period>
    [was] put into <place> from (anywhere | <place>) <period>
    [was|wasn't] cast|milled|discarded|surveilled|activated|sacrificed|cycled [or discarded] <period>
    [was] turned face up <period>
    was blocked <period>
    regenerated <period>
    didn't (deal combat damage to a creature | attack or come under your control) <period>
    enlisted a creature <period>
    crewed|saddled|convoked <one> [<period>]
    came under your control <period>
    died|left [the battlefield] [under <player's> control] <period>
    """,
)
recogniser(
    "history",
    """
    that <deed>
    dealt damage [by <one>] this turn
    put into <place> from (anywhere | <place>) this turn
    you [has] cast|cycled|discarded|attacked|sacrificed [or discarded] <period>
    <player> has|hasn't controlled continuously <period>
    (crewed | saddled) by <one> this turn
    """,
)
