"""Instructions about life, damage, counters, status, choices and continuous effects."""

from typing import Any, Literal

from msgspec.structs import replace

from carddb.compiler import references as refer
from carddb.compiler.amounts import Measure, measured
from carddb.compiler.build import flat, nodes, times
from carddb.compiler.changes import doubling, size_of
from carddb.compiler.clauses import Steps, applied, doer, object_verbs, player_verbs, remembered, special_clauses
from carddb.compiler.nouns import Noun, chosen_from
from carddb.compiler.parser import Parser, check, need, rule
from carddb.compiler.phrases import Phrases
from carddb.compiler.references import OBJECT, PLAYER
from carddb.compiler.scope import Referent
from carddb.compiler.sketches import Size
from engine.vocabulary.abilities import Ability
from engine.vocabulary.amounts import Counters, Quotient, Stat, ThatMuch, Untracked
from engine.vocabulary.changes import Continuous, ReplaceWord, SetSize, SwitchSize
from engine.vocabulary.instructions import (
    FOREVER,
    Apply,
    Attach,
    ChangeLife,
    Choose,
    CopyCounters,
    CreateEmblem,
    Damage,
    Duration,
    EndGame,
    Exchange,
    Fight,
    Hit,
    Mark,
    Modal,
    Mode,
    Offboard,
    PutCounters,
    RemoveCounters,
    Select,
    Transform,
    Unplayable,
)
from engine.vocabulary.selectors import AFFECTED, ALL_PLAYERS, OPPONENTS, THIS, Pick, Players, Target, That, Union
from engine.vocabulary.terms import Amount, ChoiceKind, Selector
from engine.words import BASIC_LAND_TYPES, CARD_TYPES, Color, CreatureType

life: Phrases[Amount] = Phrases("life")
life.add("[<count>] life [<measure>]", lambda p, count, measure: measured(count, measure))
life.add("half <player's> life [total] <rounding>", lambda p, whose, up: Quotient(Stat("life", whose), 2, up))
life.add("any amount of life", lambda p: Untracked("the amount of life paid"))


def change_life(p: Parser, how: Any, amount: Amount) -> Steps:
    slot = p.slot("life")
    p.measured(slot, amount)
    return (ChangeLife(how, doer(p), amount, slot),)


player_verbs.add("{gain*|lose*|pay*} <life>", lambda p, verb, n: change_life(p, verb.removesuffix("s"), n))
player_verbs.add("pay* <mana> and <life>", lambda p, mana, n: (Offboard(f"pay {mana}"), *change_life(p, "pay", n)))
player_verbs.add("pay* <mana> or <life>", lambda p, mana, n: (Modal((Mode(f"pay {mana}", (Offboard(f"pay {mana}"),)), Mode("pay life", change_life(p, "pay", n))), on_resolution=True),))
player_verbs.add("{win*|lose*} the game", lambda p, verb: (EndGame("win" if verb[0] == "w" else "lose", doer(p)),))
player_verbs.add(
    "double <player's> life total", lambda p, whose: (ChangeLife("set", whose, times(2, Stat("life", AFFECTED))),)
)
player_verbs.add("exchange life totals with <object>", lambda p, other: (Exchange("life", doer(p), other),))
special_clauses.add("<object> exchange life totals", lambda p, both: (Exchange("life", both),))
player_verbs.add("lose* all [<kind>] counters", lambda p, kind: (RemoveCounters(kind, None, doer(p)),))
special_clauses.add("<player's> life total become* [equal to] <amount>", lambda p, whose, n: (ChangeLife("set", whose, n),))


@rule("victim")
def victim(p: Parser) -> Noun:
    """Who is dealt damage. Of a set, a later "its" or "that player" means each member."""
    if p.sees("each opponent and each") and "they" in p.words[p.at : p.at + 10]:
        p.mention(Referent(OPPONENTS, PLAYER))
    known = len(p.scope.referents)
    noun: Noun = p.need("another object")
    if p.scope.subject != THIS and not noun.is_player:
        refer.in_passing(p, known)
    if noun.how == "all":
        p.mention(Referent(AFFECTED, noun.nouns))
    return noun


hit: Phrases[tuple[Noun, Hit]] = Phrases("hit")
_DIVIDED = "divided (as you|they choose | as its controller chooses) among"


def _hit(noun: Noun, amount: Amount, divided: bool = False) -> tuple[Noun, Hit]:
    return noun, Hit(noun.selector, amount, divided)


hit.add("[<count>] damage to <victim> [<measure>]", lambda p, n, noun, measure: _hit(noun, measured(n, measure)))
hit.add("[<count>] damage <measure> to <victim>", lambda p, n, measure, noun: _hit(noun, measured(n, measure)))
hit.add(f"[<count>] damage [<measure>] {_DIVIDED} <victim>", lambda p, n, measure, noun: _hit(noun, measured(n, measure), True))
hit.add("half <number> damage <rounding> to <victim>", lambda p, n, up, noun: _hit(noun, Quotient(n, 2, up)))
hit.add(
    "<count> damage",
    lambda p, n: _hit(Noun(need(p.scope.recipient), "definite", OBJECT), n) if "instead" in p.words else None,
)


@object_verbs.on("deal* <hits>")
def _deals(p: Parser, hits: list[tuple[Noun, Hit]]) -> Steps:
    slot = p.slot("damage")
    p.mention(Referent(That(slot), hits[0][0].nouns, True, verb="dealt damage", by_verb_only=hits[0][0].how != "all"))
    p.measured(slot, hits[0][1].amount)
    p.note(recipient=hits[0][1].to if len(hits) == 1 else None)
    return (Damage(doer(p), tuple(one for _, one in hits), slot),)


@rule("hits")
def hits(p: Parser) -> list[tuple[Noun, Hit]]:
    return p.series("hit", "and", ", and", ",")


object_verbs.add("fight* <victim>", lambda p, noun: (Fight(doer(p), noun.selector),))


@object_verbs.on("fight each other")
def _fight_each_other(p: Parser) -> Steps | None:
    pair = doer(p)
    return (Fight(*pair.members),) if isinstance(pair, Union) and len(pair.members) == 2 else None


def put_counters(p: Parser, listed: list[tuple[str, Amount]], noun: Noun, measure: Measure | None) -> Steps:
    slot = remembered(p, noun, "counters")
    first, *rest = listed
    again = That(noun.selector.slot) if isinstance(noun.selector, Pick) else noun.selector
    return (
        PutCounters(first[0], measured(first[1], measure), noun.selector, slot=slot),
        *(PutCounters(kind, measured(count, measure), again) for kind, count in rest),
    )


@rule("bearer")
def bearer(p: Parser) -> Noun:
    noun: Noun = p.need("thing")
    if noun.how == "all":
        p.mention(Referent(AFFECTED, noun.nouns))
    return noun


counter_placing: Phrases[Steps] = Phrases("counter placing")
counter_placing.add("<counter list> on <bearer> [<measure>]", put_counters)
counter_placing.add("<counter list> <measure> on <bearer>", lambda p, listed, measure, noun: put_counters(p, listed, noun, measure))


@rule("counter placings")
def counter_placings(p: Parser) -> Steps:
    return flat(p.series("counter placing", "and", ", and", ","))


player_verbs.add("put* <counter placings>", lambda p, steps: steps)


@player_verbs.on("put* [your choice of] <counter options> on <thing>")
def _one_of_the_counters(p: Parser, options: list[tuple[str, Amount]], noun: Noun) -> Steps:
    modes = tuple(Mode(f"a {kind} counter", (PutCounters(kind, n, noun.selector),)) for kind, n in options)
    return (Modal(modes, on_resolution=True),)


player_verbs.add(
    "distribute* <counters> among <object>", lambda p, counters, on: (PutCounters(counters[0], counters[1], on, divided=True),)
)
player_verbs.add(
    "get* <counter list> [<measure>]",
    lambda p, listed, measure: put_counters(p, listed, Noun(doer(p), "definite", PLAYER), measure),
)
player_verbs.add(
    "get* [<count>] <energy> [<measure>]",
    lambda p, count, n, measure: (PutCounters("energy", measured(times(count or 1, n), measure), doer(p)),),
)
player_verbs.add("get* a amount of <energy> <measure>", lambda p, _, measure: (PutCounters("energy", measured(None, measure), doer(p)),))
player_verbs.add("pay* [<number>] <energy>", lambda p, count, n: _remove(p, times(count or 1, n), "energy", doer(p)))
player_verbs.add("pay* a amount of <energy> <measure>", lambda p, _, measure: _remove(p, measured(None, measure), "energy", doer(p)))
player_verbs.add(
    "pay* (any amount of | one or more) <energy>", lambda p, _: _remove(p, Untracked("the amount of {E} paid"), "energy", doer(p))
)
player_verbs.add(
    "double the number of <kind> counters on <thing>",
    lambda p, kind, noun: put_counters(p, [(kind, Counters(kind, AFFECTED))], noun, None),
)
player_verbs.add(
    "remove (those counters | them all | all of them)",
    lambda p: _remove(p, None, *need(_counters_spoken_of(p))),
)
player_verbs.add("double the number of each kind of counter on <one>", lambda p, it: (CopyCounters(it, it),) if not isinstance(getattr(it, "zones", None), frozenset) else None)
player_verbs.add(
    "move all counters from <object> onto <object>", lambda p, source, on: (CopyCounters(source, on), RemoveCounters(None, None, source))
)
player_verbs.add(
    "put <object's> <kind> counters on <object>", lambda p, source, kind, on: (PutCounters(kind, Counters(kind, source), on),)
)
player_verbs.add("put <object's> counters on <object>", lambda p, source, on: (CopyCounters(source, on),))
player_verbs.add(
    "put those counters on <object>",
    lambda p, on: (CopyCounters(refer.it(p, besides=on).selector, on),) if "had" in p.words else None,
)


def _counters_spoken_of(p: Parser) -> tuple[str, Selector] | None:
    """In "if it has three or more time counters on it, remove them all"."""
    if "counters" not in p.words[: p.start] or (at := p.words.index("counters")) == 0 or p.words[at + 1] != "on":
        return None
    return p.words[at - 1], refer.it(p).selector if p.words[at + 2] == "it" else THIS


removal: Phrases[tuple[Amount | None]] = Phrases("how many counters")
removal.add("<count>", lambda p, n: (n,))
removal.add("all", (None,))
removal.add("(any number of | one or more)", (Untracked("the number of counters removed"),))


def _remove(p: Parser, count: Amount | None, kind: str | None, on: Selector) -> Steps:
    slot = p.slot("counters")
    p.measured(slot, count)
    return (RemoveCounters(kind, count, on, slot),)


player_verbs.add(
    "remove* <how many counters> [<kind>] counter* from <object>", lambda p, count, kind, on: _remove(p, count[0], kind, on)
)


@player_verbs.on("move* <how many counters> <kind> counter* from <object> onto <object>")
def _move_counters(p: Parser, count: tuple[Amount | None], kind: str, source: Selector, onto: Selector) -> Steps:
    return (*_remove(p, count[0], kind, source), PutCounters(kind, ThatMuch(f"counters {p.scope.slots}"), onto))


def mark(p: Parser, noun: Noun, state: str, value: bool = True, verb: str = "marked") -> Steps:
    slot = remembered(p, noun, verb)
    if not slot and (known := refer.about(p, That(noun.selector.slot) if isinstance(noun.selector, Pick) else noun.selector)):
        p.mention(replace(known, verb=known.verb or verb, aside=False))
    return (Mark(noun.selector, state, value, slot),)


player_verbs.add("tap* <thing>", lambda p, noun: mark(p, noun, "tapped", verb="tapped"))
player_verbs.add("untap* <thing>", lambda p, noun: mark(p, noun, "tapped", False, "untapped"))
player_verbs.add(
    "tap or untap <object>",
    lambda p, it: (Modal((Mode("tap it", (Mark(it, "tapped"),)), Mode("untap it", (Mark(it, "tapped", False),))), on_resolution=True),),
)
player_verbs.add("turn* <thing> face {up|down}", lambda p, noun, way: mark(p, noun, "face down", way == "down"))
player_verbs.add("goad* <thing>", lambda p, noun: mark(p, noun, "goaded"))
player_verbs.add("suspect* <thing>", lambda p, noun: mark(p, noun, "suspected"))
player_verbs.add("harness <thing>", lambda p, noun: mark(p, noun, "harnessed"))
player_verbs.add("remove <object> from combat", lambda p, it: tuple(Mark(it, state, False) for state in ("attacking", "blocking")))
player_verbs.add("transform*|convert*|flip* <object>", lambda p, it: (Transform(it),))
player_verbs.add("attach* <attaching>", lambda p, steps: steps)
player_verbs.add("unattach <object> [from <one>]", lambda p, what, _: (Attach(what, None),))
object_verbs.add("become* {renowned|monstrous|saddled|blocked|solved} [until end of turn]", lambda p, state: (Mark(doer(p), state),))
object_verbs.add("is no longer suspected", lambda p: (Mark(doer(p), "suspected", False),))


@rule("attaching")
def attaching(p: Parser) -> Steps:
    what: Selector = p.need("object")
    check(p.take("to"))
    host = refer.it(p, besides=what).selector if p.take("it") else p.need("object")
    return (Attach(what, host),)


player_verbs.add("get* a emblem with <abilities>", lambda p, abilities: (CreateEmblem(doer(p), abilities),))


@rule("possessor")
def possessor(p: Parser) -> Noun:
    whose = p.need("object's")
    return Noun(whose, "all" if isinstance(getattr(whose, "zones", None), frozenset) else "definite", OBJECT)


_SIZES = "{power and toughness | power | toughness}"


def _multiply(p: Parser, verb: str, noun: Noun, what: str, duration: Duration | None) -> Steps:
    return applied(p, noun, (doubling(what, 2 if verb == "double" else 3),), duration)


player_verbs.add(f"{{double|triple}} <possessor> {_SIZES} [<lasting>]", _multiply)
player_verbs.add(
    f"{{double|triple}} the {_SIZES} of <thing> [<lasting>]", lambda p, verb, what, noun, duration: _multiply(p, verb, noun, what, duration)
)
player_verbs.add(
    "switch (<possessor> power and toughness | the power and toughness of <thing>) [<lasting>]",
    lambda p, noun, duration: applied(p, noun, (SwitchSize(),), duration),
)

new_size: Phrases[SetSize] = Phrases("new size")
new_size.add("<size>", lambda p, size: SetSize(*size))
new_size.add("<object's> power and toughness", lambda p, other: size_of(other))
player_verbs.add(
    "change (<possessor> base power and toughness | the base power and toughness of <thing>) to <new size> [<lasting>]",
    lambda p, noun, size, duration: applied(p, noun, (size,), duration),
)
player_verbs.add(
    "change <possessor> base {power|toughness} to <amount> [<lasting>]",
    lambda p, noun, which, n, duration: applied(p, noun, (SetSize(n, None) if which == "power" else SetSize(None, n),), duration),
)
special_clauses.add(
    "the base power and toughness of <thing> become* [equal to] <new size> [<lasting>]",
    lambda p, noun, size, duration: applied(p, noun, (size,), duration),
)


def _exchange(what: Literal["control", "text box", "power"], both: Selector, duration: Duration | None) -> Steps:
    pair = both.members if isinstance(both, Union) and len(both.members) == 2 else (both, None)
    return (Exchange(what, need(pair[0]), pair[1], duration or FOREVER),)


player_verbs.add("exchange control of <object> [<lasting>]", lambda p, both, duration: _exchange("control", both, duration))
player_verbs.add("exchange the text boxes of <object> [<lasting>]", lambda p, both, duration: _exchange("text box", both, duration))
player_verbs.add(
    "exchange <object's> power and the power of <object> [<lasting>]",
    lambda p, first, second, duration: (Exchange("power", first, second, duration or FOREVER),),
)


@player_verbs.on("exchange <player's> life total with <object's> {power|toughness}")
def _exchange_life(p: Parser, player: Selector, creature: Selector, which: Any) -> Steps:
    """701.12g"""
    old_life = Stat("life", player)
    size = SetSize(old_life, None) if which == "power" else SetSize(None, old_life)
    return (Apply(Continuous(creature, (size,))), Unplayable(f"the life total becomes its former {which}"))


word_kind: Phrases[Any] = Phrases("word kind")
word_kind.add("one color word with another", "color")
word_kind.add("one basic land type with another", "basic land type")
word_kind.add("one creature type with another", "creature type")
_RETEXT = "change the text of <thing> by replacing all instances of"
player_verbs.add(
    f"{_RETEXT} <word kind> [or <word kind>] [<lasting>]",
    lambda p, noun, first, second, duration: applied(p, noun, (ReplaceWord(tuple(filter(None, (first, second)))),), duration),
)
player_verbs.add(
    f"{_RETEXT} one creature type with <subtype> [<lasting>]",
    lambda p, noun, new, duration: applied(p, noun, (ReplaceWord(("creature type",), new=new),), duration),
)

# Something to choose that is not an object.
choice: Phrases[Choose] = Phrases("choice")
_KINDS: tuple[ChoiceKind, ...] = ("color", "creature type", "land type", "basic land type", "card type")
for _kind in _KINDS:
    choice.add(f"a {_kind} [other than <options>]", lambda p, excluded, kind=_kind: Choose(kind, excluded=excluded or ()))
    choice.add(f"<n> {_kind}s", lambda p, count, kind=_kind: Choose(kind, count=count))
choice.add("a color word", Choose("color"))
choice.add("a opponent", Choose("player", excluded=("you",)))
choice.add("<n> , <n> , or <n> [at random]", lambda p, *numbers: Choose("number", tuple(map(str, numbers))))
choice.add("a nonbasic land type", Choose("land type", excluded=tuple(BASIC_LAND_TYPES)))
choice.add("a permanent type", Choose("card type", ("Artifact", "Battle", "Creature", "Enchantment", "Land", "Planeswalker")))
choice.add("(a | any) [<quality>] [card] name [other than a basic land card name]", Choose("name"))
choice.add("a number [greater than <n>]", Choose("number"))
choice.add("a number between <n> and <n>", lambda p, low, high: Choose("number", tuple(map(str, range(low, high + 1)))) if high < 100 else None)


@choice.on("<ability options>")
def _among_abilities(p: Parser, abilities: tuple[Ability, ...]) -> Choose:
    p.note(options=abilities)
    return Choose("keyword", tuple(ability.text.lower() for ability in abilities))


choice.add("<options>", lambda p, options: _choice_among(p, options))


@rule("options")
def options(p: Parser) -> tuple[str, ...]:
    return tuple(p.series("option", ", or", "or", ","))


option: Phrases[str] = Phrases("option")
option.add("<color>", lambda p, color: color)
option.add("<card type>", lambda p, name: name)
option.add("<subtype>", lambda p, name: name)
option.add("{odd|even|left|right}", lambda p, word: word)
option.add("<capitalised>", lambda p, word: word if "or" in p.words else None)


def _choice_among(p: Parser, listed: tuple[str, ...]) -> Choose | None:
    if len(listed) < 2:
        return None
    kind: ChoiceKind = "word"
    if all(isinstance(word, Color) for word in listed):
        kind = "color"
    elif all(word in BASIC_LAND_TYPES for word in listed):
        kind = "basic land type"
    elif all(isinstance(word, CreatureType) for word in listed) and "anchor word" not in p.setting.chooses:
        kind = "creature type"
    elif all(word in CARD_TYPES for word in listed):
        kind = "card type"
    else:
        listed = tuple(word.strip(",") for word in p.said.split() if word != "or")
    return Choose(kind, listed)


@player_verbs.on("[secretly] choose* <noun> [{at random}]")
def _choose(p: Parser, noun: Noun, at_random: str | None) -> Steps | None:
    if noun.is_player and noun.how == "some" and noun.most == 1 and noun.selector in (OPPONENTS, ALL_PLAYERS):
        p.mention(Referent(Players("chosen"), PLAYER, verb="chosen"))
        return (Choose("player", excluded=("you",) if noun.selector == OPPONENTS else ()),)
    if noun.unplaced or noun.how == "all":
        return None
    p.at -= 2 * bool(at_random)
    noun = chosen_from(p, noun)
    selector = noun.selector
    p.mention(replace(noun.referent(That(selector.slot) if isinstance(selector, Pick) else selector), verb="chosen"))
    return (Select(selector, linked=p.words[0] == "as" or "object" in p.setting.chooses),)


player_verbs.add("[secretly] choose* <choice> [and <choice>]", lambda p, *choices: tuple(filter(None, choices)))
