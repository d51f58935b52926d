"""Keyword abilities: how each is written, and the parts that it stands for."""

from carddb.compiler import references as refer
from functools import lru_cache

from msgspec.structs import replace

from carddb.compiler import keyword_texts as texts
from carddb.compiler.abilities import abilities_of
from carddb.compiler.amounts import Comparison
from carddb.compiler.build import all_of, exists, flat, nodes, plus, substitute, times
from carddb.compiler.kinds import COLOR_COUNT
from carddb.compiler.nouns import Noun
from carddb.compiler.parser import Parser, check, need, rule
from carddb.compiler.phrases import Phrases, recogniser
from carddb.compiler.scope import Scope, Setting
from carddb.compiler.statics import Parts
from carddb.compiler.tokens import mask
from carddb.subtypes import Subtypes
from engine.vocabulary.abilities import Ability, Activated, Enchant, Irrelevant, Spell, Static, Triggered
from engine.vocabulary.amounts import Counters, Stat, ThatMuch, Untracked, X
from engine.vocabulary.changes import AddTypes, Continuous, Gain
from engine.vocabulary.conditions import AllOf, Compare, Did, Is, Unless, Unsettled
from engine.vocabulary.events import EventKind, EventPattern
from engine.vocabulary.filters import (
    CREATURE,
    Among,
    CameFrom,
    ControlledBy,
    HasColor,
    HasKeyword,
    HasSubtype,
    HasType,
    InState,
    InZone,
    Not,
    Shares,
    Unseen,
    Where,
)
from engine.vocabulary.instructions import (
    UNTIL_END_OF_TURN,
    Apply,
    If,
    Mark,
    May,
    Move,
    Offboard,
    Pair,
    PutCounters,
    Repeat,
    Unplayable,
)
from engine.vocabulary.node import rewrite
from engine.vocabulary.replacements import Alternative, Becoming, Doing, Enters, OneOf, Provided, Replace, WithCounters
from engine.vocabulary.selectors import (
    AFFECTED,
    CANDIDATE,
    EVENT_OTHER,
    EVENT_PLAYER,
    EVENT_SUBJECT,
    HOST,
    OPPONENTS,
    THIS,
    YOU,
    Every,
    Pick,
    Players,
    Target,
)
from engine.vocabulary.terms import Amount, Chosen, Filter, Instruction, Part, Selector
from engine.words import BASIC_LAND_TYPES, ON_BATTLEFIELD, Color, LandType, Zone

Abilities = tuple[Ability, ...]
PLUS = "+1/+1"
_STANDARD = Subtypes()
_ENTERS = EventPattern(EventKind.MOVE, THIS, destination=ON_BATTLEFIELD)
_UPKEEP = EventPattern(EventKind.STEP, player=YOU, detail="upkeep")
_SACRIFICE = Move(THIS, Zone.GRAVEYARD, "sacrifice")

keyword: Phrases[Abilities] = Phrases("keyword")
keyword_name: Phrases[Filter] = Phrases("keyword name")


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _ability(p: Parser, name: str, *parts: Part, quality: Filter | None = None) -> Abilities:
    return (Ability(_capital(p.said), parts, name.replace(" !", "!").replace(" 's", "'s"), quality),)


def _meaning(p: Parser, wording: str, n: str = "", cost: str = "") -> Parts:
    pay = f"pay {cost}" if cost[:1] == "{" else cost[:1].lower() + cost[1:]
    wording = wording.replace("<n>", n).replace("<cost>", cost).replace("<pay>", pay)
    return flat(ability.parts for ability in abilities_of(wording, p.setting.subtypes))


@rule("keyword cost")
def keyword_cost(p: Parser) -> str:
    """Mana, or after a dash any cost."""
    scope = p.scope
    dashed = p.take("—")
    start = p.at
    if dashed:
        p.need("costs")
    else:
        p.need("mana")
        p.after("or", "mana")
    p.scope = scope
    return p.since(start)


recogniser("keyword number", "<n>\nx")


def _with_x(p: Parser, parts: Parts) -> Parts:
    start = p.start
    for old, new in p.read("definitions") or ():
        parts = substitute(parts, old, new)
    p.start = start
    return parts


def _define(name: str, pattern: str, wording: str) -> None:
    def build(p: Parser, *values: str) -> Abilities:
        n = values[0].upper() if "<keyword number>" in pattern else ""
        parts = _meaning(p, wording, n, values[-1] if "<keyword cost>" in pattern else "")
        return _ability(p, name, *(_with_x(p, parts) if n == "X" else parts))

    keyword.add(f"{name} {pattern}", build)


def _idle(name: str, pattern: str, reason: str) -> None:
    keyword.add(f"{name} {pattern}", lambda p, *_: _ability(p, name, Irrelevant(reason, p.said)))


for _table, _pattern in (
    (dict.fromkeys(texts.PLAIN[:-1], "") | texts.BARE, ""),
    (texts.NUMBERED, "<keyword number>"),
    (texts.COSTED | dict.fromkeys(texts.ENGINE_COSTED, ""), "<keyword cost>"),
    (texts.NUMBERED_AND_COSTED, "<keyword number> <keyword cost>"),
):
    for _name, _wording in _table.items():
        _define(_name, _pattern, _wording)
for _name, _reason in texts.IDLE_BARE.items():
    _idle(_name, "", _reason)
for _name, _reason in texts.IDLE_COSTED.items():
    _idle(_name, "<keyword cost>", _reason)
_OTHER_WAY = texts.IDLE_BARE["convoke"]
_idle("kicker", "<mana> and/or <mana>", _OTHER_WAY)
_idle("affinity", "for <bare>", _OTHER_WAY)
_idle("splice", "onto <quality> <keyword cost>", _OTHER_WAY)
_idle("emerge", "from <quality> <mana>", _OTHER_WAY)
_idle("teamwork", "<n>", _OTHER_WAY)
_idle("partner", "— (survivors | character select | friends forever | father & son)", texts.IDLE_BARE["partner"])
keyword.add("(<subtype> | artifact) offering", lambda p, _: _ability(p, "offering", Irrelevant(_OTHER_WAY, p.said)))
keyword.add("commander ninjutsu <keyword cost>", lambda p, cost: _ability(p, "ninjutsu", *_meaning(p, texts.COSTED["ninjutsu"], cost=cost)))
keyword.add("prototype <mana> — <size>", lambda p, *_: _ability(p, "prototype"))
keyword.add("bestow <keyword cost>", lambda p, _: _ability(p, "bestow", Enchant(Every(CREATURE))))
keyword.add("suspend", lambda p: _ability(p, "suspend", *_meaning(p, texts.NUMBERED_AND_COSTED["suspend"])))
# Granted without a cost, which a following sentence gives.
keyword.add("{flashback|escape|emerge|foretell|harmonize|plot|miracle|mayhem}", lambda p, name: _ability(p, name, Irrelevant(_OTHER_WAY, p.said)))
keyword.add(
    "{unearth|scavenge|embalm|encore|blitz|ninjutsu|madness|replicate}",
    lambda p, name: _ability(p, name, *_meaning(p, texts.COSTED[name], cost="{X}")),
)

_SPECIAL = (
    "enchant", "equip", "crew", "saddle", "ward", "landwalk", "echo", "cumulative upkeep", "soulbond", "riot",
    "sunburst", "devour", "tribute", "exploit", "backup", "awaken", "dredge", "bestow", "enlist", "champion", "craft",
    "rebound", "affinity", "umbra armor", "cipher", "prototype",
)  # fmt: skip
for _name in (*texts.PLAIN, *texts.BARE, *texts.NUMBERED, *texts.COSTED, *texts.NUMBERED_AND_COSTED, *texts.IDLE_BARE,
              *texts.IDLE_COSTED, *texts.ENGINE_COSTED, *_SPECIAL):  # fmt: skip
    keyword_name.add(_name, HasKeyword(_name))
keyword_name.add("<walk>", lambda p, _: Unseen(f"has {p.said}"))


@rule("keyword names")
def keyword_names(p: Parser) -> tuple[str, ...]:
    names = p.series("keyword name", ", and", "and", ",")
    check(all(isinstance(name, HasKeyword) for name in names))
    return tuple(name.name for name in names)


@rule("walk", lambda word: word.endswith("walk") or word in ("artifact", "legendary", "nonbasic", "snow"))
def walk(p: Parser) -> Filter:
    """702.14a"""
    adjective = HasType("Artifact") if p.take("artifact") else p.read("adjective")
    word = p.next()
    check(word.endswith("walk"))
    if word == "landwalk":
        return HasSubtype(Chosen("land type")) if p.take("of the chosen type") else all_of(need(adjective), HasType("Land"))
    land = p.setting.subtypes.get(word[:-4])
    return all_of(adjective, HasSubtype(need(land if isinstance(land, LandType) else None)))


keyword.add("<walk>", lambda p, land: _ability(p, "landwalk", quality=land))

# What protection or hexproof is from.
against: Phrases[Filter] = Phrases("against")
against.add("<color>", lambda p, color: HasColor(color))
against.add("<adjective>", lambda p, test: test)
against.add("<one quality> [<qualifier>]", lambda p, test, more: all_of(test, more and more.filter))
against.add("spells [<qualifier>]", lambda p, more: all_of(InZone(Zone.STACK), more and more.filter))
against.add("(the chosen color | that color | the color of <player's> choice)", HasColor(Chosen("color")))
against.add("(each color | all colors)", Where(Compare(COLOR_COUNT, ">=", 1)))
against.add("(the chosen card type | the card type of your choice)", HasType(Chosen("card type")))
against.add("the chosen player", ControlledBy(Players("chosen")))
against.add("(each of your opponents | your opponents)", ControlledBy(OPPONENTS))
against.add("mana value <comparison>", lambda p, comparison: _mana_value(comparison))
against.add("([each of] <object's> colors | each color among <set> | the colors of <set>)", lambda p, whose: Shares("color", whose))
against.add("each of <object's> card types", lambda p, whose: Shares("card type", whose))
against.add("each mana value among <set>", lambda p, whose: Shares("mana value", whose))
against.add("that player", lambda p: ControlledBy(refer.that_player(p).selector))
against.add("each color that is not in your commander 's color identity", lambda p: Unseen("has a color outside your commander's color identity"))
against.add("activated and triggered abilities", Unseen("is an ability"))


def _mana_value(comparison: Comparison) -> Filter:
    return Where(comparison.of(Stat("mana value", CANDIDATE)))


@rule("one quality")
def one_quality(p: Parser) -> Filter:
    """A head that is not a list, since "protection from artifacts and vigilance" is two keywords."""
    start = p.at
    test: Filter = p.need("quality")
    check(p.words[start] != "spells" and ("and" not in p.words[start : p.at] or p.words[start - 2] == "hexproof"))
    return test


@rule("froms", "protection|hexproof")
def froms(p: Parser) -> Abilities:
    """702.16g: each quality is an ability of its own."""
    name = p.next()
    check(name in ("protection", "hexproof"))
    found = []
    while not found or p.sees("from", "and from", ", from", ", and from"):
        p.take(",")
        p.take("and")
        check(p.take("from"))
        start = p.at
        quality = None if p.take("everything") else p.need("against")
        found.append(Ability(f"{name.title()} from {p.since(start)}", (), name, quality))
    return tuple(found)


keyword.add("<froms>", lambda p, abilities: abilities)


@keyword.on("enchant <bare>")
def _enchant(p: Parser, noun: Noun) -> Abilities:
    return _ability(p, "enchant", Enchant(noun.selector))


@keyword.on("equip [<quality> | worthy] <keyword cost>")
def _equip(p: Parser, quality: Filter | None, cost: str) -> Abilities:
    parts = _meaning(p, "<cost>: Attach this permanent to target creature you control. Activate only as a sorcery.", cost=cost)
    if "worthy" in p.said:
        quality = Unseen("is worthy")
    if quality:
        wearer = quality if quality == HasType("Planeswalker") else all_of(CREATURE, quality)
        parts = substitute(parts, Every(all_of(CREATURE, ControlledBy(YOU))), Every(all_of(wearer, ControlledBy(YOU))))
    return _ability(p, "equip", *parts)


@rule("cycled", lambda word: word.endswith("cycling") or word in ("basic", "artifact"))
def cycled(p: Parser) -> str:
    """The card that "basic landcycling" or "Forestcycling" finds."""
    prefix = p.next() + " " if p.word in ("basic", "artifact") else ""
    word = p.next()
    check(word.endswith("cycling") and (word == "landcycling" or p.setting.subtypes.get(word[:-7])))
    return prefix + word[:-7]


keyword.add(
    "<cycled> <keyword cost>",
    lambda p, card, cost: _ability(
        p, "cycling",
        *_meaning(p, f"<cost>, Discard this card: Search your library for a {card} card, reveal it, put it into your hand, then shuffle.", cost=cost),
    ),
)


@keyword.on("crew <n>")
def _crew(p: Parser, _: int) -> Abilities:
    animate = Apply(Continuous(THIS, (AddTypes(("Artifact", "Creature")),)), UNTIL_END_OF_TURN)
    return _ability(p, "crew", Activated(_capital(p.said), (animate, Offboard("it becomes crewed", "become crewed", THIS))))


keyword.add("saddle <n>", lambda p, _: _ability(p, "saddle", Activated(_capital(p.said), (Mark(THIS, "saddled"),))))


@rule("price")
def price(p: Parser) -> tuple[tuple[Instruction, ...], str]:
    """A keyword's cost as instructions for `EVENT_PLAYER` or you, and as words that follow "to"."""
    scope = p.scope
    if p.words[p.at - 1] == "ward":
        p.note(subject=EVENT_PLAYER)
    p.take("—")
    start = p.at
    steps = p.need("costs")
    words = p.since(start)
    words = f"pay {words}" if words[0] == "{" else words[0].lower() + words[1:]
    p.scope = scope
    return steps or (Offboard(words),), words


def _unless_paid(player: Selector, payment: tuple[Instruction, ...], words: str, penalty: Instruction) -> tuple[Instruction, ...]:
    return (May(player, payment, words), If(Unless(Did()), (penalty,)))


@keyword.on("ward <price>")
def _ward(p: Parser, cost: tuple[tuple[Instruction, ...], str]) -> Abilities:
    targeted = EventPattern(EventKind.TARGET, THIS, player=OPPONENTS)
    steps = _unless_paid(EVENT_PLAYER, *cost, Move(EVENT_OTHER, Zone.GRAVEYARD, "counter"))
    return _ability(p, "ward", *_with_x(p, (Triggered((targeted,), steps),)))


@keyword.on("echo <price>")
def _echo(p: Parser, cost: tuple[tuple[Instruction, ...], str]) -> Abilities:
    new = Unsettled("it came under your control since the beginning of your last upkeep")
    return _ability(p, "echo", Triggered((_UPKEEP,), _unless_paid(YOU, *cost, _SACRIFICE), new))


@keyword.on("cumulative upkeep <price>")
def _cumulative_upkeep(p: Parser, cost: tuple[tuple[Instruction, ...], str]) -> Abilities:
    payment = (Repeat(Counters("age", THIS), cost[0]),)
    steps = (PutCounters("age", 1, THIS), *_unless_paid(YOU, payment, f"{cost[1]} for each age counter", _SACRIFICE))
    return _ability(p, "cumulative upkeep", Triggered((_UPKEEP,), steps, Is(THIS, InZone(Zone.BATTLEFIELD))))


@keyword.on("soulbond")
def _soulbond(p: Parser) -> Abilities:
    free = all_of(CREATURE, ControlledBy(YOU), Not(InState("paired")))
    others = Every(all_of(free, Not(Among(THIS))))
    newcomer = EventPattern(EventKind.MOVE, Every(all_of(CREATURE, ControlledBy(YOU), Not(Among(THIS)))), destination=ON_BATTLEFIELD)
    return _ability(
        p,
        "soulbond",
        Triggered((_ENTERS,), (May(YOU, (Pair(THIS, Pick("pick", others)),), "pair it"),), AllOf((Is(THIS, free), exists(others)))),
        Triggered((newcomer,), (May(YOU, (Pair(THIS, EVENT_SUBJECT),), "pair them"),), AllOf((Is(THIS, free), Is(EVENT_SUBJECT, free)))),
    )


@keyword.on("riot")
def _riot(p: Parser) -> Abilities:
    haste = Alternative("haste", (Becoming((Gain((need(keyword_named("haste")),)),)),))
    return _ability(p, "riot", Enters(THIS, (OneOf((Alternative("a +1/+1 counter", (WithCounters(PLUS, 1),)), haste)),)))


_COLORS_SPENT = Untracked("the number of colors of mana spent to cast it")
_SUNBURST = Provided(Is(AFFECTED, CREATURE), (WithCounters(PLUS, _COLORS_SPENT),), (WithCounters("charge", _COLORS_SPENT),))
keyword.add("sunburst", lambda p: _ability(p, "sunburst", Enters(THIS, (_SUNBURST,))))
keyword.add(
    "modular — sunburst",
    lambda p: _ability(p, "modular", Enters(THIS, (WithCounters(PLUS, _COLORS_SPENT),)), *_meaning(p, texts.NUMBERED["modular"], "1")[1:]),
)
keyword.add(
    "bloodthirst x",
    lambda p: _ability(p, "bloodthirst", Enters(THIS, (WithCounters(PLUS, Untracked("the damage dealt to your opponents this turn")),))),
)


@keyword.on("devour [<quality>] <n>")
def _devour(p: Parser, quality: Filter | None, count: int) -> Abilities:
    meal = Pick("pick", Every(all_of(quality or CREATURE, ControlledBy(YOU))), 0, None)
    eat = Doing((Move(meal, Zone.GRAVEYARD, "sacrifice", slot="devoured"),))
    grow = WithCounters(PLUS, times(count, ThatMuch("devoured")))
    options = (Alternative("to devour", (eat, grow)), Alternative("not to devour", ()))
    return _ability(p, "devour", Enters(THIS, (OneOf(options),)))


@keyword.on("tribute <n>")
def _tribute(p: Parser, count: int) -> Abilities:
    paid = Alternative("to pay tribute", (WithCounters(PLUS, count), Doing((Mark(AFFECTED, "tribute paid"),))))
    return _ability(p, "tribute", Enters(THIS, (OneOf((paid, Alternative("not to pay tribute", ())), OPPONENTS),)))


@keyword.on("exploit")
def _exploit(p: Parser) -> Abilities:
    sacrifice = Move(Pick("pick", Every(all_of(CREATURE, ControlledBy(YOU)))), Zone.GRAVEYARD, "sacrifice")
    steps = (May(YOU, (sacrifice, Offboard("exploit", "exploit", THIS)), "sacrifice a creature"),)
    return _ability(p, "exploit", Triggered((_ENTERS,), steps))


@keyword.on("backup <n>")
def _backup(p: Parser, count: int) -> Abilities:
    """The face adds the abilities printed below it: see `with_backup`."""
    return _ability(p, "backup", Triggered((_ENTERS,), (PutCounters(PLUS, count, _BACKED_UP),)))


_BACKED_UP = Target("target 1", Every(CREATURE))


def with_backup(ability: Ability, below: Abilities) -> Ability:
    """702.165a"""
    trigger = ability.parts[0]
    assert isinstance(trigger, Triggered)
    lent = Gain(tuple(one for one in below if one.keyword != "backup"))
    lend = If(Is(_BACKED_UP, Not(Among(THIS))), (Apply(Continuous(_BACKED_UP, (lent,)), UNTIL_END_OF_TURN),))
    return replace(ability, parts=(replace(trigger, instructions=(*trigger.instructions, lend)),))


@keyword.on("awaken <n> <keyword cost>")
def _awaken(p: Parser, count: int, _: str) -> Abilities:
    wording = (
        f"{{0}}: Put {count} +1/+1 counters on target land you control. That land becomes a 0/0 Elemental creature "
        "with haste. It's still a land."
    )
    activated = _meaning(p, wording)[0]
    assert isinstance(activated, Activated)
    land = next(node for node in nodes(activated) if isinstance(node, Target))
    steps = substitute(activated.instructions, land, replace(land, slot="awakened land"))
    return _ability(p, "awaken", Spell((If(Is(THIS, InState("awakened")), steps),)))


@keyword.on("champion a <quality>")
def _champion(p: Parser, _: Filter) -> Abilities:
    wording = (
        f"When this permanent enters, sacrifice it unless you exile another {p.since(p.start + 2)} you control.\n"
        "When this permanent leaves the battlefield, return the exiled card to the battlefield under its owner's control."
    )
    return _ability(p, "champion", *_meaning(p, wording))


@keyword.on("partner with <name>")
def _partner_with(p: Parser, name: str) -> Abilities:
    wording = f"When this permanent enters, target player may search their library for a card named {name}, reveal it, put it into their hand, then shuffle."
    return _ability(p, "partner", *_meaning(p, wording))


_GIFTS = {
    "card": "draws a card", "food": "creates a Food token", "treasure": "creates a Treasure token",
    "tapped fish": "creates a tapped 1/1 blue Fish creature token", "extra turn": "takes an extra turn after this one",
    "octopus": "creates an 8/8 blue Octopus creature token",
}  # fmt: skip


@keyword.on("gift a {" + " | ".join(_GIFTS) + "}")
def _gift(p: Parser, gift: str) -> Abilities:
    trigger = _meaning(p, f"When this permanent enters, if its gift cost was paid, an opponent {_GIFTS[gift]}.")[0]
    assert isinstance(trigger, Triggered)
    if not p.setting.is_spell:
        return _ability(p, "gift", trigger)
    steps = rewrite(trigger.instructions, lambda leaf: f"gift {leaf}" if leaf in ("pick 1", "created 2") else leaf)
    return _ability(p, "gift", Spell((If(need(trigger.intervening), steps),)))


@keyword.on("umbra|totem armor")
def _umbra_armor(p: Parser) -> Abilities:
    instead = (Mark(HOST, "damaged", False), Move(THIS, Zone.GRAVEYARD, "destroy"))
    return _ability(p, "umbra armor", Replace(EventPattern(EventKind.DESTROY, HOST), instructions=instead))


@keyword.on("dredge <n>")
def _dredge(p: Parser, count: int) -> Abilities:
    wording = f"If you would draw a card, instead mill {count} cards and return this card from your graveyard to your hand."
    part = _meaning(p, wording)[0]
    return _ability(p, "dredge", replace(part, condition=Unsettled("you choose to dredge")))


@keyword.on("enlist")
def _enlist(p: Parser) -> Abilities:
    wording = (
        "Whenever this creature attacks, you may tap another untapped nonattacking creature you control. If you do, "
        "this creature gets +X/+0 until end of turn, where X is the tapped creature's power."
    )
    trigger = _meaning(p, wording)[0]
    return _ability(p, "enlist", replace(trigger, events=(EventPattern(EventKind.ATTACK, THIS, condition=Unsettled("it enlists a creature")),)))


@keyword.on("compleated")
def _compleated(p: Parser) -> Abilities:
    loyalty = EventPattern(EventKind.PUT_COUNTERS, THIS, detail="loyalty")
    fewer = plus(ThatMuch(), times(-2, Untracked("the number of Phyrexian mana symbols paid with life")))
    return _ability(p, "compleated", Replace(loyalty, fewer, condition=Is(THIS, InState("compleated"))))


@keyword.on("craft with <materials> <mana>")
def _craft(p: Parser, materials: str, cost: str) -> Abilities:
    wording = "<cost>, Exile this permanent: Return this card to the battlefield transformed under its owner's control."
    activated = _meaning(p, wording, cost=cost)[0]
    assert isinstance(activated, Activated)
    payment = (*activated.payment, Unplayable(f"exile {materials}"))
    return _ability(p, "craft", replace(activated, payment=payment))


recogniser("materials", "<bare>\n<noun>\none or more\ntwo that share a card type")
keyword.add(
    "rebound",
    lambda p: _ability(
        p, "rebound", Spell((If(Is(THIS, CameFrom(Zone.HAND)), (Move(THIS, Zone.EXILE),)),))
    ),
)
keyword.add("{cipher|epic|paradigm}", lambda p, name: _ability(p, name, Spell((Unplayable(p.said),))))


@rule("ability", "<quote> <keyword>")
def ability(p: Parser) -> Abilities | None:
    found: Abilities | None = p.read("quote") or p.read("keyword")
    return found


@rule("abilities", "<ability>")
def abilities(p: Parser) -> Abilities:
    start = p.at
    found: Abilities = p.all_listed("ability")
    if p.words[p.at - 1 : p.at + 1] == ['"', ","] and p.words[p.at + 1] == "":
        p.at += 1
    check(p.word != "or" or p.words[start - 1] not in ("gain", "gains", "lose", "loses") or p.words[start - 2] == "or")
    return found


@rule("ability options", "<ability>")
def ability_options(p: Parser) -> Abilities:
    options, conjunction = p.listed("ability", "or")
    check(conjunction)
    return flat(options)


@rule("keyword line", "<keyword>")
def keyword_line(p: Parser) -> Abilities:
    return flat(p.series("keyword", ",", ";"))


@lru_cache(maxsize=512)
def keyword_named(name: str) -> Ability | None:
    found = Parser(mask(" ".join(name.split()), ()), Setting(_STANDARD), Scope()).whole("keyword")
    return found[0] if found and len(found) == 1 else None
