from bot.outbox.kinds import Kind, ShutError
from bot.services.shut_channels import Obstacle
from bot.store import outbox
from bot.values.posts import Place, Post


async def test_a_place_that_opens_while_its_refusal_is_on_the_way_is_tried_again_at_once(club):
    tries = []

    async def deliver(attempt):
        tries.append(attempt.post.id)
        if len(tries) == 1:
            await club.bot.outbox.probe(club.guild.id, club.channel.id)
            raise ShutError(Obstacle.HIDDEN)

    club.bot.outbox.register(Kind("test.late", deliver))
    async with club.bot.repository.work() as work:
        await outbox.add(work.tx, Post("test.late", "lane", Place(club.guild.id, club.channel.id), club.now()))
    await club.wait(1)
    assert len(tries) == 2
