"""The Oracle compiler: from card text to the engine's vocabulary. docs/compiler.md explains it."""

from carddb.card import Card
from carddb.compiler.compiled import CompiledCard, Sentence
from carddb.subtypes import Subtypes
from engine.characteristics import Characteristics, Definition, cost_colors
from engine.vocabulary.abilities import Ability, Unread

__all__ = ["CompiledCard", "Sentence", "compile_card", "compile_token", "compile_wording", "keyword_ability"]


def compile_card(card: Card, subtypes: Subtypes) -> CompiledCard:
    faces = tuple(
        Characteristics(
            face.name,
            face.mana_cost,
            cost_colors(face.mana_cost),
            *subtypes.type_line(face.type_line),
            tuple(Ability(text, (Unread(text),)) for text in face.text.splitlines()),
        )
        for face in card.faces
    )
    sentences = tuple(Sentence(a.text, "unread", "", n) for n, f in enumerate(faces) for a in f.abilities)
    return CompiledCard(card, Definition(faces), sentences)


def compile_wording(text: str, subtypes: Subtypes) -> Definition:
    return Definition((Characteristics(abilities=(Ability(text, (Unread(text),)),)),))


def compile_token(words: str, with_words: str, subtypes: Subtypes) -> Definition | None:
    return None


def keyword_ability(name: str) -> Ability | None:
    return None
