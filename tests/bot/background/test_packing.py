import pickle
from dataclasses import dataclass, field

from bot.background.packing import packed
from render import Name
from render.words.language import ENGLISH
from tests.playing import random_game
from tests.render.positions import turns


@dataclass(slots=True)
class Unusual:
    given: int = field(kw_only=True)
    counted: int = field(init=False, default=0)


def test_a_packed_job_is_read_back_equal():
    unusual = Unusual(given=1)
    unusual.counted = 2
    job = list(map(tuple, turns(random_game(5, 3)))), Name("Ada"), ENGLISH, unusual
    assert pickle.loads(packed(job)) == job
