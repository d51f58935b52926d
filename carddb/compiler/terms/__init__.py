"""The shared rules: noun phrases, amounts, conditions and durations."""
