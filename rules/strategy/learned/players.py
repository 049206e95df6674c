"""How each level uses the network. The lower ones look at fewer moves, and misjudge them."""

import numpy as np

from rules.engine import legal_discs
from rules.moves import LayDisc, Move, NameCrowns
from rules.pieces import CLANS, DISCS
from rules.state import Phase
from rules.strategy.learned.options import Options
from rules.strategy.learned.positions import Array, best_rival, total, turned
from rules.strategy.learned.search import Thought

HARD_WIDTH, HARD_ERROR = 40, {2: 0.12, 3: 0.13, 4: 0.2}
"""How many turns it weighs; and by the number of players, the deviation of its error in a move's log odds."""
NORMAL_WIDTH, NORMAL_ERROR = 8, {2: 0.65, 3: 0.6, 4: 0.52}
EASY_WIDTH, EASY_ERROR = 70, 5.0
NOTICED = 0.7
"""The chance that easy looks at any one stop."""
GREED = 8.0
"""What easy adds, in log odds, for each castle of its lead."""
TINY = 1e-6


def master(thought: Thought) -> Move:
    thought.take_care()
    options = thought.shortlist()
    return thought.move(options, int(thought.race(options).argmax()))


def hard(thought: Thought) -> Move:
    options = thought.first_opinions(HARD_WIDTH, varied=1)
    impressions = _impressions(thought, options, HARD_ERROR[len(thought.state.players)])
    return thought.move(options, int(impressions.argmax()))


def normal(thought: Thought) -> Move:
    options = thought.first_opinions(NORMAL_WIDTH)
    impressions = _impressions(thought, options, NORMAL_ERROR[len(thought.state.players)])
    return thought.move(options, int(impressions.argmax()))


def easy(thought: Thought) -> Move:
    """A newcomer: high discs while they last, crowns for the clans it has most of, and the castle in sight."""
    state, player, rng = thought.state, thought.state.actor, thought.rng
    if state.phase is Phase.CROWNS:
        liking = 1 + np.array((player.court + player.reserve).counts) ** 2
        named = rng.choice(len(CLANS), player.crowns, p=liking / liking.sum())
        return NameCrowns(player.seat, tuple(CLANS[clan] for clan in sorted(named)))
    if state.phase is Phase.DISC:
        discs = np.array(legal_discs(state))
        return LayDisc(player.seat, int(rng.choice(discs, p=discs**2 / (discs**2).sum())))
    options = thought.first_opinions(EASY_WIDTH)
    after = options.after()
    castles = turned(total(after.castles, 1), (thought.side - after.side) % after.sides)
    appeal = _impressions(thought, options, EASY_ERROR) + GREED * (castles - best_rival(castles))[0]
    noticed = (rng.random(len(DISCS)) < NOTICED)[options.moves[-1] - 1]
    return thought.move(options, int(np.lexsort((appeal, noticed))[-1]))


def _impressions(thought: Thought, options: Options, error: float) -> Array:
    """The log odds of winning after each move, misjudged."""
    log_odds = np.log((options.worth + TINY) / (1 - options.worth + TINY))
    impressions: Array = log_odds + thought.rng.normal(0, error, len(log_odds))
    return impressions
