"""Effects on players and on the rules, which apply after the layers (613.10, 613.11)."""

from collections.abc import Iterator

from engine.layers.effects import Effect
from engine.meaning.selectors import includes, zones_of
from engine.unknowns import Needed
from engine.view import View
from engine.vocabulary.changes import Restriction
from engine.words import Entity


def restrictions(view: View, entity: Entity, tag: str | None = None) -> Iterator[tuple[Effect, Restriction]]:
    """The effects of this kind that touch an object or player; with a tag, only those that have it."""
    for effect in view.effects:
        if "rule" not in effect.slots:
            continue
        changes = effect.continuous.changes
        found = [one for one in changes if isinstance(one, Restriction) and tag in (None, one.tag)]
        if found and _touches(view, effect, entity, strict=tag is not None):
            yield from ((effect, one) for one in found)


def restricted(view: View, entity: Entity, tag: str) -> bool:
    return next(restrictions(view, entity, tag), None) is not None


def _touches(view: View, effect: Effect, entity: Entity, strict: bool) -> bool:
    """Unlike a change of characteristics, this needs its ability now and is never locked in (611.2c)."""
    if effect.ability is not None and all(a is not effect.ability for a in view.now[effect.source].abilities):
        return False
    scope, affects = effect.scope(view), effect.continuous.affects
    scope.affected = entity
    zones = zones_of(affects)
    if zones and isinstance(entity, int) and view.board.thing(entity).zone not in zones:
        return False
    try:
        return includes(scope, affects, entity) and scope.met(effect.continuous.condition)
    except Needed as needed:
        if strict:
            raise
        view.choices.assume(f"Left out, as it changes no characteristic: {needed.message}")
        return False
