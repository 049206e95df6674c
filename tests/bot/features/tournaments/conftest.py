import pytest

from bot.features.tournaments.services import organising
from tests.bot.club import labels


class Cup:
    """A tournament in the club's channel."""

    def __init__(self, club, moderator):
        self.club, self.moderator = club, moderator

    async def admin(self, command, channel=None, **options):
        return await self.club.say(self.moderator, f"carolus-admin tournament {command}", channel, **options)

    async def confirm(self, command, **options):
        question = await self.admin(command, **options)
        return await self.club.tap(self.moderator, question, labels(question)[0])

    async def open(self, members, name="Cup", **options):
        await self.admin("new", name=name, **options)
        self.sign_up = self.club.post()
        for member in members:
            await self.club.tap(member, self.sign_up, "Join")

    async def begin(self, entrants=3, **options):
        await self.open(self.club.members[:entrants], **options)
        await self.confirm("start")
        await self.club.wait(10)

    async def stored(self):
        """The latest."""
        latest = (await organising.listed(self.club.bot.repository, self.club.guild.id))[0].id
        return await organising.look(self.club.bot.repository, self.club.guild.id, latest)

    async def sheet(self, member):
        reply = await self.club.tap(member, await self.club.say(member, "carolus-club standings"), "Spreadsheet")
        return (await reply.attachments[0].read()).decode("utf-8-sig")

    async def threads(self, *members):
        """Those of the running games in which all these play."""
        found = []
        for thread in self.club.channel.threads:
            table = await self.club.table(thread)
            if table.acting and set(members) <= set(await self.club.seated(thread)):
                found.append(thread)
        return found

    async def beat(self, winner, loser):
        (thread,) = await self.threads(winner, loser)
        await self.club.play_until(lambda state: state.round > 1, thread)
        await self.club.confirm(loser, "resign", thread)
        await self.club.wait(5)

    def said(self, words, channel=None):
        return [sent for sent in self.club.sent(channel) if words in sent.content]


@pytest.fixture
async def cup(club):
    return Cup(club, await club.moderator())
