# Cards whose wording is unique, reworded so that the compiler can read them. docs/cards.md has the format.
version: 1
cards:
  - name: Animate Dead
    written_for: |
      Enchant creature card in a graveyard
      When this Aura enters, if it's on the battlefield, it loses "enchant creature card in a graveyard" and
      gains "enchant creature put onto the battlefield with this Aura." Return enchanted creature card to
      the battlefield under your control and attach this Aura to it. When this Aura leaves the battlefield,
      that creature's controller sacrifices it.
      Enchanted creature gets -1/-0.
    reword:
      "it loses \"enchant creature card in a graveyard\" and gains \"enchant creature put onto the battlefield with this Aura.\"":
        "it loses enchant creature card in a graveyard and gains enchant creature."
      "that creature's controller sacrifices it":
        "enchanted creature's controller sacrifices enchanted creature"
  - name: Dance of the Dead
    written_for: |
      Enchant creature card in a graveyard
      When this Aura enters, if it's on the battlefield, it loses "enchant creature card in a graveyard" and
      gains "enchant creature put onto the battlefield with this Aura." Put enchanted creature card onto the
      battlefield tapped under your control and attach this Aura to it. When this Aura leaves the
      battlefield, that creature's controller sacrifices it.
      Enchanted creature gets +1/+1 and doesn't untap during its controller's untap step.
      At the beginning of the upkeep of enchanted creature's controller, that player may pay {1}{B}. If the
      player does, untap that creature.
    reword:
      "it loses \"enchant creature card in a graveyard\" and gains \"enchant creature put onto the battlefield with this Aura.\"":
        "it loses enchant creature card in a graveyard and gains enchant creature."
      "that creature's controller sacrifices it":
        "enchanted creature's controller sacrifices enchanted creature"
  - name: Gilded Drake
    written_for: |
      Flying
      When this creature enters, exchange control of this creature and up to one target creature an opponent
      controls. If you don't or can't make an exchange, sacrifice this creature. This ability still resolves
      if its target becomes illegal.
    reword:
      "This ability still resolves if its target becomes illegal.":
        ""
  - name: Infinite Reflection
    written_for: |
      Enchant creature
      When this Aura enters attached to a creature, each other nontoken creature you control becomes a copy
      of that creature.
      Nontoken creatures you control enter as a copy of enchanted creature.
    reword:
      "enters attached to a creature, each other nontoken creature you control becomes a copy of that creature":
        "enters, each nontoken creature you control other than enchanted creature becomes a copy of enchanted creature"
  - name: Necromancy
    written_for: |
      You may cast this spell as though it had flash. If you cast it any time a sorcery couldn't have been
      cast, the controller of the permanent it becomes sacrifices it at the beginning of the next cleanup
      step.
      When this enchantment enters, if it's on the battlefield, it becomes an Aura with "enchant creature
      put onto the battlefield with Necromancy." Put target creature card from a graveyard onto the
      battlefield under your control and attach this enchantment to it. When this enchantment leaves the
      battlefield, that creature's controller sacrifices it.
    reword:
      "an Aura with \"enchant creature put onto the battlefield with Necromancy.\"":
        "an Aura with enchant creature."
  - name: Tishana's Tidebinder
    written_for: |
      Flash
      When this creature enters, counter up to one target activated or triggered ability. If an ability of
      an artifact, creature, or planeswalker is countered this way, that permanent loses all abilities for
      as long as this creature remains on the battlefield.
    reword:
      "If an ability of an artifact, creature, or planeswalker is countered this way, that permanent loses":
        "Up to one target artifact, creature, or planeswalker loses"
  - name: Vesuvan Shapeshifter
    written_for: |
      As this creature enters or is turned face up, you may choose another creature on the battlefield. If
      you do, until this creature is turned face down, it becomes a copy of that creature, except it has "At
      the beginning of your upkeep, you may turn this creature face down."
      Morph {1}{U}
    reword:
      "As this creature enters or is turned face up, you may choose another creature on the battlefield. If you do, until this creature is turned face down, it becomes a copy of that creature, except":
        "As this creature enters or is turned face up, you may have this creature become a copy of another creature on the battlefield, except"
