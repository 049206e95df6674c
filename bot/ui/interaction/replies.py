"""The requests that answer nearly every command and tap.

discord.py's own methods have Discord send the whole message back, and build objects from it that nobody here looks at
and that keep the interaction alive in a reference cycle. These use the layer beneath, which is private, and which
still does the retries and raises the usual errors.
"""

from collections.abc import Sequence
from typing import Any

import discord
from discord import InteractionResponseType as Kind
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import async_context

_PRIVATE = discord.MessageFlags(ephemeral=True).value


async def defer(interaction: discord.Interaction, *, in_place: bool) -> None:
    """Acknowledge. Unless the reply is to change the tapped message, a private "thinking…" appears."""
    if in_place:
        await _call_back(interaction, {"type": Kind.deferred_message_update.value})
    else:
        await _call_back(interaction, {"type": Kind.deferred_channel_message.value, "data": {"flags": _PRIVATE}})


async def edit_at_once(interaction: discord.Interaction, text: str, view: discord.ui.View) -> None:
    """Acknowledge by changing the tapped message, which keeps its files."""
    message = handle_message_parameters(text, view=view, previous_allowed_mentions=interaction.client.allowed_mentions)
    await _call_back(interaction, {"type": Kind.message_update.value, "data": message.payload})


async def edit(
    interaction: discord.Interaction, text: str, view: discord.ui.View, files: Sequence[discord.File] | None
) -> None:
    """Change the message of an acknowledged interaction. With ``files`` None, it keeps those that it has."""
    with handle_message_parameters(
        text,
        view=view,
        attachments=discord.utils.MISSING if files is None else files,
        previous_allowed_mentions=interaction.client.allowed_mentions,
    ) as message:
        await async_context.get().edit_original_interaction_response(
            interaction.application_id, interaction.token, **message._asdict(), **_line(interaction)
        )


async def _call_back(interaction: discord.Interaction, payload: dict[str, Any]) -> None:
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    await async_context.get().request(route, payload=payload, **_line(interaction))


def _line(interaction: discord.Interaction) -> dict[str, Any]:
    http = interaction.client.http
    return {"session": interaction._session, "proxy": http.proxy, "proxy_auth": http.proxy_auth}
