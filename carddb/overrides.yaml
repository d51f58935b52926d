# Cards whose wording is unique, reworded so that the compiler can read them. docs/cards.md has the format.
version: 1
cards:
