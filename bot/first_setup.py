"""``carolus setup``: from no token to an invited bot."""

import getpass
import os
import sys

import discord

from bot.service import explaining_discord
from bot.settings import ENV_FILE, HostError, checked_token, env_text
from bot.ui.permissions import invite_link

_STEPS = """\
1. Open https://discord.com/developers/applications, press New Application, and give it a name.
2. On its Bot page press Reset Token, then Copy. Leave the privileged intents off.
3. Paste the token here and press Enter. It does not show as you paste.
"""


async def _application_id(token: str) -> int:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with discord.Client(intents=discord.Intents.none()) as client:
        with explaining_discord():
            await client.login(token)
        return client.application_id or 0


def ask_token() -> str:
    print(_STEPS, flush=True)
    return checked_token(getpass.getpass("Token: ") if sys.stdin.isatty() else sys.stdin.readline())


async def set_up(token: str) -> None:
    link = invite_link(await _application_id(token))
    _save(token)
    print(f"Discord accepts the token. It is saved in {ENV_FILE}, which only you can read.\n")
    print(f"4. Open this link, and add the bot to your server:\n   {link}")
    print("5. Start the bot with `make run` or `carolus run`, and type /carolus new in a channel.")


def _save(token: str) -> None:
    """Other settings stay, and the token is never in a file that others could read, not even for a moment."""
    kept = [
        line
        for line in env_text().splitlines()
        if line.removeprefix("export ").partition("=")[0].strip() != "DISCORD_TOKEN"
    ]
    partial = ENV_FILE.with_name(".env.partial")
    try:
        partial.unlink(missing_ok=True)
        with open(partial, "x", encoding="utf-8", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write("\n".join([*kept, f"DISCORD_TOKEN={token}", ""]))
        partial.replace(ENV_FILE)
    except OSError as error:
        raise HostError(f"Cannot write {ENV_FILE}: {error.strerror}.") from error
