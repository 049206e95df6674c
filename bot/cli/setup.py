"""``carolus setup``: from no token to an invited bot."""

import getpass
import os
import sys
from pathlib import Path

import discord

from bot.config import env_file
from bot.config.errors import HostError, SettingsError
from bot.config.settings import checked_token
from bot.host.connecting import explaining_discord
from bot.ui.discord_api.permissions import install_link, invite_link

_STEPS = """\
1. Open https://discord.com/developers/applications, press New Application, and give it a name.
2. On its Bot page press Reset Token, then Copy. Leave the privileged intents off.
3. Paste the token here and press Enter. It does not show as you paste.
"""
_INSTALL_IS_ON = """\
User Install is on. Unless you set CAROLUS_PRIVATE_GAMES=off, whoever opens this link can challenge a friend
in any conversation, with no server:"""
_INSTALL_IS_OFF = """\
Optional: User Install lets people challenge a friend in any conversation, with no server. It is off.
To turn it on, open the application's Installation page, tick User Install, save, and restart the bot.
Then give players this link:"""


async def _application(token: str) -> discord.AppInfo:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with discord.Client(intents=discord.Intents.none()) as client:
        with explaining_discord():
            await client.login(token)
            return await client.application_info()


def at_a_terminal() -> bool:
    """Whether someone can both read the steps and answer. A service may be given no streams at all."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def ask_token() -> str:
    print(_STEPS, flush=True)
    typed = getpass.getpass("Token: ") if sys.stdin.isatty() else sys.stdin.readline()
    if not typed.strip():
        raise SettingsError("No token was entered. Run this again at a terminal, and paste it before you press Enter.")
    return checked_token(typed)


async def set_up(token: str, path: Path, last_step: str) -> None:
    application = await _application(token)
    _save(token, path)
    print(f"Discord accepts the token. It is saved in {path}, which only its owner can read.\n")
    print(f"4. Open this link, and add the bot to your server:\n   {invite_link(application.id)}")
    print(f"5. {last_step}\n")
    print(_INSTALL_IS_ON if application.user_integration_config else _INSTALL_IS_OFF)
    print(f"   {install_link(application.id)}\n", flush=True)


def _save(token: str, path: Path) -> None:
    """Other settings stay, and the token is never in a file that others could read, not even for a moment."""
    partial = path.with_name(f"{path.name}.partial")
    try:
        lines = env_file.read_text(path).splitlines() if path.exists() else []
        kept = [line for line in lines if line.removeprefix("export ").partition("=")[0].strip() != "DISCORD_TOKEN"]
        partial.unlink(missing_ok=True)
        with open(partial, "x", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write("\n".join([*kept, f"DISCORD_TOKEN={token}", ""]))
        if hasattr(os, "geteuid") and os.geteuid() == 0 and path.exists():  # The bot's own user must still read it.
            os.chown(partial, path.stat().st_uid, path.stat().st_gid)
        partial.replace(path)
    except OSError as error:
        raise HostError(f"Cannot write {path}: {error.strerror}.") from error
