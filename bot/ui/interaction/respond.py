"""Answering one interaction: acknowledge it, run its handler, and show the result or the refusal privately."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import TypeVar

import discord
from discord.app_commands import Choice

from bot.background.process_pool import BusyError
from bot.game.play import RepeatedMoveError
from bot.game.refusals import TableError
from bot.game.table import NotNowError
from bot.services import nicknames
from bot.services.computer.computer_moves import Computers
from bot.services.reach import UnconfirmedError
from bot.services.repository import Repository
from bot.store.errors import StorageError
from bot.ui.board import position
from bot.ui.board.additions import Additions
from bot.ui.board.view import View
from bot.ui.discord_api import membership, permissions
from bot.ui.discord_api.direct_messages import DirectMessages
from bot.ui.discord_api.errors import FAILURES, NETWORK_FAULTS, Code, Remedy, remedy
from bot.ui.interaction.call import Call, Handler
from bot.ui.interaction.edits import Edits
from bot.ui.interaction.media import Media
from bot.ui.interaction.throttle import Throttle
from bot.ui.messages import forms, screens
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.forms import Form
from bot.ui.messages.screens import Button, Screen
from bot.ui.wording import command_mentions, naming_games, option_names
from bot.ui.wording.markup import plain
from bot.ui.wording.refusals import WordedError, refusal_text
from render.words.language import language_for
from rules import RefusalError

log = logging.getLogger(__name__)
_PAUSES = (0, 1, 3)
"""Seconds before each further try of a reply."""
V = TypeVar("V", int, str)
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Responder:
    repository: Repository
    computers: Computers
    media: Media
    throttle: Throttle
    additions: Additions
    direct: DirectMessages
    shared_lobby: Callable[[Call], Awaitable[Screen | None]]
    """The private lobby that was tapped, as it is now."""
    edits: Edits = field(default_factory=Edits)
    command_ids: dict[str, int] = field(default_factory=dict)
    """By a command's full name, the id that mentions it. It is filled as the bot starts."""

    async def answer(
        self, interaction: discord.Interaction, handler: Handler, *, anywhere: bool = False, press: Press | None = None
    ) -> None:
        """A press on a private message changes that message; anything else gets a new private one.

        ``anywhere`` is for what also works in a server that has the commands but not the bot. The buttons of a
        private message do, since their game may be another server's.
        """
        in_place = interaction.message is not None and interaction.message.flags.ephemeral
        call = self._call(interaction, press)
        caller = call.caller
        try:
            if refusal := self.throttle.refusal(caller, call.lang):
                await interaction.response.send_message(refusal, ephemeral=True)
                return
            if not await _acknowledge(interaction, in_place or call.taps_a_shared_lobby):
                return
            async with self.throttle.turn(caller):
                call = await _in_chosen_language(call)
                screen, replaces = await _handle(call, handler, in_place, anywhere)
                if call.seen and call.seen[-1].game.private:
                    screen = naming_games.named(screen, call.seen[-1], call.lang)
                if interaction.message and call.taps_a_shared_lobby:
                    async with self.edits.lock(interaction.message):
                        await _renew_lobby(call, self.shared_lobby)
                    await _show(call, screen, replaces=False)
                elif interaction.message and in_place and replaces and not screen.public:
                    async with self.edits.of(interaction.message, screen) as files_stay:
                        await _show(call, screen, replaces, files_stay)
                else:
                    await _show(call, screen, replaces)
        except FAILURES as error:
            log.warning("The reply to %s was lost: %r", _describe(interaction), error)

    async def ask(
        self, interaction: discord.Interaction, make: Callable[[Call], Awaitable[Form]], press: Press
    ) -> None:
        """Answer with a form. That cannot follow an acknowledgement, so ``make`` must be quick and only read."""
        call = self._call(interaction, press)
        try:
            if refusal := self.throttle.refusal(call.caller, call.lang):
                await interaction.response.send_message(refusal, ephemeral=True)
                return
            call = await _in_chosen_language(call)
            try:
                form = await _confirming(call, make)
            except Exception as error:
                await interaction.response.send_message(_content(call, _refusal(error, call)), ephemeral=True)
            else:
                await interaction.response.send_modal(forms.modal(form))
        except FAILURES as error:
            log.warning("The reply to %s was lost: %r", _describe(interaction), error)

    def _call(self, interaction: discord.Interaction, press: Press | None = None) -> Call:
        return Call(
            interaction,
            self.repository,
            self.computers,
            self.media,
            self.additions,
            self.command_ids,
            self.direct,
            language_for(interaction.locale.value),
            press,
        )

    async def suggest(
        self, interaction: discord.Interaction, handler: Callable[[Call], Awaitable[list[Choice[V]]]]
    ) -> list[Choice[V]]:
        """Autocomplete. It offers nothing where the command itself would be refused."""
        call = self._call(interaction)
        try:
            choices = (
                [] if self.throttle.refusal(call.caller, call.lang) else await handler(await _in_chosen_language(call))
            )
        except (TableError, RefusalError, StorageError, UnconfirmedError):
            return []
        return [Choice(name=screens.clip(c.name, screens.MAX_OPTION), value=c.value) for c in choices[:25]]


async def _acknowledge(interaction: discord.Interaction, in_place: bool) -> bool:
    """Whether Discord has it. If not, the player saw an error, so what they asked for must not happen."""
    for _ in range(2):
        try:
            await interaction.response.defer(ephemeral=True, thinking=not in_place)
        except discord.HTTPException as error:
            if error.code != Code.ALREADY_ACKNOWLEDGED:
                log.warning("Could not acknowledge %s: %r", _describe(interaction), error)
                return False
        except NETWORK_FAULTS as error:
            log.warning("Could not acknowledge %s: %r", _describe(interaction), error)
            continue
        return True
    return False


async def _handle(call: Call, handler: Handler, in_place: bool, anywhere: bool) -> tuple[Screen, bool]:
    """The reply or the refusal, and whether it replaces the message that the interaction belongs to."""
    try:
        if not (anywhere or in_place):
            _check_place(call)
        await nicknames.correct(call.repository, call.caller)
        await permissions.look_into_private_thread(call.interaction)
        return await _confirming(call, handler), True
    except Exception as error:
        # A refusal leaves a private panel standing, unless it brings a newer position in its place.
        replaces = not in_place or isinstance(error, NotNowError)
        try:
            return _refusal(error, call), replaces
        except Exception as worse:
            return _refusal(worse, call), replaces


async def _confirming(call: Call, handler: Callable[[Call], Awaitable[T]]) -> T:
    """Discord is not asked inside a transaction. So a handler that needs its word is stopped, and then run again."""
    try:
        return await handler(call)
    except UnconfirmedError as error:
        if (game := error.game) in call.confirmed:
            raise
    await membership.confirm(call.interaction, call.repository, call.caller, game, call.lang)
    return await _confirming(replace(call, confirmed=call.confirmed | {game}), handler)


async def _in_chosen_language(call: Call) -> Call:
    chosen = await call.repository.languages.of(call.interaction.user.id)
    return replace(call, lang=language_for(chosen)) if chosen else call


def _check_place(call: Call) -> None:
    if refusal := permissions.not_invited(call.interaction, call.lang):
        raise WordedError(refusal)


async def _show(call: Call, screen: Screen, replaces: bool, files_stay: bool = False) -> None:
    """The screen, or else its words alone, or else one sentence. Only a dead token or line leaves "thinking…" up."""
    try:
        try:
            await _put(call, screen, replaces, files_stay)
            if screen.public:
                await _put(call, Screen(_posted(call)), replaces)
            if screen.shared:
                await _share(call, screen, screen.shared, replaces)
        except discord.HTTPException as error:
            if remedy(error) is not Remedy.WITHOUT_FILES:
                raise
            # What was to be shared is its file, so the others need not hear of it.
            for number, part in enumerate(screens.in_words(replace(screen, public=False), call.lang)):
                await _put(call, part, replaces and number == 0)
    except Exception as error:
        if remedy(error) is Remedy.DROP:
            raise
        level = logging.WARNING if isinstance(error, FAILURES) else logging.ERROR
        log.log(level, "Could not show the reply to %s: %r", _describe(call.interaction), error)
        apology = call.lang.say(
            "I dealt with that, but could not show you my answer. `/carolus board` shows where you stand."
        )
        await _put(call, Screen(apology), replaces)


async def _share(call: Call, reply: Screen, shared: Screen, replaces: bool) -> None:
    """Only after the private reply: a first follow-up would take the place of that, and be private too."""
    try:
        await _put(call, replace(shared, public=True), replaces=False)
    except FAILURES as error:
        log.warning("Could not share the reply to %s: %r", _describe(call.interaction), error)
        await _put(call, shared.under(reply.text), replaces)


async def _renew_lobby(call: Call, as_shared: Callable[[Call], Awaitable[Screen | None]]) -> None:
    """After a refusal too, since the lobby may have changed through its code, or closed, since the last tap."""
    try:
        if lobby := await as_shared(call):
            await _put(call, lobby, replaces=True)
    except (*FAILURES, StorageError) as error:
        log.warning("Could not renew the lobby after %s: %r", _describe(call.interaction), error)


def _posted(call: Call) -> str:
    return call.lang.say("It is posted.") if call.caller.private else call.lang.say("It is posted in the channel.")


def _content(call: Call, screen: Screen) -> str:
    text = option_names.as_shown(screen.text, language_for(call.interaction.locale.value))
    return screens.content(replace(screen, text=command_mentions.tappable(text, call.command_ids)))


async def _put(call: Call, screen: Screen, replaces: bool, files_stay: bool = False) -> None:
    """discord.py retries a 429 or a 5xx, but no dropped connection or passing 403. A public reply is not repeated."""
    pauses = iter(() if screen.public else _PAUSES)
    while True:
        try:
            async with call.media.uploading if screen.attachments and not files_stay else nullcontext():
                await _send(call, screen, replaces, files_stay)
        except FAILURES as error:
            if remedy(error) is not Remedy.RETRY or (pause := next(pauses, None)) is None:
                raise
            await asyncio.sleep(pause)
        else:
            return


async def _send(call: Call, screen: Screen, replaces: bool, files_stay: bool) -> None:
    files = [] if files_stay else await screens.files(screen, call.media.draw)
    text, view = _content(call, screen), screens.view(screen)
    if screen.public or not replaces:
        await call.interaction.followup.send(text, view=view, files=files, ephemeral=not screen.public)
    else:
        attachments = discord.utils.MISSING if files_stay else files
        await call.interaction.edit_original_response(content=text, view=view, attachments=attachments)


def _refusal(error: Exception, call: Call) -> Screen:
    lang = call.lang
    match error:
        case NotNowError() if error.table.replayed:
            return position.current(error.table, lang).under(refusal_text(error, lang, call.additions.refusals))
        case RepeatedMoveError():
            view = View.of(error.table, lang)
            again = position.confirm_button(view, error.move, lang.say("Play it again"))
            text = lang.say("You played just that a moment ago, and it is your move again. Once more?")
            return Screen(text, [[again, Button(lang.say("No"), view.press(Action.BOARD))]])
        case TableError():
            return Screen(refusal_text(error, lang, call.additions.refusals))
        case RefusalError():
            return Screen(f"{plain(lang.word(error))}\n{lang.say('Nothing changed, so you can try again.')}")
        case BusyError():
            return Screen(lang.say("I am still busy with other requests of that kind. Try again in a minute."))
        case StorageError():
            log.error("%s was not saved: %s", _describe(call.interaction), error)
            return Screen(
                lang.say(
                    "That was **not saved**: my database is unavailable. Try again soon; if it lasts, tell the host."
                )
            )
    log.error("%s failed", _describe(call.interaction), exc_info=error)
    return Screen(
        lang.say(
            "Something went wrong on my side, and it is in the host's log. `/carolus board` shows where you stand."
        )
    )


def _describe(interaction: discord.Interaction) -> str:
    """For the log. Of a button's id it has the game and move, but not the argument, which may be a plan or a user."""
    button = ":".join(str(dict(interaction.data or {}).get("custom_id")).split(":")[:4])
    what = f"/{interaction.command.qualified_name}" if interaction.command else button
    return f"{what} in channel {interaction.channel_id}"
