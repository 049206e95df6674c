import pytest

from tests.bot.clubs.doing import settings


@pytest.fixture
async def mod(club):
    club.mod = await club.moderator()
    return club.mod


@pytest.fixture
async def hall(club, mod):
    """The club channel."""
    channel = await club.new_channel()
    await settings(club, club_channel=channel)
    return channel
