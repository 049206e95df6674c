"""What an entrant does: joining, leaving, withdrawing, and finding their tournaments among their games."""

from discord import ButtonStyle

from bot.features.tournaments.model import stages
from bot.features.tournaments.model.rows import Phase, Tournament
from bot.features.tournaments.services import finding, organising
from bot.features.tournaments.ui import choosing, labels, posts, prospects
from bot.features.tournaments.ui.actions import TournamentAction
from bot.features.tournaments.ui.labels import of_tournament
from bot.game.refusals import NoGameError, TableError
from bot.services.repository import Repository
from bot.ui.board.additions import Beside
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button, Screen, clip
from bot.ui.wording.markup import moment
from bot.values.callers import Caller
from bot.values.rows import GameId, PlayerId
from render.words.language import Language

_SURE = "sure"
_MOST_BUTTONS = 5


async def press_join(call: Call, press: Press) -> Screen:
    channels = choosing.visible_channels(call)
    tournament = await organising.join(call.repository, call.caller, int(press.argument), channels)
    return Screen(_joined(tournament, call.lang))


async def press_leave(call: Call, press: Press) -> Screen:
    """A button that was drawn for the sign-up may be tapped after the start."""
    try:
        tournament = await organising.leave(call.repository, call.caller, int(press.argument))
    except organising.SignUpClosedError:
        return await _ask_withdraw(call, int(press.argument))
    return Screen(call.lang.say("You have left {tournament}.", tournament=labels.title(tournament, call.lang)))


async def leave(call: Call, refusal: TableError) -> Screen | None:
    """``/carolus leave``. In a tournament's game, or in its channel if that has no game, it means the tournament."""
    if call.caller.private and not any(table.game.strict for table in call.seen):
        return None
    known = await choosing.known(call)
    found = known.entered_here() if known.of_thread or isinstance(refusal, NoGameError) else []
    if not found:
        return None
    if len(found) > 1:
        return choosing.which(found, Press(TournamentAction.DROP_OUT), call.lang)
    return await _ask_withdraw(call, found[0].id)


async def press_withdraw(call: Call, press: Press) -> Screen:
    """The argument, or the menu's value, is the tournament's id. A word after it says that this is confirmed."""
    tournament_id, _, sure = (press.picked or press.argument).partition(" ")
    if not sure:
        return await _ask_withdraw(call, int(tournament_id))
    tournament = await organising.withdraw(call.repository, call.caller, int(tournament_id))
    return Screen(call.lang.say("You have left {tournament}.", tournament=labels.title(tournament, call.lang)))


async def _ask_withdraw(call: Call, tournament_id: int) -> Screen:
    tournament, lang = await choosing.look(call, tournament_id), call.lang
    organising.own_entry(tournament, call.caller)
    title = labels.title(tournament, lang)
    if tournament.phase is Phase.SIGN_UP:
        text = lang.say("Take your name off the list for {tournament}?", tournament=title)
        yes = Button(
            lang.say("Leave"), Press(TournamentAction.UNENTER, argument=str(tournament.id)), ButtonStyle.danger
        )
    else:
        text = lang.say(
            "Withdraw from {tournament}? Your finished results stand, and your other games go to your opponents. "
            "A game under way counts for your rating as if you had resigned. It cannot be undone.",
            tournament=title,
        )
        press = Press(TournamentAction.DROP_OUT, argument=f"{tournament.id} {_SURE}")
        yes = Button(lang.say_as("tournament", "Withdraw"), press, ButtonStyle.danger)
    return Screen(text, [[yes, Button(lang.say("Stay in"), Press(Action.DISMISS))]])


async def beside_games(repository: Repository, caller: Caller, lang: Language) -> Beside:
    """For ``/carolus games``: the tournaments that the caller is still in."""
    lines, buttons = [], []
    events: dict[GameId, str] = {}
    for tournament in await finding.entered(repository, caller):
        name = of_tournament(tournament, lang)
        events |= {game.game_id: name for game in tournament.pairings.values() if game.game_id}
        player = organising.entrant_of(tournament, caller.user.discord_id)
        if player and player in stages.still_in(tournament):
            lines.append(_line(tournament, player, lang))
            if tournament.phase is not Phase.CALLED_OFF:
                buttons.append(Button(clip(name, 30), _way_to(tournament, caller.guild_id)))
    return Beside(lines, buttons[:_MOST_BUTTONS], events)


async def before_erasing(repository: Repository, caller: Caller, lang: Language) -> str | None:
    if await organising.is_entered(repository, caller):
        return lang.say("You are also withdrawn from your tournaments, and lose their unfinished games.")
    return None


def _line(tournament: Tournament, player: PlayerId, lang: Language) -> str:
    if tournament.phase is Phase.SIGN_UP:
        return f"🏆 {_joined(tournament, lang)}"
    if tournament.phase is Phase.CALLED_OFF:
        return f"🏆 {posts.called_off(tournament, lang)}"
    hold_up = [posts.hold_up(tournament, lang)] if tournament.trouble else []
    return " ".join([f"🏆 {labels.title(tournament, lang)}:", prospects.of(tournament, player, lang), *hold_up])


def _way_to(tournament: Tournament, guild_id: int) -> Press | str:
    """Its standings, or from another server its channel."""
    if tournament.guild_id == guild_id:
        return Press(TournamentAction.STANDINGS, argument=str(tournament.id))
    return f"https://discord.com/channels/{tournament.guild_id}/{tournament.channel_id}"


def _joined(tournament: Tournament, lang: Language) -> str:
    return lang.say(
        "You have joined {tournament}. It is due to start {date}, and you are pinged for each game.",
        tournament=labels.title(tournament, lang),
        date=moment(tournament.starts_at, "f"),
    )
