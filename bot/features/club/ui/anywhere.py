"""Seeking across the bot, and the offers that a waiting or a lapsed seek makes."""

from collections.abc import Sequence
from functools import partial

from bot.features.club.model.rows import Seek, Seeker
from bot.features.club.services import anywhere, seeking
from bot.features.club.services.anywhere import Waiting
from bot.features.club.ui import wording
from bot.features.club.ui.actions import ClubAction
from bot.game.refusals import TableError
from bot.game.table import Table
from bot.services.opening import private_games
from bot.services.opening.new_game import Proposal
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import Button, Screen
from bot.ui.table import first_message
from bot.ui.wording import names
from bot.ui.wording.markup import link, moment, plain
from bot.ui.wording.spans import span
from render.words.language import Language
from rules.strategy import Level


async def seek(call: Call, players: int, pace: int | None, widens: Seeker | None = None) -> Screen:
    lang, wanted = call.lang, anywhere.wanted(players, pace)
    if same := await anywhere.check(call.repository, call.caller, wanted):
        return _waiting(same, lang)
    listing = Button(lang.say("My seeks"), Press(ClubAction.OWN_SEEKS))
    first = Screen(lang.say("When your seek finds a game, you play it here."), [[listing]])
    outcome = await anywhere.ask(call.repository, call.caller, wanted, await first_message.send(call, first), widens)
    return _waiting(outcome, lang) if isinstance(outcome, Waiting) else _started(call, outcome)


async def press_widen(call: Call, press: Press) -> Screen:
    own = await anywhere.to_widen(call.repository, call.caller.user, press.version)
    return await seek(call, own.seek.players, own.seek.pace or None, own)


async def press_own_seeks(call: Call, _press: Press) -> Screen:
    return _listed(await anywhere.own_seeks(call.repository, call.caller.user), call.lang)


async def press_computer(call: Call, press: Press) -> Screen:
    """In direct messages, since the channel that told of the lapse need be no place for games."""
    lang, players = call.lang, int(press.argument)
    proposal = Proposal(players, computers=(Level.NORMAL,) * (players - 1))
    table = await first_message.before(call, partial(private_games.open_lobby, call.repository, call.caller, proposal))
    return Screen(lang.say("Your game is in our direct messages: {link}", link=link(table.game, table.caller)))


def _started(call: Call, table: Table) -> Screen:
    seated = table.people(table.seating.seats)
    own = next(person for person in seated if person.user and person.user.discord_id == call.caller.user.discord_id)
    others = [plain(names.of_person(table, person, call.lang)) for person in seated if person != own]
    return Screen(
        call.lang.say(
            "You have a game with {names}. It is in our direct messages: {link}",
            names=call.lang.listed(others),
            link=link(table.game, own),
        )
    )


def _waiting(outcome: Waiting, lang: Language) -> Screen:
    seeker = outcome.seeker
    sentences = [
        lang.say("You are already seeking that game everywhere.")
        if outcome.already
        else lang.say("Your seek looks among everyone who seeks across this bot, and is shown to nobody."),
        _terms(seeker.seek, lang),
        lang.plural("{n} other player is waiting.", "{n} other players are waiting.", outcome.others)
        if outcome.others
        else lang.say("Nobody else is waiting yet."),
        lang.say("I write to you when the game starts, or when the seek lapses {time}.", time=moment(seeker.lapses_at)),
    ]
    return Screen(" ".join(sentences), [[wording.withdraw_button(seeker.seek_id, lang)]])


def _terms(seek: Seek, lang: Language) -> str:
    if seek.pace:
        return lang.say(
            "It is for {players} players, with {time} for each move.", players=seek.players, time=span(seek.pace)
        )
    return lang.say(
        "It is for {players} players, with {time} for each move unless someone asks for another pace of a day or more.",
        players=seek.players,
        time=span(anywhere.USUAL_PACE),
    )


def _listed(seekers: Sequence[Seeker], lang: Language) -> Screen:
    if not seekers:
        return Screen(lang.say("You have no seek across this bot. `/carolus-club seek` makes one."))
    lines, buttons = [], []
    for number, seeker in enumerate(seekers, 1):
        state = (
            lang.say("It lapses {time}.", time=moment(seeker.lapses_at))
            if seeker.resting_since is None
            else lang.say("It rests while you are away.")
        )
        lines.append(f"{number}\\. {_terms(seeker.seek, lang)} {state}")
        withdraw = Press(ClubAction.WITHDRAW_SEEK, version=seeker.seek_id)
        buttons.append(Button(lang.say("Withdraw seek {number}", number=number), withdraw))
    return Screen("\n".join(lines), [buttons])


def refusals(error: TableError, lang: Language) -> str | None:
    match error:
        case anywhere.PaceNeededError():
            return lang.say("A game with strangers needs a pace, so that it ends. Name one, or leave `pace` out.")
        case anywhere.TooManySeeksError():
            return lang.say(
                "You have {most} seeks across this bot, which is the limit. Withdraw one first, under **My seeks** in "
                "our direct messages.",
                most=seeking.MOST_SEEKS,
            )
    return None
