"""What these tests do again and again."""


async def settings(club, **options):
    return await club.say(club.mod, "carolus-admin settings", **options)


async def seek(club, member, channel=None, **options):
    reply = await club.say(member, "carolus-club seek", channel, **options)
    await club.wait(2)
    return reply


async def lose(club, member, channel=None):
    """A rated game: everyone takes a turn, and this player resigns."""
    await club.play_until(lambda state: state.round > 1, channel)
    await club.confirm(member, "resign", channel)


def texts(channel):
    return [message.content for message in channel.history()]


def is_archived(club, thread):
    return club.env.backend.get_channel(thread.id).thread_metadata.archived


async def let_the_bot_archive(club):
    """Discord lets a thread's creator do that, but simcord asks for a permission."""
    await club.deny(club.bot.user.id, manage_channels=True)


def stranger(club, name, **how):
    """Someone who has installed the app, and shares no server with the bot."""
    return club.beyond.stranger(name, installed=True, **how)


async def strangers_game(club, names=("Fay", "Gus"), **options):
    """A private game, found by a seek."""
    people = [stranger(club, name) for name in names]
    club.members += people
    for person in people:
        await seek(club, person, players=len(people), **options)
    return people
