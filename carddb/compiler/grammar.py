"""Rules refer to one another by name, so the modules that nothing else imports are imported here."""

from carddb.compiler.continuous import restrictions
from carddb.compiler.effects import (
    actions,
    bodies,
    choosing,
    keyword_actions,
    library_actions,
    offboard,
    sequels,
)
from carddb.compiler.events import moments, shields
from carddb.compiler.terms import conditions, durations, history, qualifiers, states

MODULES = (
    restrictions,
    actions,
    bodies,
    choosing,
    keyword_actions,
    library_actions,
    offboard,
    sequels,
    moments,
    shields,
    conditions,
    durations,
    history,
    qualifiers,
    states,
)
