"""Taps do what they say, and each move is credited to whoever made it."""

import pytest

from bot.game.history import History
from bot.game.voting import takebacks
from bot.values.rows import EntryKind
from render import animation
from rules import Phase, write_move
from rules.strategy import Level
from tests.bot.club import controls, labels
from tests.bot.fair_play.doing import all_take_a_turn, record_text


async def test_two_crowns_are_named_on_the_post_itself_and_a_doubled_tap_names_nothing_more(club):
    for _ in range(20):
        room = await club.new_channel()
        await club.begin(channel=room, members=[club.ada, club.bob])
        if (state := await club.state(room)).actor.crowns == 2:
            break
        await club.confirm(club.ada, "resign", room)
    assert state.actor.crowns == 2
    player, post = await club.actor(room), club.post(room)
    for _ in range(2):
        await club.tap(player, post, "Red")
    assert await club.state(room) == state
    await club.tap(player, post, "Blue")
    (step,) = (await club.table(room)).history.steps
    assert sorted(map(str, step.play.move.clans)) == ["blue", "red"]


async def test_the_territory_last_picked_stays_picked_after_placing_at_court(club):
    def button(panel, where):
        return next(label for label in labels(panel) if f"→ {where}" in label)

    await club.begin()
    await club.play_until(Phase.TURN)
    player = await club.actor()
    panel = await club.pick(player, await club.say(player, "turn"), "K")
    panel = await club.pick(player, await club.tap(player, panel, button(panel, "K")), "N")
    panel = await club.tap(player, panel, button(panel, "court"))
    picked = [option["value"] for c in controls(panel) for option in c.get("options", []) if option.get("default")]
    assert (picked, {label.partition("→ ")[2].partition(" ")[0] for label in labels(panel)}) == (
        ["N"],
        {"court", "N", ""},
    )


@pytest.mark.parametrize("command", ["export", "replay", "history", "analysis"])
async def test_looking_back_in_a_channels_first_lobby_is_refused_in_words(club, command):
    await club.say(club.ada, "new")
    reply = await club.say(club.ada, command)
    assert (reply.attachments, "/carolus join" in reply.content or "finished" in reply.content) == ([], True)


async def test_two_players_of_one_name_are_told_apart_also_by_an_import(club):
    first, second = club.member("Alex", "alex1"), club.member("Alex", "alex2")
    club.members += [first, second]
    await club.begin(members=[first, second])
    await club.pass_play()
    assert f"Alex ({(await club.actor()).user.name})" in (await club.say(club.eve, "board")).content
    record = ("game.txt", (await record_text(club)).encode())
    for seat, member in enumerate(await club.seated(), 1):
        room = await club.new_channel()
        await club.say(member, "import", room, record=record)
        await club.say(club.eve, "join", room)
        assert (await club.seated(room))[seat - 1] is member


async def test_imported_moves_are_not_credited_to_the_new_players(club):
    await club.begin()
    await all_take_a_turn(club)
    room = await club.new_channel()
    await club.say(club.cy, "import", room, record=("game.txt", (await record_text(club)).encode()))
    await club.say(club.di, "join", room)
    await club.play_until(lambda state: state.round == 3, room)
    pages = [(await club.say(club.cy, "history", room, turn=turn)).content for turn in (1, 2, 3, 4)]
    assert ["Cy sent" in page or "Di sent" in page for page in pages] == [False, False, True, True]
    assert ["earlier player sent" in page for page in pages] == [True, True, False, False]


async def test_without_pictures_there_is_a_deadline_and_a_preview_is_called_one(club):
    await club.begin(pace="1 day")
    await club.play_until(Phase.TURN)
    player, due = await club.actor(), (await club.table()).game.clock.deadline
    assert f"<t:{int(due)}:" in (await club.say(player, "board", text=True)).content
    panel = await club.say(player, "turn")
    panel = await club.tap(player, panel, labels(panel)[0])
    assert panel.attachments[0].description.startswith("Before your turn.")
    assert "not played yet" in (await club.tap(player, panel, "Show draft")).attachments[0].description


async def test_a_replay_is_posted_once_from_a_button_that_outlived_a_restart(club, monkeypatch):
    async def run(_, asker, work, *arguments):
        assert work.func is animation.draw_replay
        return b"a replay"

    monkeypatch.setattr("bot.background.process_pool.ProcessPool.run", run)
    await club.begin()
    await club.confirm(club.bob, "resign")
    reply = await club.say(club.ada, "replay")
    await club.restart()
    posts = len(club.channel.history())
    await club.ada.click(reply, label="Post it in the channel")
    assert (len(club.channel.history()), labels(reply), "Drawing" in reply.content) == (posts + 1, [], False)


async def test_coming_back_and_joining_a_full_team_get_words_that_fit(club):
    await club.say(club.ada, "me away", until="3 days")
    assert "Welcome back" in (await club.say(club.ada, "me away", until="back")).content
    await club.say(club.ada, "new", players=4, team="white")
    await club.say(club.bob, "join", team="white")
    assert "team is full" in (await club.say(club.cy, "join", team="white")).content


async def test_takebacks_against_a_computer_have_a_cap(club, monkeypatch):
    monkeypatch.setattr(takebacks, "MOST_IN_A_GAME", 2)
    await club.say(club.ada, "new", computer=Level.EASY.value)
    for _ in range(3):
        await club.move()
        reply = await club.say(club.ada, "takeback")
    kinds = [step.entry.kind for step in (await club.table()).history.steps]
    assert (kinds.count(EntryKind.TAKEBACK), "2 takebacks" in reply.content) == (2, True)


async def test_loading_a_log_copies_its_steps_no_more_often_when_it_is_long(club, monkeypatch):
    """A history for each entry, with all the steps before it, made loading quadratic."""
    await club.begin()
    await club.move()
    table, held, init = await club.table(), [], History.__init__
    play = table.history.steps[0].play
    kinds = [(EntryKind.TAKEBACK, "0"), (EntryKind.MOVE, write_move(play.move, play.roll))] * 500
    async with club.database.write() as tx:
        sql = "INSERT INTO log (game_id, seq, kind, seat, body, at, origin) VALUES (?, ?, ?, 1, ?, 0, 'human')"
        await tx.run_many(sql, [(table.game.id, seq, kind, body) for seq, (kind, body) in enumerate(kinds, 2)])
        await tx.run("UPDATE games SET version = 1001")

    def counting(self, *fields):
        init(self, *fields)
        held.append(len(self.steps))

    monkeypatch.setattr(History, "__init__", counting)
    await club.restart()
    assert ((await club.table()).history.version, 1001 <= sum(held) < 5 * 1001) == (1001, True)
