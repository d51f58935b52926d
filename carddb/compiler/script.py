"""The sentences of one resolving spell or ability, and how each bears on those before it."""

from collections.abc import Callable

from msgspec.structs import replace

from carddb.compiler import references as refer
from carddb.compiler.amounts import SOME_NUMBER
from carddb.compiler.build import flat, nodes, substitute, unless
from carddb.compiler.changes import keeping_types, settled
from carddb.compiler.clauses import Steps
from carddb.compiler.compiled import Sentence
from carddb.compiler.entering import Entering, Entries
from carddb.compiler.irrelevant import CASTING, INFORMATION, TURN
from carddb.compiler.lexicon import Y
from carddb.compiler.parser import NoMatch, Parser, check, need, rule
from carddb.compiler.phrases import Phrases
from carddb.compiler.scope import Scope, Setting
from carddb.compiler.statics import donors_of
from carddb.compiler.tokens import Text
from carddb.compiler.unread import unread_instruction
from engine.characteristics import Characteristics
from engine.vocabulary.abilities import ALL_TOPICS, Irrelevant, Triggered, Unread
from engine.vocabulary.amounts import ThatMuch, Untracked, X
from engine.vocabulary.changes import Continuous, CopyOf, Gain, GainFrom, ReplaceWord, Restriction
from engine.vocabulary.conditions import Did, Unless, Unsettled
from engine.vocabulary.instructions import (
    UNTIL_END_OF_TURN,
    Apply,
    CreateToken,
    Damage,
    Establish,
    ForEach,
    If,
    Later,
    May,
    Move,
    Offboard,
    Select,
    Unplayable,
)
from engine.vocabulary.node import Node
from engine.vocabulary.replacements import Becoming, Enters, Provided
from engine.vocabulary.selectors import AFFECTED, THIS, Pick, Target, That
from engine.vocabulary.terms import Amount, Condition, Instruction, Selector
from engine.words import Subtype, Zone

# A sentence's meaning: from the instructions so far, to the instructions with it.
Edit = Callable[[Steps], Steps]


class Script:
    """Reads sentences one at a time. One that is unread stands in its place, and the rest are kept."""

    def __init__(self, setting: Setting, scope: Scope, entering: bool = False) -> None:
        self.setting = setting
        self.scope = replace(scope, resolving=True)
        self.entering = entering  # "As this enters": `Entering` steps are left for the caller
        self.steps: Steps = ()
        self.notes: list[Irrelevant] = []
        self.once_each_turn = False

    def parser(self, text: Text) -> Parser:
        return Parser(text, self.setting, self.scope)

    def add(self, p: Parser) -> Sentence:
        """Reads the rest of the parser's sentence."""
        start, text = p.at, p.text.printed
        p.scope = self.scope
        if p.take("this ability triggers only once each turn") and p.done:
            self.once_each_turn = True
            return Sentence(text, "understood")
        p.at = start
        if self._read(p):
            return Sentence(text, "understood")
        p.at, p.scope = start, self.scope
        if (reason := p.whole("irrelevant")) and (reason not in (CASTING, INFORMATION, TURN) or p.words[start] != "you"):
            self.notes.append(Irrelevant(reason, text))
            return Sentence(text, "irrelevant", reason)
        p.at = start
        return self.fail(p)

    def fail(self, p: Parser) -> Sentence:
        """Leaves the rest of the sentence unread. Pronouns after it can no longer be trusted."""
        self.steps += (unread_instruction(p, p.at),)
        lost_x = Untracked("X") if "x" in p.words else self.scope.x
        self.scope = Scope(slots=self.scope.slots, x=lost_x, home=self.scope.home, resolving=True)
        return Sentence(p.text.printed, "unread", "an instruction")

    def _read(self, p: Parser) -> bool:
        known, start = self.scope.referents, p.at
        edit: Edit | None = p.whole("sentence")
        if edit is None and self.entering and not self.steps:
            edit = p.whole("instead of entering")
        if edit is None:
            return False
        try:
            steps = edit(self.steps)
            found = nodes(steps)
            check(Y not in found and SOME_NUMBER not in found)
            if not self.entering and any(isinstance(node, Entering) for node in found):
                steps = _fold_entering(steps)
        except NoMatch:
            return False
        for referent in p.scope.referents[len(known) :]:  # a target that only kept words mention is still chosen
            if isinstance(referent.selector, Target) and referent.selector not in found:
                steps = (*steps[:-1], Select(referent.selector), *steps[-1:])
                found.append(referent.selector)
        if Did() in found:
            steps = tuple(replace(s, topics=ALL_TOPICS) if isinstance(s, Unread) else s for s in steps)
        if not self.entering:
            refer.forget(p, AFFECTED)
        opening = p.words[start + (p.words[start] == "then")]
        in_branch = opening in ("if", "when", "at", "otherwise") or (self.scope.in_branch and len(steps) == len(self.steps))
        self.steps, self.scope = steps, replace(p.scope, subject=None, in_branch=in_branch)
        return True


@rule("sentence")
def sentence(p: Parser) -> Edit | None:
    p.take("then")
    start, scope = p.at, p.scope
    for name in ("plain sentence", "sequel sentence") if not _SEQUEL_WORDS.intersection(p.words) else ("sequel sentence", "plain sentence"):
        p.at, p.scope = start, scope
        edit: Edit | None = p.read(name)
        if edit and p.done:
            return edit
    return None


_SEQUEL_WORDS = frozenset({"instead", "otherwise", "still", "regenerated", "when", "same"})


def _defined(p: Parser, steps: Steps) -> Steps:
    """The steps with any "where X is" written out."""
    found: list[tuple[Node, Amount]] = p.read("definitions") or []
    check(not {getattr(step, "slot", "") for step in steps[-1:]} & {n.slot for n in nodes([new for _, new in found]) if isinstance(n, ThatMuch)})
    for old, new in found:
        steps = substitute(steps, p.scope.x if old == X() and isinstance(p.scope.x, Node) else old, new)
        p.note(referents=tuple(replace(r, selector=substitute(r.selector, old, new)) for r in p.scope.referents))
    if found:
        p.note(x=found[0][1])
    return steps


@rule("full body")
def full_body(p: Parser) -> Steps:
    steps = _defined(p, p.need("body"))
    while p.scope.x is not None and (more := p.after(", then|and", "body") or p.after(",", "body")):
        steps += _defined(p, more)
    return steps


@rule("plain sentence")
def plain_sentence(p: Parser) -> Edit:
    in_branch = p.scope.in_branch
    steps: Steps = p.need("full body")
    return lambda earlier: _appended(earlier, steps, in_branch)


@rule("instead of entering")
def instead_of_entering(p: Parser) -> Edit:
    """ "If this land would enter, sacrifice a Forest instead"."""
    steps: Steps = p.need("instead body")
    return lambda earlier: earlier + steps


def _appended(earlier: Steps, steps: Steps, in_branch: bool) -> Steps:
    """Later sentences belong to a reflexive trigger, or to a branch whose objects they speak of."""
    last, first = earlier[-1] if earlier else None, steps[0] if steps else None
    asks_did = isinstance(first, If) and first.condition in (Did(), Unless(Did()))

    def goes_on(block: Steps) -> bool:
        if asks_did:
            return bool(block) and isinstance(block[-1], May)
        return in_branch and _speaks_of(steps, block, (earlier[:-1], getattr(last, "condition", None)))

    if isinstance(last, Later) and (not last.trigger.events or goes_on(last.trigger.instructions)):
        inner = _appended(last.trigger.instructions, steps, in_branch)
        return (*earlier[:-1], replace(last, trigger=replace(last.trigger, instructions=inner)))
    if isinstance(last, ForEach) and asks_did and goes_on(last.instructions):
        return (*earlier[:-1], replace(last, instructions=_appended(last.instructions, steps, in_branch)))
    if not isinstance(last, If) or last.otherwise:
        return earlier + steps
    reflexive = isinstance(last.then[-1], Later) and not last.then[-1].trigger.events if last.then else False
    if isinstance(first, If) and first.condition == unless(last.condition) and not (asks_did and goes_on(last.then)):
        return (*earlier[:-1], replace(last, otherwise=first.then), *steps[1:])
    if reflexive or goes_on(last.then):
        return (*earlier[:-1], replace(last, then=_appended(last.then, steps, in_branch)))
    return earlier + steps


def _speaks_of(steps: Steps, block: Steps, outside: object) -> bool:
    """Whether the steps use something that only the block has introduced."""
    made = {getattr(node, "slot", "") for node in nodes(block)} - {getattr(node, "slot", "") for node in nodes(outside)}
    made = {slot for slot in made if not slot.startswith("event")}
    return any(isinstance(node, That | Target | Pick) and node.slot in made for node in nodes(steps))


def _innermost(steps: Steps, change: Edit) -> Steps:
    """Changes the steps, or if that fails, the block that they end with."""
    try:
        return change(steps)
    except NoMatch:
        check(steps)
    last = steps[-1]
    if isinstance(last, If) and not last.otherwise:
        return (*steps[:-1], replace(last, then=_innermost(last.then, change)))
    if isinstance(last, If):
        return (*steps[:-1], If(last.condition, _innermost(last.then, change), _innermost(last.otherwise, change)))
    if isinstance(last, May | ForEach):
        return (*steps[:-1], replace(last, instructions=_innermost(last.instructions, change)))
    check(isinstance(last, Later))
    assert isinstance(last, Later)
    inner = _innermost(last.trigger.instructions, change)
    return (*steps[:-1], replace(last, trigger=replace(last.trigger, instructions=inner)))


def _last(steps: Steps, test: Callable[[Instruction], object]) -> int:
    return need(next((at for at in reversed(range(len(steps))) if test(steps[at])), None))


def _with(steps: Steps, at: int, *new: Instruction) -> Steps:
    return (*steps[:at], *new, *steps[at + 1 :])


def _fold_entering(steps: Steps) -> Steps:
    """ "It enters with a counter" and "It has ..." change the instruction that puts it on the battlefield."""
    kept: Steps = ()
    for step in steps:
        if isinstance(step, Entering) and not any(_brings(node, step.what) for node in nodes(kept)):
            check(not isinstance(step.entries[0], Becoming) and step.what != THIS)
            kept += (Establish(Enters(step.what, step.entries)),)  # a spell that has yet to resolve
        elif isinstance(step, Entering):
            kept = _innermost(kept, lambda block, step=step: _entered(block, step.what, step.entries))  # type: ignore[misc]
        elif isinstance(step, If) and step.then and all(isinstance(s, Entering) for s in step.then) and not step.otherwise:
            first = step.then[0]
            assert isinstance(first, Entering)
            condition = substitute(step.condition, first.what, AFFECTED)
            entries = (Provided(condition, flat(s.entries for s in step.then if isinstance(s, Entering))),)
            kept = _innermost(kept, lambda block, w=first.what, e=entries: _entered(block, w, e))  # type: ignore[misc]
        elif any(isinstance(node, Entering) for node in nodes(step)):
            kept += _innermost((step,), _folded_block)
        else:
            kept += (step,)
    return kept


def _folded_block(block: Steps) -> Steps:
    check(any(isinstance(step, Entering) for step in block))
    return _fold_entering(block)


def _brings(step: Node, what: Selector) -> bool:
    if isinstance(step, Move) and step.to == Zone.BATTLEFIELD:
        return what in (That(step.slot), step.what, That(getattr(step.what, "slot", "")))
    return isinstance(step, CreateToken) and That(step.slot) == what


def _entered(steps: Steps, what: Selector, entries: Entries) -> Steps:
    at = _last(steps, lambda step: _brings(step, what))
    step = steps[at]
    assert isinstance(step, Move | CreateToken)
    first = entries[0]
    if isinstance(step, CreateToken) and isinstance(first, Becoming) and all(isinstance(c, Gain) for c in first.changes):
        token = step.token
        if isinstance(token, CopyOf):
            return _with(steps, at, replace(step, token=replace(token, exceptions=token.exceptions + first.changes)))
        assert isinstance(token, Characteristics)
        gained = flat(change.abilities for change in first.changes if isinstance(change, Gain))
        return _with(steps, at, replace(step, token=replace(token, abilities=token.abilities + gained)))
    return _with(steps, at, replace(step, entries=step.entries + entries))


sequel: Phrases[Edit] = Phrases("sequel sentence")


def _kind(step: Instruction) -> object:
    """What an "instead" has to match in the instruction that it replaces."""
    if isinstance(step, ForEach) and len(step.instructions) == 1:
        return _kind(step.instructions[0])
    return type(step)


def _instead(condition: Condition, new: Steps) -> Edit:
    kinds = {_kind(step) for step in new if not isinstance(step, Select)}

    def edit(steps: Steps) -> Steps:
        found = [at for at, step in enumerate(steps) if _kind(step) in kinds]
        acting = [at for at, step in enumerate(steps) if not isinstance(step, Select)]
        check(not any(isinstance(step, Unread) for step in steps))
        if len(acting) == 1 and not isinstance(steps[acting[0]], If | May | Later):
            found = acting
        check(found and found == list(range(found[0], found[-1] + 1)))
        check(len(found) <= len(new) or len(found) == len(acting))
        old = steps[found[0] : found[-1] + 1]
        fresh = new
        if len(old) == len(new) == 1 and (slot := getattr(old[0], "slot", "")):
            acted_on = getattr(old[0], "what", None) or getattr(getattr(old[0], "effect", None), "affects", None)
            fresh = substitute(new, That(slot), acted_on) if acted_on else new
            if shared := getattr(new[0], "slot", ""):  # later words find what either branch did
                old = (replace(old[0], slot=shared),)
            elif hasattr(new[0], "slot"):
                fresh = (replace(fresh[0], slot=slot),)
        check(not {getattr(step, "slot", "") for step in old} & {n.slot for n in nodes((condition, fresh)) if isinstance(n, That)})
        return (*steps[: found[0]], If(condition, fresh, old), *steps[found[-1] + 1 :])

    return lambda steps: _innermost(steps, edit)


@rule("instead body")
def instead_body(p: Parser) -> Steps:
    before = p.take("instead")
    steps: Steps = p.need("body")
    check(before != p.take("instead"))
    if not before and (more := p.after("and", "body")):
        steps += more
    return _defined(p, steps)


sequel.add("if <condition> , <instead body>", lambda p, condition, steps: _instead(condition, steps))
sequel.add("<instead body> if <condition>", lambda p, steps, condition: _instead(condition, steps))


@sequel.on("if <condition> , instead <body>")
def _instead_if(p: Parser, condition: Condition, steps: Steps) -> Edit:
    return _instead(condition, steps)


@sequel.on("(otherwise | if not) , <full body>")
def _otherwise(p: Parser, new: Steps) -> Edit:
    def edit(steps: Steps) -> Steps:
        last = steps[-1] if steps else None
        if isinstance(last, May):
            return (*steps, If(Unless(Did()), new))
        check(isinstance(last, If) and not last.otherwise)
        assert isinstance(last, If)
        return (*steps[:-1], replace(last, otherwise=new))

    return lambda steps: _innermost(steps, edit)


@sequel.on("when (you|they | that player) do [, if <condition>] , <full body>")
def _reflexive(p: Parser, intervening: Condition | None, new: Steps) -> Edit:
    """603.12"""
    later = If(Did(), (Later(Triggered((), new, intervening), p.text.printed),))
    return lambda steps: _appended(need(steps or None), (later,), False)


@sequel.on("when <statement> , <full body>")
def _reflexive_on(p: Parser, happened: Condition, new: Steps) -> Edit | None:
    later = If(happened, (Later(Triggered((), new), p.text.printed),))
    return (lambda steps: (*steps, later)) if "way" in p.words else None


def _changing_last_effect(change: Callable[[Continuous], Continuous]) -> Edit:
    def edit(steps: Steps) -> Steps:
        at = _last(steps, lambda step: isinstance(step, Apply))
        step = steps[at]
        assert isinstance(step, Apply)
        return _with(steps, at, replace(step, effect=change(step.effect)))

    return lambda steps: _innermost(steps, edit)


@sequel.on("<still>")
def _still(p: Parser, _: bool) -> Edit:
    return _changing_last_effect(lambda effect: replace(effect, changes=settled(keeping_types(effect.changes))))


@sequel.on("the new creature type can't be <subtype>")
def _forbidden(p: Parser, subtype: Subtype) -> Edit:
    def forbid(effect: Continuous) -> Continuous:
        check(isinstance(effect.changes[0], ReplaceWord))
        return replace(effect, changes=(replace(effect.changes[0], forbidden=subtype),))

    return _changing_last_effect(forbid)


@sequel.on("(it|they | that creature | those creatures | <plain> destroyed this way | a <plain> destroyed this way) can't be regenerated")
def _no_regeneration(p: Parser, _: object) -> Edit:
    def edit(steps: Steps) -> Steps:
        at = _last(steps, lambda step: isinstance(step, Move) and step.how == "destroy")
        step = steps[at]
        assert isinstance(step, Move)
        barred = Continuous(step.what, (Restriction("can't be regenerated", "can't be regenerated"),))
        return _with(steps, at, Apply(barred, UNTIL_END_OF_TURN), step)

    return lambda steps: _innermost(steps, edit)


@sequel.on("the same is true for <keyword names>")
def _same_for_keywords(p: Parser, keywords: tuple[str, ...]) -> Edit:
    def edit(steps: Steps) -> Steps:
        last = steps[-1] if steps else None
        check(isinstance(last, If) and len(last.then) == 1 and isinstance(last.then[0], Apply))
        assert isinstance(last, If) and isinstance(last.then[0], Apply)
        donors, first = donors_of(last.condition)
        gained = (GainFrom(donors, "keywords", (first, *keywords)),)
        return (*steps[:-1], replace(last.then[0], effect=replace(last.then[0].effect, changes=gained)))

    return edit


@sequel.on("x is <amount>")
def _x_is(p: Parser, amount: Amount) -> Edit:
    p.note(x=amount)
    return lambda steps: substitute(need(steps or None), X(), amount)


@sequel.on("(the | this | that) damage can't be prevented")
def _unpreventable(p: Parser) -> Edit:
    def edit(steps: Steps) -> Steps:
        at = _last(steps, lambda step: isinstance(step, Damage))
        step = steps[at]
        assert isinstance(step, Damage)
        barred = Restriction("deals damage that can't be prevented", "damage can't be prevented")
        return _with(steps, at, Apply(Continuous(step.source, (barred,)), UNTIL_END_OF_TURN), step)

    return lambda steps: _innermost(steps, edit)


@sequel.on("do this only once each turn")
def _once(p: Parser) -> Edit:
    return lambda steps: (If(Unsettled("this has not been done yet this turn"), need(steps or None)),)


@sequel.on("if that spell is countered this way , (exile it | put it <destination>) instead of (putting it into its owner 's | into that player 's) graveyard")
def _countered_to(p: Parser, to: tuple[Zone, str] | None) -> Edit:
    zone, position = to or (Zone.EXILE, "")

    def edit(steps: Steps) -> Steps:
        at = _last(steps, lambda step: isinstance(step, Move) and step.how == "counter")
        return _with(steps, at, replace(steps[at], to=zone, position=position))

    return lambda steps: _innermost(steps, edit)


