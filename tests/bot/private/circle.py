"""People who share no server, and the private games between them."""

from bot.services.opening import private_games
from bot.services.opening.new_game import Proposal, Terms
from bot.store import people
from bot.values.callers import Caller
from bot.values.rows import NO_SERVER, User
from rules import HouseRules, LayDisc, NameCrowns
from rules.notation import write_placements
from tests.bot.club import labels
from tests.playing import random_move


class Circle:
    """Gus reads German."""

    def __init__(self, club):
        self.club = club
        locales = {"Fay": "en-US", "Gus": "de", "Hal": "en-US", "Ida": "en-US"}
        self.all = [club.beyond.stranger(name, installed=True, locale=code) for name, code in locales.items()]
        self.fay, self.gus, self.hal, self.ida = self.all
        self.spoken = {person.id: code[:2] for person, code in zip(self.all, locales.values(), strict=True)}
        self._names = {person.id: name for person, name in zip(self.all, locales, strict=True)}

    def user(self, person):
        name = self._names[person.id]
        return User(person.id, name, name.lower(), name)

    async def open(self, *players, rounds=2, pace=None):
        """Returns the game's id."""
        async with self.club.bot.repository.work() as work:
            for person in players:
                await people.enrol(work.tx, self.user(person), NO_SERVER, self.spoken.get(person.id))
            terms = Terms(len(players), HouseRules(rounds=rounds), pace)
            table = await private_games.open_game(work, list(map(self.user, players)), terms)
        await self.club.wait(1)
        return table.game.id

    async def invite(self, opener, *invitees, computers=()):
        size = 1 + len(invitees) + len(computers)
        proposal = Proposal(size, HouseRules(rounds=2), tuple(map(self.user, invitees)), computers=computers)
        caller = Caller(self.user(opener), NO_SERVER, 1, language="en")
        table = await private_games.open_lobby(self.club.bot.repository, caller, proposal)
        await self.club.wait(1)
        return table.game.id

    async def table(self, game):
        return await self.club.bot.repository.look(None, game)

    async def actor(self, game):
        user = (await self.table(game)).acting.user
        return next(person for person in self.all if person.id == user.discord_id)

    async def move(self, game, /, **options):
        """A random move, typed."""
        person, move = await self.actor(game), random_move((await self.table(game)).state, self.club.rng)
        await self.club.wait(60)
        if isinstance(move, LayDisc):
            return await self.club.say(person, "disc", number=move.number, **options)
        if isinstance(move, NameCrowns):
            return await self.club.say(person, "crowns", clans=" ".join(map(str, move.clans)), **options)
        paladins = write_placements(move.placements)
        return await self.club.say(person, "turn", paladins=paladins, steps=move.steps, **options)

    async def bring_play_to(self, person, game):
        while await self.actor(game) is not person:
            await self.move(game, game=game)

    def posts(self, person):
        """The bot's own messages to them, oldest first."""
        return [m for m in person.dm_channel.history() if not m.flags.ephemeral] if person.dm_channel else []

    def last(self, person):
        return self.posts(person)[-1]

    async def confirm(self, person, message, label):
        question = await self.club.tap(person, message, label)
        return await self.club.tap(person, question, labels(question)[0])
