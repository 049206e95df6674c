import hashlib
import io

import discord
import pytest
from PIL import Image

from bot.game.play import NUDGE_SECONDS, REPEAT_SECONDS
from rules import LayDisc, Phase, Placement, Turn, apply
from rules.engine import legal_discs
from rules.notation import write_placements
from tests.bot.club import QUICK_GAMES, labels
from tests.playing import random_move


def court_turn(state):
    clans = [clan for clan, count in state.actor.reserve.items() for _ in range(count)]
    return Turn(state.to_act, tuple(map(Placement, clans[: state.seating.per_turn])), 1)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.draws
async def test_a_whole_game_by_slash_commands_pings_once_each_time_play_passes(club, players):
    club.rng.seed(QUICK_GAMES[players])
    await club.begin(players)
    opening = club.post().content
    assert club.sent()[-1].pings == [(await club.actor()).id]
    while not (await club.state()).result:
        mover, posts = await club.actor(), len(club.sent())
        reply = await club.move()
        pings = [user for sent in club.sent()[posts:] for user in sent.pings]
        if (await club.state()).result:
            assert sorted(pings) == sorted(m.id for m in await club.seated() if m is not mover)
        elif await club.actor() is mover:
            assert (pings, "Still your move" in reply.content) == ([], True)
        else:
            assert pings == [(await club.actor()).id]
            assert club.post().content.startswith((await club.actor()).mention)
    record, closing = await club.exported(), club.post()
    turns = sum(isinstance(play.move, Turn) for play in record.plays)
    assert sum(sent.content.count(" sent ") == 1 and sent.pictures for sent in club.sent()) == turns
    assert "Game over" in closing.content
    assert all(f"({side})" in closing.content for side in (await club.state()).result.winners)
    assert Image.open(io.BytesIO(await closing.attachments[0].read())).width >= 1000
    assert closing.attachments[0].description
    assert hashlib.sha256(bytes.fromhex(dict(record.headers)["dice-secret"])).hexdigest() in opening


async def test_the_secret_stays_secret_while_the_game_runs(club):
    await club.begin()
    await club.play_until(lambda state: state.round == 2)
    assert "dice-secret" not in dict((await club.exported()).headers)
    assert (await club.table()).game.secret.hex() not in str(club.env.http_requests)


async def test_a_turn_with_a_crown_is_posted_once_it_is_named_and_pings_only_the_next_player(club):
    await club.begin()

    def crown_next(state):
        turn = state.phase is Phase.TURN and state.done == 0 and court_turn(state)
        return turn and apply(state, turn, dice.roll(state, turn)).state.phase is Phase.CROWNS

    dice = (await club.table()).dice
    state = await club.play_until(crown_next)
    other, posts = await club.other(), len(club.sent())
    reply = await club.type_move(court_turn(state))
    assert "**Still your move: name" in reply.content
    assert len(club.sent()) == posts
    await club.move()
    await club.wait(2 * NUDGE_SECONDS)
    assert [sent.pings for sent in club.sent()[posts:]] == [[other.id]]


async def test_a_player_who_stops_halfway_gets_the_post_and_one_ping_after_five_minutes(club):
    await club.begin()
    await club.play_until(lambda state: state.phase is Phase.CROWNS and not state.laying)
    mover, posts = await club.actor(), len(club.sent())
    await club.wait(NUDGE_SECONDS - 5)
    assert len(club.sent()) == posts
    await club.restart()
    await club.wait(10 * NUDGE_SECONDS)
    (post,) = club.sent()[posts:]
    assert post.pings == [mover.id]
    assert " sent " in post.content


async def test_the_only_legal_disc_is_laid_automatically(club):
    await club.begin()
    state = await club.play_until(lambda state: state.round == 5)
    assert state.phase is Phase.TURN
    assert [step.entry.origin for step in (await club.table()).history.steps[-2:]] == ["forced", "forced"]


async def test_every_refusal_is_private_names_its_cause_and_changes_nothing(club):
    assert "/carolus new" in (await club.say(club.ada, "disc", number=1)).content
    await club.begin()
    state = await club.play_until(Phase.TURN)
    mover, other, good = await club.actor(), await club.other(), write_placements(court_turn(state).placements)
    before, posts = await club.dump(), len(club.sent())
    for member, command, options, cause in [
        (other, "turn", {"paladins": good, "steps": 1}, "not your move"),
        (other, "turn", {"paladins": "mauve", "steps": 1}, "not your move"),
        (club.eve, "turn", {"paladins": good, "steps": 1}, "not playing"),
        (club.eve, "resign", {}, "not playing"),
        (club.eve, "end", {}, "not playing"),
        (club.eve, "join", {}, "has started"),
        (club.eve, "new", {}, "already has a game"),
        (mover, "leave", {}, "/carolus resign"),
        (mover, "crowns", {"clans": "red red red red"}, "must take a turn"),
        (mover, "turn", {"paladins": "mauve", "steps": 1}, "“mauve” is not a clan"),
        (mover, "turn", {"paladins": "r", "steps": 1}, "exactly 3 paladins"),
        (mover, "turn", {"paladins": "rrb to Z", "steps": 1}, "from A to O"),
        (mover, "turn", {"paladins": "r" * 6000, "steps": 1}, "longer than 200"),
        (mover, "turn", {"paladins": good, "steps": 6}, "not 6"),
        (mover, "turn", {"paladins": good, "steps": 0}, "not 0"),
    ]:
        assert cause in (await club.say(member, command, **options)).content, (command, options)
    assert (await club.dump(), len(club.sent())) == (before, posts)


async def test_an_illegal_disc_is_refused_with_the_legal_ones(club):
    await club.begin()
    state = await club.play_until(Phase.DISC)
    await club.type_move(LayDisc(state.to_act, 3))
    state = await club.play_until(Phase.DISC)
    assert "Lay 1, 2, 4 or 5" in (await club.type_move(LayDisc(state.to_act, 3))).content
    assert "does not exist" in (await club.type_move(LayDisc(state.to_act, -7))).content


async def test_a_disc_typed_twice_is_laid_once_also_when_the_same_player_acts_next(club):
    await club.begin()
    await club.type_move(LayDisc((await club.play_until(Phase.DISC)).to_act, 5))
    disc = LayDisc((await club.play_until(Phase.DISC)).to_act, 1)
    await club.type_move(disc)
    before = await club.dump()
    assert "already done" in (await club.type_move(disc)).content
    assert await club.dump() == before


@pytest.mark.parametrize(("pause", "asked"), [(0, True), (REPEAT_SECONDS + 1, False)])
async def test_a_turn_typed_again_within_seconds_is_asked_about(club, pause, asked):
    """Round 5's discs are forced, so the last player of round 4 can have two turns running."""

    def twice(state, dice):
        for _ in range(30 if state.phase is Phase.TURN and state.done else 0):
            turn = random_move(state, club.rng)
            later = apply(state, turn, dice.roll(state, turn)).state
            while later.phase is Phase.DISC and len(legal_discs(later)) == 1:
                later = apply(later, LayDisc(later.to_act, legal_discs(later)[0])).state
            if later.phase is Phase.TURN and later.to_act == turn.seat and turn.steps == 1:
                needed = [p.clan for p in turn.placements]
                if all(later.actor.reserve[clan] >= needed.count(clan) for clan in needed):
                    return turn
        return None

    turn = None
    while not turn:
        channel = await club.new_channel()
        await club.begin(channel=channel)
        state = await club.play_until(lambda s: s.result or (s.round, s.phase, s.done) == (4, Phase.TURN, 1), channel)
        turn = twice(state, (await club.table(channel)).dice)
    mover, options = await club.actor(channel), {"paladins": write_placements(turn.placements), "steps": 1}
    await club.say(mover, "turn", channel, **options)
    version = (await club.table(channel)).game.version
    await club.wait(pause)
    reply = await club.say(mover, "turn", channel, **options)
    assert ((await club.table(channel)).game.version == version) is asked
    if asked:
        await club.tap(mover, reply, "Play it again")
    assert (await club.table(channel)).history.steps[version].play.move == turn


async def test_text_with_two_readings_is_not_played_until_one_is_chosen(club):
    await club.begin()
    state = await club.play_until(Phase.TURN)
    mover, clans = await club.actor(), [p.clan for p in court_turn(state).placements]
    reply = await club.say(mover, "turn", paladins=f"{clans[0]} {clans[1]} {clans[2]} to C", steps=1)
    assert await club.state() == state
    everything, only_last = labels(reply)
    assert ("court" in everything, "court" in only_last) == (False, True)
    await club.tap(mover, reply, only_last)
    assert [p.tile for p in (await club.exported()).plays[-1].move.placements] == [None, None, "C"]


async def test_autocomplete_spells_out_the_paladins_and_each_stop_for_the_mover_alone(club):
    await club.begin()
    state = await club.play_until(lambda state: state.phase is Phase.TURN and state.actor.laid > 1)
    mover, (a, b, c) = await club.actor(), [p.clan for p in court_turn(state).placements]
    (choice,) = await club.suggest(mover, "turn", "paladins", f"{a.letter}{b.letter}, {c} on f")
    assert f"1 {c} to {state.territory('F').label}" in choice["name"]
    assert "1 more to place" in (await club.suggest(mover, "turn", "paladins", f"{a} {b}"))[0]["name"]
    assert "is not a clan" in (await club.suggest(mover, "turn", "paladins", "mauve"))[0]["name"]
    stops = await club.suggest(mover, "turn", "steps", paladins=choice["value"])
    assert [stop["value"] for stop in stops] == list(range(1, state.actor.laid + 1))
    assert stops[1]["name"].startswith(f"2 → {state.ahead(2).label}: ")
    assert await club.suggest(club.eve, "turn", "paladins") == []
    assert await club.suggest(mover, "turn", "steps", channel=await club.new_channel()) == []
    await club.say(mover, "turn", paladins=choice["name"], steps=1)  # Discord can send the label for the value.
    assert await club.state() != state


async def test_autocomplete_offers_the_legal_discs_and_the_crowns_still_to_name(club):
    await club.begin()
    state = await club.play_until(lambda state: state.phase is Phase.DISC and state.done == 1)
    assert [c["value"] for c in await club.suggest(await club.actor(), "disc", "number")] == list(legal_discs(state))
    (taken,) = await club.suggest(await club.actor(), "disc", "number", str(state.player(1).laid))
    assert "already been laid" in taken["name"]
    await club.play_until(lambda state: state.actor.crowns == 1)
    offered = await club.suggest(await club.actor(), "crowns", "clans")
    assert [choice["value"] for choice in offered] == ["red", "yellow", "green", "blue", "pink"]


async def test_games_in_a_channel_a_thread_and_a_forum_post_run_side_by_side(club):
    forum = club.guild.create_forum_channel("forum")
    await club.env.settle()
    await club.bot.get_channel(club.channel.id).create_thread(name="side", type=discord.ChannelType.public_thread)
    await club.bot.get_channel(forum.id).create_thread(name="post", content="Who is in?")
    await club.env.settle()
    places = [club.channel, club.channel.threads[0], forum.threads[0]]
    for place in places:
        await club.begin(channel=place, rounds=1)
    assert [(await club.table(place)).game.parent_id for place in places] == [None, club.channel.id, forum.id]
    for place in places:
        assert not (await club.state(place)).result
        await club.play_until(Phase.OVER, place)
        assert "Game over" in club.post(place).content
