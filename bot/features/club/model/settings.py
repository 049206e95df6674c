"""The club's server setting."""

from bot.values.rows import ServerSettings

CLUB_CHANNEL = "club_channel"


def club_channel(settings: ServerSettings) -> int | None:
    channel_id: int | None = settings.get(CLUB_CHANNEL)
    return channel_id
