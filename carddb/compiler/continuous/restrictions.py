"""Effects on the rules and on players (613.10, 613.11). They are recognised, and kept as their words."""

from typing import Any

from carddb.compiler.parsing.parser import Parser
from carddb.compiler.parsing.phrases import Phrases, recogniser
from engine.vocabulary.changes import Continuous, Restriction
from engine.vocabulary.terms import Selector

restriction: Phrases[Restriction] = Phrases("restriction")

_TAGGED: dict[str, Any] = {
    "can't attack": "can't attack",
    "can't block": "can't block",
    "can't be countered": "can't be countered",
    "can't be regenerated": "can't be regenerated",
    "can't be sacrificed": "can't be sacrificed",
    "can't be enchanted [by other auras]": "can't be enchanted",
    "can't be equipped": "can't be equipped",
    "can't be the target* of spells or abilities": "can't be targeted",
    "can't transform": "can't transform",
    "can't gain life": "can't gain life",
    "can't lose life": "can't lose life",
    "can't lose the game": "can't lose the game",
    "can't win the game": "can't win the game",
    "can't draw cards": "can't draw",
}
for _pattern, _tag in _TAGGED.items():
    restriction.add(_pattern, lambda p, tag=_tag: Restriction(p.said, tag))


def _untagged(p: Parser, *_: object) -> Restriction:
    return Restriction(p.said)


recogniser(
    "combat verb",
    """
    attack [<one> [or <one>]] [alone]
    block [<set>] [alone]
    be blocked [by <blockers>]
    be blocked except by <blockers>
    crew vehicles
    become suspected|untapped
    be turned face up
    phase in|out
    """,
)
recogniser(
    "blockers",
    """
    <noun>
    <noun> and/or|or <noun>
    <comparison> <bare>
    """,
)
recogniser(
    "proviso",
    """
    unless|if <condition>
    unless <player> <payment> [for each of those creatures]
    unless <noun> also attacks|attack|blocks|block
    unless <comparison> other creatures attack|block
    """,
)
recogniser(
    "when able", "[each combat | each turn | this turn | this combat | during <player's> next turn] if able"
)
recogniser(
    "as though",
    """
    as though it|they (didn't has | had) <keyword name>
    as though (it|they | those creatures) (wasn't blocked | was untapped | didn't has <keyword name> | had
        ... <keyword name>)
    as though its power was <n> greater
    """,
)
restriction.each(
    _untagged,
    """
    can't <combat verb> [(or | , | , or) <combat verb> [, or <combat verb>]] [each combat] [<proviso>]
    can't (attack | block | attack or block | be blocked) this turn (<proviso> | except by <blockers> | by
        ... <blockers>)
    can block only <set>
    can only attack alone
    can block (a additional creature | <n> additional creatures | any number of creatures | a additional
        ... <n> creatures
        ... | up to <n> additional creatures) [each combat] [<measure>]
    can attack|block [<set>] [this turn] <as though>
    can be blocked <as though>
    attack*|block* [or block*] [<one>] <when able>
    must be blocked [by <blockers>] <when able>
    doesn't untap during <player's> [next] [<n>] untap step* [<proviso>]
    untap* during each other player 's untap step
    can't be the target* of <sources>
    can be the target* of <sources> <as though>
    can be attached only to <set>
    can't be enchanted by <set>
    assign* combat damage equal to its|their toughness rather than its|their power
    assign* no combat damage
    crew*|saddle* [mounts and crews] vehicles [and stations permanents] (<as though> | using its toughness
        ... rather than its power)
    is goaded
    can't cast ([additional] <set> | <comparison> <bare>) [<casting limit>]
    can't be attacked
    can't attack a player it has already attacked this turn
    can't block with (<set> | more than one creature)
    must attack with at least one creature each combat if able
    can't attack (with creatures | during extra turns)
    can block <set> as though (it had <keyword name> | they didn't has (<keyword name> | those abilities))
    stations permanents using its toughness rather than its power
    can't cast <set> or activate <abilities of> [<casting limit>]
    can't be cast|played [<casting limit>]
    can't be copied
    can't play <set> [or cast <set>] [<casting limit>]
    can't activate <abilities of> [<casting limit>]
    can cast spells only (any time they could cast a sorcery | during their own turn*)
    can't search libraries
    can't untap more than <n> <bare> during their|your untap step*
    can't draw more than one card each turn
    has no maximum hand size
    skip* your|their [next] (untap | upkeep | draw | combat) step*|phase*
    can't attack <one> during <player's> next turn
    can't pay life or sacrifice <set> to cast spells or activate <abilities of>
    """,
)
recogniser(
    "casting limit",
    """
    each turn
    during (combat | <player's> [next] turn)
    from (anywhere other than <place> | <place> [or <place>])
    """,
)
recogniser(
    "abilities of",
    """
    [activated|loyalty|mana] abilities [of <set>] [that isn't mana abilities [or loyalty abilities]]
    <object's> [activated|loyalty] abilities
    """,
)
recogniser(
    "sources",
    """
    [<adjective> [or <adjective>] | <subtype>] spells [<qualifier>] [or|and abilities [from <set>]]
        ... [<qualifier>]
    abilities [from <set>] [<qualifier>]
    <set>
    """,
)
restriction.add(
    "has {hexproof|shroud}",
    lambda p, keyword: Restriction(p.said, keyword) if _of_player(p) else None,
)


def _of_player(p: Parser) -> bool:
    return p.words[p.start - 1] in ("you", "players", "player")


# A whole clause whose subject is not an object: "its activated abilities can't be activated".
locked: Phrases[Continuous] = Phrases("locked")
_LOCK = "can't be activated [this turn] [{unless they is mana abilities}]"


@locked.on(f"<object's> activated abilities {_LOCK}", f"activated abilities of <set> {_LOCK}")
def _locked(p: Parser, whose: Selector, but_mana: str | None) -> Continuous:
    words = "can't have its activated abilities activated" + (", except mana abilities" if but_mana else "")
    return Continuous(whose, (Restriction(words),))
