"""The posts that only a tournament's game has, in its thread."""

from bot.features.tournaments.model.rows import PAIRED, UNPAIRED, Billing
from bot.features.tournaments.ui import labels, posts
from bot.game.telling import GamePost, all_but_the_player_to_act
from bot.outbox.games import game_kind
from bot.ui.messages.screens import Screen
from bot.ui.wording import phrases
from bot.ui.wording.markup import small
from render.words.language import Language


def paired(post: GamePost, lang: Language) -> Screen:
    billing, (first, second) = (
        Billing.read(post.happening.detail),
        phrases.names(post.table, post.table.seating.seats, lang),
    )
    text = lang.say(
        "{tournament} · {pool}: {first} plays {second}.",
        tournament=labels.title(billing, lang),
        pool=labels.pool_name(billing, lang),
        first=first,
        second=second,
    )
    return Screen(f"{text}\n{small(posts.deadline_rule(lang))}")


def unpaired(_: GamePost, lang: Language) -> Screen:
    return Screen(lang.say("The tournament is called off. This game goes on as an ordinary one, with no forfeits."))


KINDS = [game_kind(PAIRED, paired, all_but_the_player_to_act), game_kind(UNPAIRED, unpaired)]
