"""The Oracle compiler: from card text to the engine's vocabulary. docs/compiler.md explains it."""

from carddb.compiler import grammar as grammar
from carddb.compiler.abilities.keywords import keyword_named as keyword_ability
from carddb.compiler.cards import compile_card
from carddb.compiler.compiled import CompiledCard, Sentence
from carddb.compiler.wordings import compile_token, compile_wording

__all__ = ["CompiledCard", "Sentence", "compile_card", "compile_token", "compile_wording", "keyword_ability"]
