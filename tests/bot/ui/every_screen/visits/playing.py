"""Whole games, the turn panel, typed moves, and looking back."""

from bot.ui.messages.button_ids import Action
from rules import Phase


async def tap_a_turn(club):
    member = await club.actor()
    panel = await club.press(member, await club.say(member, "board"), Action.PANEL)
    for correction in (Action.UNDO, Action.CLEAR):
        panel = await club.press(member, await club.press(member, panel, Action.DRAFT), correction)
    panel = await club.press(member, panel, Action.AIM)
    while not club.offers(panel, Action.CONFIRM):
        panel = await club.press(member, panel, Action.DRAFT)
    await club.press(member, panel, Action.CONFIRM)


async def visit_a_game_of_two(club):
    await club.begin(rounds=4, pace="2 days")
    member, opening = await club.actor(), club.post()
    await club.press(member, opening, Action.BRIEFING)
    await club.say(club.eve, "export")
    await club.play_until(Phase.DISC)
    member = await club.actor()
    for typed in ("", "9"):
        await club.suggest(member, "disc", "number", typed)
    await club.say(await club.other(), "disc", number=1)
    await club.say(member, "disc", number=9)
    await club.press(member, await club.say(member, "board"), Action.DISC)
    await club.play_until(Phase.TURN)
    member = await club.actor()
    await club.suggest(member, "turn", "paladins")
    await club.suggest(member, "turn", "steps")
    await club.say(member, "turn", paladins="dragons", steps=1)
    held = [str(clan) for clan, count in (await club.state()).actor.reserve.items() for _ in range(count)]
    await club.say(member, "turn", paladins=f"place {' '.join(held[: (await club.state()).seating.per_turn])}", steps=1)
    await club.press(member, await club.say(member, "turn"), Action.CLEAR)
    await club.say(member, "board", text=True)
    await club.press(club.ada, await club.say(club.ada, "plan"), Action.PLAN)
    for discs in ("if 1 then 2, else 4", "2 if 1, 5", "none"):
        for planner in (club.ada, club.bob):
            await club.say(planner, "plan", discs=discs)
    await tap_a_turn(club)
    await club.press(club.eve, club.post(), Action.BRIEFING)
    await club.play_until(Phase.OVER)

    close = club.post()
    await club.press(club.ada, close, Action.EXPORT)
    await club.suggest(club.ada, "export", "game")
    for command in ("board", "resign"):
        await club.say(club.ada, command)
    await club.press(club.ada, close, Action.REMATCH)
    await club.say(club.bob, "rematch")
    await club.say(club.bob, "rematch")


async def visit_games_of_three_and_four(club):
    for players, rules in ((3, {"no_split": True}), (4, {"four_territories": True})):
        await club.begin(players, rounds=2, hints=True, **rules)
        await club.play_until(Phase.TURN)
        member = await club.actor()
        hinted = await club.press(member, await club.say(member, "turn"), Action.HINT)
        await club.press(member, hinted, Action.CLEAR)
        await tap_a_turn(club)
        await club.play_until(Phase.OVER)


async def visit_crowns_and_an_import(club):
    await club.begin()
    await club.play_until(Phase.CROWNS)
    member = await club.actor()
    await club.suggest(member, "crowns", "clans")
    await club.say(member, "crowns", clans="dragons")
    await club.press(member, await club.say(member, "board"), Action.CROWNS)
    record = await (await club.say(club.ada, "export")).attachments[0].read()
    room = await club.new_channel()
    await club.say(club.ada, "import", room, record=("game.txt", b"dragons"))
    await club.say(club.ada, "import", room, record=("game.txt", record))
    await club.say(club.bob, "join", room)
    await club.say(club.bob, "history", room, turn=1)
