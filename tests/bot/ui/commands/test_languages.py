"""The commands' translations, and which language each reader gets."""

import re

import discord
import pytest
from discord import app_commands

from bot.app import FEATURES
from bot.feature import command_groups
from bot.ui.commands import tree
from bot.ui.interaction import usual_times
from bot.ui.interaction.media import Media
from bot.ui.typed import vocabulary, zones
from bot.ui.typed.dates import read_returns
from bot.ui.typed.durations import read_durations
from bot.ui.typed.hours import read_quiet
from bot.ui.wording.option_names import as_shown
from bot.ui.wording.spans import DAY, HOUR
from render.words.catalogues import as_forms, catalogue
from render.words.language import ENGLISH, Language, languages
from tests.bot.club import labels
from tests.catalogues import LOCALES, entries

GERMAN = Language("de")


@pytest.fixture
def commands():
    made = app_commands.CommandTree(discord.Client(intents=discord.Intents.none()))
    for group in command_groups(None, FEATURES):
        made.add_command(group)
    return made


def variants(part, field):
    return [part[field], *part.get(f"{field}_localizations", {}).values()]


def checked_size(part):
    """The characters that Discord counts, which are those of each field's longest variant."""
    for name in variants(part, "name"):
        assert 1 <= len(name) <= 100 if "value" in part else re.fullmatch(r"[-\w]{1,32}", name) and name.islower(), name
    if "value" in part:
        return max(map(len, variants(part, "name"))) + len(str(part["value"]))
    assert "de" in part["description_localizations"], part["description"]
    assert [text for text in variants(part, "description") if not 1 <= len(text) <= 100] == []
    inside = part.get("options") or part.get("choices") or []
    names = [name for each in inside for name in set(variants(each, "name"))]
    assert (len(inside) <= 25, len(names)) == (True, len(set(names))), names
    return sum(max(map(len, variants(part, field))) for field in ("name", "description")) + sum(
        map(checked_size, inside)
    )


async def test_the_translated_commands_are_within_discords_limits(commands):
    for command in commands.get_commands():
        assert checked_size(await command.get_translated_payload(commands, tree.Translator())) <= 8000


async def test_a_changed_translation_changes_the_digest_that_decides_on_a_sync(commands, monkeypatch):
    before = await tree.digest(commands)
    assert await tree.digest(commands) == before
    monkeypatch.setitem(catalogue("de").forms, ("description, 100 letters", "Whose seat"), ("Welcher Platz",))
    assert await tree.digest(commands) != before


def test_every_message_names_the_same_commands_and_options_in_every_language(commands):
    known = {command.qualified_name for command in commands.walk_commands()}

    def named(text):
        called = re.findall(r"`/(carolus[-\w]*(?: \w[-\w]*\b(?![-:]))*)", text)
        return sorted(called), sorted(re.findall(r"\b(\w+):", " ".join(re.findall("`[^`]+`", text))))

    for _, (_, english), message in (entry for folder in LOCALES.iterdir() for entry in entries(folder)):
        assert set(named(english)[0]) <= known, english
        assert named(as_forms(message.string)[0]) == named(english), english


def test_options_are_named_as_the_readers_client_shows_them():
    text = "`/carolus turn paladins: rot steps: 2`, `zone`, `/carolus end`, steps: \\`zone\\`"
    assert as_shown(text, ENGLISH) == text
    assert (
        as_shown(text, GERMAN)
        == "`/carolus turn ritter: rot schritte: 2`, `zeitzone`, `/carolus end`, steps: \\`zone\\`"
    )


@pytest.mark.parametrize("lang", languages(), ids=str)
async def test_suggested_times_read_back(lang):
    call = type("Call", (), {"lang": lang})
    for offer, hours in ((usual_times.paces, [12, 24, 48, 72, 168]), (usual_times.reminders, [6, 12, 24, 48, 0])):
        assert [read_durations(c.name, HOUR, 14 * DAY) for c in await offer(call, "")] == [[h * HOUR] for h in hours]
    *returns, back = await usual_times.absences(call, "")
    assert [read_returns(c.name, 0, None) for c in returns] == [[days * DAY] for days in (3, 4, 7, 14)]
    assert vocabulary.says_back(back.name)


async def test_a_zone_and_quiet_hours_read_back_from_german(club):
    await club.say(club.ada, "me language", language="de")
    reply = await club.say(club.ada, "me quiet", start="22 Uhr", end="7 Uhr", zone="Wien")
    hours, zone = re.search(r"von (.*?): .*Zeitzone: (.*)", reply.content).groups()
    assert (zone, zones.read_zones(zone)) == ("Europe/Vienna · jetzt 01\\:00.", ["Europe/Vienna"])
    assert read_quiet(hours, None) == [(22 * 60, 7 * 60)]


async def test_replies_follow_the_player_and_posts_the_server_or_else_the_opener(club):
    assert "auf Deutsch" in (await club.say(club.ada, "me language", language="de")).content
    await club.say(club.ada, "new")
    assert "The game begins" in (await club.say(club.bob, "join")).content
    assert "Die Partie beginnt" in club.post().content
    assert "language of your Discord" in (await club.say(club.ada, "me language", language="auto")).content
    await club.pass_play()
    assert "Was ist passiert?" in labels(club.post())
    moderator = await club.moderator()
    assert "English" in (await club.say(moderator, "carolus-admin settings", language="en")).content
    assert "English" in (await club.say(moderator, "carolus-admin settings")).content
    await club.pass_play()
    assert "What changed?" in labels(club.post())

    slow = await club.actor()
    await club.say(slow, "me language", language="de")
    await club.say(slow, "me reminders", after="6h", where="dm")
    await club.wait(7 * HOUR)
    assert "Erinnerung" in slow.user.dm_channel.last_message.content


async def test_a_replay_is_kept_for_each_language(monkeypatch):
    media, drawn = Media(), []

    async def draw(_, make):
        drawn.append(make.keywords["lang"])
        return drawn[-1].code.encode()

    async def announce():
        pass

    monkeypatch.setattr(media._reviewing, "run", draw)
    gifs = [await media.replay(1, "a record", lang, 10**6, announce) for lang in (ENGLISH, GERMAN, ENGLISH)]
    assert (gifs, drawn) == ([b"en", b"de", b"en"], [ENGLISH, GERMAN])
