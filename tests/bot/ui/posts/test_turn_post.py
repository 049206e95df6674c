import re
from statistics import mean

import pytest

from bot.ui.wording import phrases
from render.words.language import ENGLISH, Language
from rules import Phase
from tests.bench import post_words
from tests.bot import shortcuts
from tests.bot.club import DAY, labels
from tests.bot.game import tables
from tests.playing import position

GERMAN = Language("de")
FIVE_LEFT = "ABCD:white: EFG:black: HIJK:white: LMN:black:"


async def test_a_post_between_two_people_has_at_most_30_words_on_average(tmp_path, monkeypatch):
    shortcuts.take(monkeypatch)
    posts = await post_words.measure(tmp_path / "carolus.db", 2, "en", games=5)
    assert mean(map(post_words.words, posts)) <= 30


@pytest.mark.parametrize(
    ("players", "ring", "english", "german"),
    [
        (2, "", "you play white against Bob", "du spielst Weiß gegen Bob"),
        (2, "BC:white: E:black:", "you lead Bob 2–1 in castles", "du führst gegen Bob mit 2:1 Burgen"),
        (2, "B:white: EF:black:", "you trail Bob 1–2 in castles", "du liegst mit 1:2 Burgen hinter Bob"),
        (2, "B:white: E:black:", "you are level with Bob on 1 castle", "gegen Bob steht es nach Burgen 1:1"),
        (
            3,
            "B:white: EF:grey:",
            "you have 1 castle, against 2 for Cy and 0 for Bob",
            "nach Burgen steht es 1 für dich, 2 für Cy und 0 für Bob",
        ),
        (4, "BC:white:", "you lead Bob and Di 2–0 in castles", "du führst gegen Bob und Di mit 2:0 Burgen"),
    ],
)
def test_the_call_says_what_to_do_and_how_the_game_stands(players, ring, english, german):
    table, state = tables.started(players), position(ring, courts=("",) * players)
    assert phrases.summons(table, state, ENGLISH) == f"take your turn; {english}."
    assert phrases.summons(table, state, GERMAN) == f"mach deinen Zug; {german}."


@pytest.mark.parametrize(
    ("state", "ending"),
    [
        (position("ABCD:white: EFG:black: HIJK:white: LM:black:"), "8–5 in castles."),
        (position(FIVE_LEFT), " **5 territories are left; the game ends at 3.**"),
        (position(FIVE_LEFT, four_territories=True), " **5 territories are left; the game ends at 4.**"),
        (position(rounds=5), " Round 1 of 5."),
        (position(rounds=1), " **This is the last round.**"),
    ],
)
def test_an_ending_that_is_near_is_named_to_the_player_and_to_everyone_else(state, ending):
    table = tables.started()
    assert phrases.summons(table, state, ENGLISH).endswith(ending)
    assert phrases.status(table, ENGLISH, state).endswith(ending.replace("8–5 in castles", "5 for Bob"))


async def test_the_other_players_turn_is_one_line_in_emoji_and_the_text_board_spells_it_out(club):
    await club.begin()
    await club.play_until(lambda state: state.round == 3 and state.phase is Phase.TURN and state.done == 1)
    actor, name = await club.actor(), (await club.other()).user.global_name
    head, *_, turn = club.post().content.splitlines()
    assert head.startswith(f"<@{actor.id}>, take your turn; you ")
    assert re.fullmatch(rf"{name} sent [🟥🟡💚🔷🌸]+ to .*, then .* Dice: [🟥🟡💚🔷🌸👑]{{3}}.*", turn)
    assert "strength" not in turn
    assert "strength: white" in (await club.tap(actor, club.post(), "What changed?")).content
    words = (await club.say(actor, "board", text=True)).content
    assert re.search(rf"{name} sent \d \w+.*strength: white.* Dice: \w+, \w+, \w+", words)


async def test_what_changed_brings_the_panel_until_the_turn_is_begun(club):
    await club.begin()
    await club.play_until(Phase.TURN)
    actor = await club.actor()
    reply = await club.tap(actor, club.post(), "What changed?")
    assert re.search(r"Place 3 paladins.*changed since", reply.content, re.DOTALL)
    assert len(reply.content.splitlines()) <= 8
    assert "Place 2 more" in (await club.tap(actor, reply, labels(reply)[0])).content
    assert "Play turn" in labels(await club.tap(actor, club.post(), "What changed?"))


async def until_the_computer_answers_a_turn(club):
    await club.play_until(lambda state: state.phase is Phase.TURN and state.done == 0)
    before = len(club.sent())
    while len(club.sent()) == before:
        await club.move()


async def test_your_own_turn_is_not_told_back_to_you_but_a_spectator_can_ask(club):
    await club.say(club.ada, "new", computer="easy")
    await until_the_computer_answers_a_turn(club)
    assert re.findall(r"(\w+) sent ", club.post().content) == ["computer"]
    asked = await club.tap(club.eve, club.post(), "What changed?")
    assert re.findall(r"(\w+) sent ", asked.content) == ["Ada", "computer"]


async def test_nor_is_it_in_a_post_between_two_computers_turns(club):
    await club.say(club.ada, "new", players=3, computer="easy", rounds=4)
    await club.play_until(lambda state: state.result)
    *posts, _ = club.sent()
    assert any(" sent " in sent.content and not sent.pings for sent in posts)
    assert not any("Ada sent" in sent.content for sent in posts)


@pytest.mark.parametrize("players", [3, 4])
async def test_with_another_person_at_the_table_every_turn_is_posted(club, players):
    await club.say(club.ada, "new", players=players, invite=club.bob, computer="easy", rounds=6)
    await club.say(club.bob, "join")
    await club.play_until(lambda state: state.result)
    turns = sum(step.is_turn for step in (await club.table()).history.steps)
    assert sum(sent.content.count(" sent ") for sent in club.sent()) == turns


async def test_the_opening_post_has_the_hash_and_only_the_record_has_the_secret(club):
    await club.begin()
    dice = (await club.table()).dice
    assert dice.hash in club.post().content
    assert dice.secret.hex() not in (await club.say(club.eve, "export")).content
    await club.confirm(club.ada, "resign")
    assert not any(dice.secret.hex() in sent.content for sent in club.sent())
    assert dice.secret.hex() in (await club.tap(club.eve, club.post(), "Record")).content


@pytest.mark.parametrize("early", [False, True])
async def test_whoever_comes_back_is_named_once(club, early):
    await club.begin()
    actor = await club.actor()
    await club.say(actor, "me away", until="2 days")
    await (club.say(actor, "me away", until="back") if early else club.wait(2 * DAY + 60))
    back, name, mention = club.sent()[-1], actor.user.global_name, f"<@{actor.id}>"
    assert back.content.startswith(f"Welcome back, {name if early else mention}. ")
    assert (back.content.count(name) + back.content.count(mention), back.pings) == (1, [] if early else [actor.id])


async def test_resuming_a_running_game_leads_to_it(club):
    assert "no dormant game" in (await club.say(club.ada, "resume")).content
    await club.begin()
    await club.play_until(Phase.TURN)
    actor, elsewhere = await club.actor(), await club.new_channel()
    assert (await club.say(actor, "resume")).content == (await club.say(actor, "board")).content
    assert "Play turn" in labels(await club.say(actor, "resume"))
    assert (await club.say(actor, "resume", elsewhere)).content.endswith(f"/{club.channel.id}.")
    await club.begin(channel=await club.new_channel())
    assert "</carolus games:" in (await club.say(actor, "resume", elsewhere)).content


async def test_a_lobby_is_no_round_in_german(club):
    await club.say(club.ada, "me language", language="de")
    await club.say(club.ada, "new")
    assert ("Lobby" in club.post().content, "Runde" in club.post().content) == (True, False)


def test_the_goal_in_german_is_no_verb():
    assert phrases.standing(position(), GERMAN) == "Runde 1 · Burgen (Ziel: 10): Weiß 0, Schwarz 0"
