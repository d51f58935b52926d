from bench import fuzz


def test_fuzzed_questions_and_cards_never_crash(starter):
    report = fuzz.run(starter, 2500, seed=1)
    assert report.crashes == []
    assert report.statuses["answered"] > 500


def test_nor_do_they_on_every_card(pool):
    assert fuzz.run(pool, 2500, seed=2).crashes == []
