"""Statements about the game, after "if", "unless" and "as long as"; and durations."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from carddb.compiler import references as refer
from carddb.compiler.amounts import Comparison
from carddb.compiler.build import all_of, any_of, cards_in, exists, narrowed, negated, nodes, plus, substitute, unless
from carddb.compiler.nouns import VERBS, Noun, Qualifier
from carddb.compiler.parser import Parser, check, need, rule
from carddb.compiler.phrases import Phrases
from carddb.compiler.references import PLAYER
from carddb.compiler.scope import Referent
from engine.vocabulary.amounts import Count, Counters, Party, Stat, Times, Untracked
from engine.vocabulary.conditions import AllOf, AnyOf, Compare, Did, Is, TurnOf, Unless, Unsettled
from engine.vocabulary.filters import Among, CameFrom, ControlledBy, InState, InZone, Not, OwnedBy, Shares, Targets, Where
from engine.vocabulary.instructions import FOREVER, UNTIL_END_OF_TURN, Duration
from engine.vocabulary.selectors import CANDIDATE, THIS, YOU, Every, Linked, Only, Players
from engine.vocabulary.terms import Amount, Condition, Filter, Selector
from engine.words import ON_BATTLEFIELD, Zone

# "If its dash cost was paid" asks about this state.
CAST_STATES = {
    "dash": "dashed", "blitz": "blitzed", "evoke": "evoked", "kicker": "kicked", "surge": "surged",
    "spectacle": "spectacle", "prowl": "prowled", "madness": "madness", "emerge": "emerged", "sneak": "sneaked",
    "freerunning": "freerunning", "mayhem": "mayhem", "warp": "warped", "impending": "impending",
    "offspring": "offspring", "awaken": "awakened", "squad": "squad", "gift": "promised", "replicate": "replicated",
    "conspire": "conspired", "casualty": "casualty",
}  # fmt: skip


@rule("condition")
def condition(p: Parser) -> Condition:
    first: Condition = p.need("statement")
    for joiner, join in (("and", AllOf), ("or", AnyOf)):
        members = [first]
        while more := p.after(joiner, "statement") or p.after(f"{joiner} if", "statement"):
            members.append(more)
        if len(members) > 1:
            return join(tuple(members))
    return first


statement: Phrases[Condition] = Phrases("statement")
statement.add("<claim>", lambda p, claim: claim)
statement.add("it is <player's> turn", lambda p, who: TurnOf(who))
statement.add("it (is not | isn't) <player's> turn", lambda p, who: Unless(TurnOf(who)))
statement.add("there is <how much> <counted>", lambda p, comparison, n: comparison.of(n))
statement.add("<how much> [<kind>] counter* is on <one>", lambda p, comparison, kind, on: comparison.of(Counters(kind, on)))
statement.add("<amount> is|was|remains <comparison>", lambda p, n, comparison: _compared(p, n, comparison))
statement.add("no <bare> is on the battlefield", lambda p, noun: Unless(exists(noun.selector)))
statement.add("no <bare> is <being>", lambda p, noun, test: Unless(exists(narrowed(noun.selector, test))))
statement.add("there is <bare>", lambda p, noun: exists(noun.selector) if noun.plural and not noun.unplaced else None)
statement.add("<how much> <plain> (is | has been) exiled with <one>", lambda p, c, noun, _: c.of(Count(_placed_in(Linked(), noun))))
statement.add("<how much> <plain> is in <place>", lambda p, c, noun, where: c.of(Count(_placed(noun.selector, where))))
statement.add(
    "a <plain> and a <plain> is in <place>",
    lambda p, first, second, where: AllOf(tuple(exists(_placed(noun.selector, where)) for noun in (first, second))),
)
statement.add(
    "<player's> {library|graveyard} has <how much> cards in it",
    lambda p, whose, zone, c: c.of(Stat("library size" if zone == "library" else "graveyard size", whose, "greatest")),
)
statement.add(
    "a {library|graveyard} has <how much> cards in it",
    lambda p, zone, c: Is(Players("all"), Where(c.of(Stat("library size" if zone == "library" else "graveyard size", CANDIDATE))), True),
)
statement.add("(the gift was | a gift was) promised", Is(THIS, InState("promised")))
statement.add("the gift wasn't promised", Is(THIS, Not(InState("promised"))))
statement.add("tribute wasn't paid", Is(THIS, Not(InState("tribute paid"))))
statement.add("<past>", lambda p, happened: happened)


def _placed_in(linked: Linked, noun: Noun) -> Selector:
    return linked if noun.nouns == {"card"} else Linked(filter=getattr(noun.selector, "filter", None))


def _compared(p: Parser, amount: Amount, comparison: Comparison) -> Condition | None:
    if isinstance(amount, int):
        return None
    check(not p.sees("card*|creature*|counter*"))
    if isinstance(amount, Stat) and amount.of not in [r.selector for r in p.scope.referents if not r.aside]:
        if known := refer.about(p, amount.of):
            p.mention(replace(known, aside=False))  # "if its power is 4 or greater, it ..."
    if isinstance(amount, Stat) and isinstance(amount.of, Players) and amount.of != YOU:  # "an opponent's life total"
        return Is(amount.of, Where(substitute(comparison.of(amount), amount.of, CANDIDATE)), some=True)
    return Unsettled(p.said) if isinstance(amount, Untracked) else comparison.of(amount)


@statement.on("there is <noun> and <noun> in <place>")
def _two_cards(p: Parser, first: Noun, second: Noun, where: Qualifier) -> Condition:
    return AllOf(tuple(exists(_placed(noun.selector, where)) for noun in (first, second)))


statement.add(
    "there is a <bare> and a <bare>",
    lambda p, first, second: AllOf((exists(_placed(first.selector, Qualifier(OwnedBy(YOU), second.selector.zones))), exists(second.selector)))
    if first.unplaced and isinstance(second.selector, Every) and OwnedBy(YOU) in nodes(second.selector)
    else None,
)


def _placed(selector: Selector, where: Qualifier) -> Selector:
    check(isinstance(selector, Every))
    assert isinstance(selector, Every)
    return Every(all_of(selector.filter, where.filter), need(where.zones))


@statement.on("<object's> [<mana>] {" + "|".join(CAST_STATES) + "} cost was paid [this turn]")
def _cost_paid(p: Parser, whose: Selector, _: object, keyword: str) -> Condition:
    return Is(whose, InState(CAST_STATES[keyword]))


how_much: Phrases[Comparison] = Phrases("how much")
how_much.add("<comparison>", lambda p, comparison: comparison)
how_much.add("a|any", Comparison(">=", 1))


@rule("claim", "no <single>")
def claim(p: Parser) -> Condition:
    """A subject and what is true of it. "An opponent" or "a creature" needs only one that fits."""
    start, outer = p.at, p.scope.subject
    none = p.take("no") and p.sees("opponent|player")
    p.at = start + none
    noun: Noun = p.need("bare" if none else "subject")
    tested = noun.how in ("some", "all")
    who = CANDIDATE if tested else noun.selector
    p.note(subject=who)
    if tested:
        p.mention(Referent(CANDIDATE, noun.nouns, noun.plural and not noun.is_player))
    elif noun.is_player and who != YOU:
        p.mention(noun.referent())
    name = "player state" if noun.is_player else "object state"
    members, joiner = p.listed(name, "and", "or")
    found: Condition = members[0] if len(members) == 1 else (AllOf if joiner == "and" else AnyOf)(tuple(members))
    p.note(subject=outer)
    refer.forget(p, CANDIDATE)
    if isinstance(found, Unsettled):
        return unsettled(p.since(start))
    for counted in [node for node in nodes(found) if isinstance(node, Times) and not node.words]:
        found = substitute(found, counted, replace(counted, words=p.since(start)))
        if tested and isinstance(found, Compare) and noun.how == "some" and not none:
            if found.right == 1 and found.relation == ">=":  # of any of them
                return substitute(found, CANDIDATE, noun.selector)
            return Unsettled(p.since(start))
    if not tested:
        return found
    return _quantified(p, noun, found, none)


_OPPOSITES = {
    "lose the flip": "win the flip", "loses the flip": "wins the flip", "isn't the monarch": "is the monarch",
    "don't have the": "have the", "don't have max": "have max", "up tails": "up heads", "weren't the starting": "were the starting",
}  # fmt: skip


def unsettled(words: str) -> Condition:
    """A statement and its denial are one question, so that no outcome has both or neither."""
    for denial, claim in _OPPOSITES.items():
        if denial in words and "both" not in words:
            return Unless(Unsettled(words.replace(denial, claim)))
    return Unsettled(words)


def _quantified(p: Parser, noun: Noun, found: Condition, none: bool) -> Condition:
    if isinstance(found, Is) and isinstance(noun.selector, Every):
        if isinstance(found.filter, Among) and p.words[p.at - 1] == "way":
            return Compare(Count(Only(found.filter.selector, noun.selector.filter)), ">=", noun.least)
    if noun.how == "all" and not none and noun.plural and not noun.is_player and isinstance(found, Compare):
        if isinstance(found.left, Stat) and p.words[p.at - 5 : p.at].count("total"):
            return substitute(found, CANDIDATE, noun.selector)  # "creatures you control have total power 8"
    test = found.filter if isinstance(found, Is) and found.who == CANDIDATE else Where(found)
    if noun.how == "all" and not none:
        return Is(noun.selector, test) if noun.is_player else Unless(exists(narrowed(noun.selector, negated(test))))
    selector = narrowed(noun.selector, test)
    if noun.is_player and not none and not refer.latest(p, lambda referent: referent.nouns == PLAYER):
        p.mention(Referent(selector, PLAYER, aside=True))
    return Compare(Count(selector), "==", 0) if none else Compare(Count(selector), ">=", noun.least)


def _subject(p: Parser) -> Selector:
    return need(p.scope.subject)


object_state: Phrases[Condition] = Phrases("object state")


def _test(pattern: str, build: Callable[..., Filter | None]) -> None:
    object_state.add(pattern, lambda p, *values: Is(_subject(p), need(build(p, *values))))


_test("is|was|remains|remain [still] <being>", lambda p, test: test)
_test("isn't|wasn't <being>", lambda p, test: negated(test))
_test("has|had <features>", lambda p, test: test)
_test("doesn't|didn't has <features>", lambda p, test: negated(test))
_test("share* a <aspect> with <set>", lambda p, what, others: Shares(what, others))
_test("doesn't share a <aspect> with <set>", lambda p, what, others: Not(Shares(what, others)))
_test("target* [{only}] <set>", lambda p, only, what: Targets(what, bool(only)))
_test("is <described>", lambda p, noun: Among(noun.selector) if noun.how == "some" and not noun.unplaced else None)
_test("is paired with (a | another) creature", lambda p: InState("paired"))
_test("(is|remain* on the battlefield)", lambda p: InZone(Zone.BATTLEFIELD))
_test("is exiled with <features>", lambda p, test: all_of(_at(p, Qualifier(zones=frozenset({Zone.EXILE}))), test))
_test("entered under <player's> control", lambda p, player: ControlledBy(player))
_test("didn't die", lambda p: Not(InZone(Zone.GRAVEYARD)))
_test("was embalmed", lambda p: InState("embalmed"))
_test("(is | remain*) [still] exiled", lambda p: _at(p, Qualifier(zones=frozenset({Zone.EXILE}))))
_test("is|remain* [still] in|on <place>", lambda p, where: _at(p, where))
_test("is in <place> or on|in <place>", lambda p, *places: _either_place(p, places))
_test("isn't on the battlefield", lambda p: Not(InZone(Zone.BATTLEFIELD)))
_test("is under <player's> control", lambda p, player: ControlledBy(player))
_test("escaped", lambda p: InState("escaped"))
_test("was cast", lambda p: InState("cast"))
_test("wasn't cast", lambda p: Not(InState("cast")))
_test("was cast from <place>", lambda p, where: _cast_from(where))
_test("wasn't cast from <place>", lambda p, where: Not(_cast_from(where)))
_test("was cast from anywhere other than <place>", lambda p, where: all_of(InState("cast"), Not(_cast_from(where))))
_test("entered from <place>", lambda p, where: all_of(Not(InState("cast")), CameFrom(min(need(where.zones)))))
_test("is <self>", lambda p, _: Among(THIS))
object_state.add("has total <stat> <comparison>", lambda p, name, comparison: comparison.of(Stat(name, _subject(p))))
object_state.add("(was|is) {exiled|sacrificed|discarded|destroyed|milled|revealed|returned|countered|tapped|created | dealt damage} this way", lambda p, verb: _this_way(p, verb))
object_state.add("(died | dies | (was|is) put into <place> | (was|is) put onto the battlefield) this way", lambda p, _: _this_way(p, ""))
object_state.each(
    lambda p, *_: Unsettled(p.said),
    """
    <deed>
    was kicked (twice | with its <mana> kicker)
    was cast using (teamwork | web-slinging)
    was cast for its <keyword name> cost
    is|was dealt excess damage this way
    devoured a creature
    regenerates this way
    is the only creature card in your graveyard
    is in your opening hand
    wasn't sacrificed
    was crewed by <noun>
    isn't being declared as a attacker
    was the <ordinal> spell you cast this turn
    (entered or was cast | was cast or entered) from <place>
    """,
)


def _this_way(p: Parser, verb: str) -> Condition:
    done = refer.done_to(p, verb) if verb else refer.last_moved(p)
    return Is(_subject(p), Among(need(done).selector))


def _cast_from(where: Qualifier) -> Filter:
    return all_of(InState("cast"), any_of(CameFrom(zone) for zone in sorted(need(where.zones))))


def _at(p: Parser, where: Qualifier) -> Filter:
    zones = need(where.zones)
    if p.scope.subject == THIS and zones != ON_BATTLEFIELD and len(zones) == 1:
        p.note(home=min(zones))
    return all_of(any_of(InZone(zone) for zone in sorted(zones)), where.filter)


def _either_place(p: Parser, places: tuple[Qualifier, ...]) -> Filter:
    return any_of(InZone(zone) for where in places for zone in sorted(need(where.zones)))


player_state: Phrases[Condition] = Phrases("player state")
_RELATIONS: dict[str, Literal[">", "<", ">="]] = {"more": ">", "fewer": "<", "less": "<", "at least as many": ">="}


def _controlled(p: Parser, noun: Noun, by: Selector | None = None) -> Amount:
    return Count(narrowed(noun.selector, ControlledBy(by or _subject(p))))


@rule("holding")
def holding(p: Parser) -> Condition:
    """What follows "you control": "a Forest", "no other creatures", "three or more artifacts"."""
    start = p.at
    comparison = Comparison(">=", 1) if p.word == "another" else p.read("how much")
    if comparison and (p.word != "another" or p.take("another")):
        other = p.words[p.at - 1] == "another"
        if noun := p.read("bare"):
            if comparison == Comparison("==", 1) and p.words[start] == "exactly":  # "that creature" is the only one
                p.mention(noun.referent(narrowed(noun.selector, ControlledBy(_subject(p)))))
            if other:
                others = refer.other_than(p, noun.nouns, False)
                noun = replace(noun, selector=narrowed(noun.selector, Not(Among(others[0]))))
            if p.words[start].isalpha() and comparison.relation == "==" and p.words[start] not in ("no", "exactly"):
                comparison = Comparison(">=", comparison.amount)
            found: Condition = comparison.of(_controlled(p, noun))
            return found
    p.at = start
    noun = p.need("single")
    check(not p.sees("remains|entered|died"))
    return Is(noun.selector, ControlledBy(_subject(p)), some=noun.how == "some")


@player_state.on("control*|controlled <holdings>")
def _controls(p: Parser, held: Condition) -> Condition:
    return held


@rule("holdings")
def holdings(p: Parser) -> Condition:
    start, scope = p.at, p.scope
    members, conjunction = p.listed("holding", "and", "or")
    if len(members) > 1 and (p.word in VERBS or p.read("deed")):
        p.at, p.scope = start, scope
        members = [p.need("holding")]
    first: Condition = members[0]
    return first if len(members) == 1 else (AllOf if conjunction == "and" else AnyOf)(tuple(members))


player_state.add("doesn't control <holdings>", lambda p, held: unless(held))
player_state.add("control* <holdings> as you cast this spell", lambda p, held: held)
player_state.add("controlled <holdings> as you cast this spell", lambda p, held: held)
player_state.add("[both] own and control <one>", lambda p, it: Is(it, all_of(OwnedBy(_subject(p)), ControlledBy(_subject(p)))))
player_state.add(
    "control* {more|fewer} <bare> than <player> [does]",
    lambda p, how, noun, other: Is(other, Where(Compare(_controlled(p, noun), _RELATIONS[how], _controlled(p, noun, CANDIDATE))), some=p.words[p.at - 2] == "a")
    if isinstance(other, Players) and other != YOU and _subject(p) != CANDIDATE
    else Compare(_controlled(p, noun), _RELATIONS[how], _controlled(p, noun, other)),
)
player_state.add("has <comparison> life", lambda p, comparison: comparison.of(Stat("life", _subject(p))))
player_state.add(
    "has at least <n> life more than your starting life total",
    lambda p, n: Compare(Stat("life", _subject(p)), ">=", plus(Stat("starting life", YOU), n)),
)
player_state.add("has <how much> card* in [their|your] hand", lambda p, comparison: comparison.of(Stat("hand size", _subject(p))))
player_state.add("has <how much> [<kind>] counter*", lambda p, comparison, kind: comparison.of(Counters(kind, _subject(p))))
player_state.add("has <how much> <bare>", lambda p, comparison, noun: comparison.of(Count(noun.selector)) if noun.zone not in (None, Zone.BATTLEFIELD) else None)
player_state.add("own* <how much> <bare>", lambda p, c, noun: c.of(Count(narrowed(noun.selector, OwnedBy(_subject(p))))) if not noun.unplaced else None)
player_state.add(
    "control* at least <n> more <bare> than <player>",
    lambda p, n, noun, other: Compare(_controlled(p, noun), ">=", plus(_controlled(p, noun, other), n)),
)
player_state.add("is the defending player", lambda p: Is(_subject(p), Among(Players("defending"))))
player_state.add("cast <one> from anywhere other than <place>", lambda p, it, where: Is(it, all_of(InState("cast"), Not(_cast_from(where)))))
player_state.add("has <how much> opponents", lambda p, comparison: comparison.of(Count(Players("opponents"))))
player_state.add("has a full party", lambda p: Compare(Party(_subject(p)), ">=", 4))
player_state.add("doesn't has any <kind> counters", lambda p, kind: Compare(Counters(kind, _subject(p)), "==", 0))
player_state.add("lost|gained life this way", lambda p: Compare(need(p.result("life")), ">=", 1))
player_state.add("is poisoned", lambda p: Compare(Counters("poison", _subject(p)), ">=", 1))
player_state.add("is your opponent", lambda p: Is(_subject(p), Among(Players("opponents"))))
player_state.add("cast <one>", lambda p, it: Is(it, InState("cast")) if not isinstance(it, Every) else None)
player_state.add("didn't cast <one>", lambda p, it: Is(it, Not(InState("cast"))) if not isinstance(it, Every) else None)
player_state.add("cast <one> from <place>", lambda p, it, where: Is(it, _cast_from(where)) if not isinstance(it, Every) else None)
player_state.add("didn't cast <one> from <place>", lambda p, it, where: Is(it, Not(_cast_from(where))))
player_state.add("does [so]", lambda p: Did() if p.scope.resolving else None)
player_state.add("(doesn't | can't | didn't)", lambda p: Unless(Did()) if p.scope.resolving else None)
player_state.add("<past deed>", lambda p, happened: happened)
player_state.add("pay*", lambda p: Did() if p.scope.resolving else None)


@player_state.on("[{doesn't|didn't}] put <noun> (onto the battlefield | into your hand) [this way]")
def _put_this_way(p: Parser, denial: str | None, noun: Noun) -> Condition:
    moved = need(refer.last_moved(p)).selector
    did = exists(Only(moved, noun.selector.filter) if isinstance(noun.selector, Every) else moved)
    return Unless(did) if denial else did


@player_state.on("has {more|less|fewer} {life | cards in hand} than <player> [does]")
def _has_more(p: Parser, how: str, what: str, other: Selector) -> Condition:
    name: Literal["life", "hand size"] = "life" if what == "life" else "hand size"
    if isinstance(other, Players) and other != YOU and _subject(p) != CANDIDATE:
        test = Where(Compare(Stat(name, _subject(p)), _RELATIONS[how], Stat(name, CANDIDATE)))
        return Is(other, test, some="each" not in p.said)
    return Compare(Stat(name, _subject(p)), _RELATIONS[how], Stat(name, other))


player_state.add(
    "has the most life or is tied for most life",
    lambda p: Compare(Stat("life", _subject(p)), "==", Stat("life", Players("all"), "greatest")),
)


@player_state.on("{sacrifice*|sacrificed|discard*|discarded|exile*|exiled|mill*|milled|return*|returned|reveal*|revealed} <noun> this way")
def _did_this_way(p: Parser, verb: str, noun: Noun) -> Condition:
    stem = verb.removesuffix("s").removesuffix("ed").removesuffix("e")
    done = need(refer.done_to(p, stem + "ed"))
    test = noun.selector.filter if isinstance(noun.selector, Every) else Among(noun.selector)
    return Compare(Count(Only(done.selector, test)), ">=", noun.least)


player_state.each(
    lambda p, *_: Unsettled(p.said),
    """
    is|isn't the monarch
    is|was|wasn't the starting player
    (has | doesn't has) the (city 's blessing | initiative)
    (has | doesn't has) max speed
    (has | hasn't) completed (a dungeon | <name>)
    win*|lose*|won (the flip | a flip)
    win*|won
    roll*|rolled [a] <comparison> [or higher|lower]
    cast <one> during your main phase
    revealed <one> [or controlled <one>] as you cast this spell
    chose a creature other than <self> as your ring-bearer
    guessed right|wrong|correctly
    has been attacked this step
    search*|searched your|their library this way
    has <comparison> unspent mana
    has cast both <noun> this turn
    hasn't added mana with this ability this turn
    (cast|play|played) <noun> this way
    has controlled <one> continuously <period>
    paid life this way
    chose <word>
    """,
)
statement.each(
    lambda p, *_: unsettled(p.said),
    """
    it is (day | night | neither day nor night)
    it is [not] (your | a) main phase
    it is [not] the first combat phase of the turn
    it is your first , second , or third turn of the game
    there is no monarch
    (<mana> | no mana | no colored mana | mana from <one>) was|wasn't spent to cast|activate (<one> | this ability)
    (<comparison> | at least <n>) [<color>|colorless] mana [of the same color | from <one>] was spent to cast <one>
    (<comparison> | at least <n>) <color> mana was spent to cast <one>
    <comparison> colors of mana was spent to cast <one>
    (this spell 's | its | the) (additional | <mana>) cost was paid
    (evidence was collected | <one> was beheld)
    (this | it) is the <ordinal> [or <ordinal>] time [this ability has resolved this turn]
    this ability has been activated <comparison> times this turn
    excess damage was dealt [to <one>] this way
    the ring has tempted you <comparison> times this game
    the coin comes up heads|tails
    <word> gets more votes [or the vote is tied]
    (both coins come | it comes) up heads|tails
    (that|this) mana is spent (on | to cast) <one>
    no creatures attacked this turn
    it is the first time (<one> has become tapped | [<kind>] counters has been put on <one>) this turn
    <noun> was put into <place> [<origin>] this turn
    <noun> dealt damage by <one> this turn died
    (it | that ability) isn't a mana ability
    <color> is the most common color among all permanents [or is tied for most common]
    """,
)
statement.add("damage is prevented this way", lambda p: Compare(need(p.scope.much), ">=", 1))

duration: Phrases[Duration] = Phrases("duration")
duration.add("(until [the] end of turn | this turn | for the rest of the turn)", UNTIL_END_OF_TURN)
duration.add("(until end of combat | this|that combat)", Duration("end of combat"))
duration.add("for the rest of the game", FOREVER)
duration.add("for as long as <condition>", lambda p, holds: Duration("while", holds, p.said))
duration.add(
    "until <one> leaves the battlefield",
    lambda p, it: Duration("while", Is(it, InZone(Zone.BATTLEFIELD)), p.said),
)
duration.add("until <one> is turned face down", lambda p, it: Duration("while", Is(it, Not(InState("face down"))), p.said))
duration.each(
    lambda p, *_: Duration("later", words=p.said),
    """
    until [the end of | the beginning of | end of combat on] <player's> next (turn | upkeep | end step | untap step)
    until the [beginning of the] next end step
    during <player's> next turn
    until <one> is cast from exile
    until the end of that turn
    """,
)


@rule("lasting", "<duration>")
def lasting(p: Parser) -> Duration:
    """A duration, whose own subject is not what a later "it" means."""
    known = len(p.scope.referents)
    found: Duration = p.need("duration")
    refer.in_passing(p, known)
    return found


