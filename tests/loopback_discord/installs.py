"""Where an application is installed, and what follows from that. Both stand-ins go by these rules."""

from discord import Permissions

from tests.loopback_discord.messages import Json

SERVER, BOT_DM, CONVERSATION = 0, 1, 2  # contexts; the last is a DM between people, or a group
TO_SERVER, TO_USER = "0", "1"  # install types, as the keys of authorizing_integration_owners
MOST_FOLLOW_UPS = 5
REPLYING = Permissions(attach_files=True, embed_links=True, mention_everyone=True)  # app_permissions without a bot user

CLOSED = 403, 50007, "Cannot send messages to this user"
NO_SHARED_SERVER = 403, 50278, "Cannot send messages to this user due to having no mutual guilds"
OPENED_TOO_FAST = 400, 40003, "You are opening direct messages too fast"
TOO_MANY_FOLLOW_UPS = 400, 40094, "This interaction has hit the maximum number of follow up messages"
TOKEN_EXPIRED = 401, 50027, "Invalid Webhook Token"
INSTALL_NOT_ALLOWED = 400, 50035, "Invalid Form Body: the application does not allow that integration type"


class NotOfferedError(Exception):
    """The test did what Discord would not let a person do."""


def types_config(allows_user_installs: bool) -> Json:
    to_user = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
    return {TO_SERVER: {}} | ({TO_USER: to_user} if allows_user_installs else {})


def _install_types(command: Json) -> set[str]:
    return {str(kind) for kind in command.get("integration_types") or [TO_SERVER]}


def wants_user_install(commands: list[Json]) -> bool:
    return any(TO_USER in _install_types(command) for command in commands)


def owners(server: str | None, user: str | None) -> dict[str, str]:
    """``server`` is the id of one that has the application, or "0" for any such in the bot's DM."""
    return {kind: owner for kind, owner in ((TO_SERVER, server), (TO_USER, user)) if owner}


def offering(command: Json, context: int, installs: dict[str, str]) -> dict[str, str]:
    """Those of the installs through which a top-level command is offered."""
    through = {kind: owner for kind, owner in installs.items() if kind in _install_types(command)}
    if not through or context not in (command.get("contexts") or [SERVER, BOT_DM, CONVERSATION]):
        raise NotOfferedError(f"/{command['name']} is not offered in context {context} with the installs {installs}")
    return through


def has_follow_ups_left(through: dict[str, str], sent: int) -> bool:
    return set(through) != {TO_USER} or sent < MOST_FOLLOW_UPS
