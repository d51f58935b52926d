"""Every real name can be typed as it is printed, wherever a name may stand."""

from bot.question.parser import parse

QUESTION = (
    "Forest, {0}, Rancor on {0} and Forest, Clone (copying {0}, idle) when {0} dies and I cast {0} on {0}"
)


def test_every_name_parses_everywhere(pool):
    misread = []
    for card in pool.cards():
        for name in dict.fromkeys((card.name, *(face.name for face in card.faces))):
            found = pool.exact(name)
            if found and _named(parse(QUESTION.format(name), pool, "triggers")) != [found] * 6:
                misread.append(name)
    assert misread == []


def _named(question):
    if len(question.items) != 4:
        return None
    _, listed, aura, clone = question.items
    dies, cast = question.moments[0].events
    mentions = (listed.what, aura.on[0], clone.what.notes.copying, *dies.subjects, *cast.subjects, *cast.to)
    return [mention.card for mention in mentions]
