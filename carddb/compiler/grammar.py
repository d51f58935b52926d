"""Importing this module registers every rule, since rules refer to one another only by name."""

from carddb.compiler import (
    abilities,
    actions,
    conditions,
    definite,
    history,
    keyword_actions,
    keywords,
    moving,
    offboard,
    replacements,
    restrictions,
    token_making,
)

MODULES = (
    abilities, actions, conditions, definite, history, keyword_actions, keywords, moving, offboard, replacements,
    restrictions, token_making,
)  # fmt: skip
