"""The direct message of ``/carolus-admin check``."""


async def check(club):
    return (await club.say(club.mod, "carolus-admin check")).content


async def test_the_moderator_gets_a_direct_message_with_a_board(club, mod):
    report = await check(club)
    assert report.startswith("**Everything that I tried works here.**")
    assert "✅ I can send you a direct message." in report
    (message,) = mod.user.dm_channel.history()
    assert ("the test that you asked for" in message.content, len(message.attachments)) == (True, 1)


async def test_closed_direct_messages_are_not_blamed_on_the_channel(club, mod):
    club.beyond.close_dms(mod)
    report = await check(club)
    assert report.startswith("**Games work in this channel, but my direct message did not reach you.**")
    assert "❌ I cannot send you a direct message. Allow **Direct Messages**" in report
    assert report.count("❌") == 1


async def test_any_other_refusal_is_given_with_its_code(club, mod):
    club.beyond.dm_openings = 0
    assert "direct message. Discord answered with status 400 and error code 40003." in await check(club)
