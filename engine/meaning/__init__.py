"""What selectors, filters, amounts and conditions come to on a board."""

from engine.meaning import amounts, conditions, filters, selectors
from engine.meaning.scope import Scope

__all__ = ["Scope", "amounts", "conditions", "filters", "selectors"]
