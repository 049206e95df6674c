import pytest

from tests.bot.private.circle import Circle


@pytest.fixture
def circle(club):
    return Circle(club)
