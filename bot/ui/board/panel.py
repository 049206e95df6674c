"""The turn panel. Each button holds the whole draft that it leads to, so pressing one twice changes nothing more."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.game.drafts import Draft
from bot.ui.board import dangers, position
from bot.ui.board.view import View
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Attachment, Button, Menu, Option, Row, Screen
from bot.ui.wording import forecasts, hints
from bot.ui.wording.markup import CLAN_EMOJI
from render.words.language import Language, capitalised
from rules import Placement, Side, State, Tile, Turn
from rules.engine import may_place
from rules.forecast import Stop, stops
from rules.tactics.merges import last_merges
from rules.tactics.odds import rolls_for_a_turn
from rules.tactics.threats import threats
from rules.turns import place

MOST_LINES = 8
"""With all that stands above it, so that words, picture and buttons fit a phone."""


def draft_of(press: Press) -> Draft:
    """The draft that a tap on the panel leads to."""
    draft = Draft.read(press.argument)
    return replace(draft, aim=Tile(press.picked)) if press.picked else draft


def screen(view: View, draft: Draft, lang: Language) -> Screen:
    """With two players it has six lines at most, which leaves one for a note and one for whatever led here."""
    state, side = view.state, view.state.actor.side
    reachable = stops(state, draft.placements)
    if turn := draft.turn(state):
        return _confirming(view, draft, turn, reachable, lang)
    placed = place(state, draft.placements)
    endings = [stop for stop in reachable if stop.state.result]
    if missing := draft.missing(state):
        told = [stop.resolved.tiles for stop in endings]
        merges = [merge for merge in last_merges(state, side) if merge.territory.tiles not in told]
        head = _placing_head(placed.state, missing, lang)
        outlook = [*forecasts.stop_lines(reachable, side, lang), *dangers.merge_lines(merges, side, lang)]
        rows = _placing_rows(view, draft, placed.state, reachable, lang)
    else:
        rivals = " : ".join(lang.side(each) for each in state.seating.sides if each is not side)
        perilous = [stop for stop in reachable if dangers.is_perilous(view, stop.state)]
        head = lang.say("**Move the Emperor** (strength you : {rivals})", rivals=rivals)
        outlook = [*forecasts.stop_lines(endings, side, lang), *dangers.peril_lines(view, perilous, lang)]
        rows = [[_stop_button(view, draft, stop, lang) for stop in reachable]]
    lines = [head, _chosen(state, draft, lang), *outlook, *dangers.reserve_lines(view, placed.state, lang)]
    corrections = _corrections(view, draft, lang)
    if not _is_pictured(view, draft):
        picture = _picture(view, lang, None, lang.say("Before your turn"))
        if draft.placements:
            corrections.append(Button(lang.say("Show draft"), view.press(Action.DRAFT, replace(draft, pictured=True))))
    else:
        shown = replace(view, state=placed.state, marked=tuple(placed.events) or view.marked)
        picture = _picture(shown, lang, None, lang.say("Draft: not played yet") if draft.placements else None)
    last_row = [*corrections, *_odds_button(view, draft, placed.state, lang)]
    return Screen("\n".join(filter(None, lines)), [*rows, last_row], [picture])


def _is_pictured(view: View, draft: Draft) -> bool:
    """Whether the picture follows the draft. In a game, the words alone tell of paladins that go to court."""
    return bool(view.address.owner) or draft.pictured or any(placement.tile for placement in draft.placements)


def _picture(view: View, lang: Language, numbered: Sequence[Stop] | None, banner: str | None) -> Attachment:
    """Named after all that it shows, so that a panel which has it already can keep it.

    ``numbered`` are the stops, or None for the next five.
    """
    shown = view.state, view.names, view.marked, view.banner, banner, lang
    picture = position.picture(view, lang, numbered, banner)
    return replace(picture, filename=f"board-{hash(shown) % 2**64:x}.png", lasting=True)


def hinted(view: View, turn: Turn, lang: Language) -> Screen:
    """The panel with the computer's turn filled in, and what that achieves."""
    reason = hints.reason(view.state, turn, lang)
    return screen(view, Draft(turn.placements, turn.steps), lang).under(f"💡 {reason}")


def odds(view: View, draft: Draft, lang: Language) -> Screen:
    """The panel's picture, with the odds of the next roll in place of its words."""
    text = dangers.odds_text(place(view.state, draft.placements).state, lang)
    back = Button(lang.say("Back"), view.press(Action.UNDO, draft), ButtonStyle.primary)
    return replace(screen(view, draft, lang), text=text, rows=[[back]])


def _odds_button(view: View, draft: Draft, after: State, lang: Language) -> list[Button]:
    offered = view.odds and rolls_for_a_turn(after)
    return [Button(lang.say("Odds"), view.press(Action.ODDS, draft), emoji="🎲")] if offered else []


def _placing_head(placed: State, missing: int, lang: Language) -> str:
    reserve = forecasts.paladins_held(placed.actor.reserve)
    if missing < placed.seating.per_turn:
        return lang.say("**Place {n} more** from {reserve}", n=missing, reserve=reserve)
    if placed.rules.no_split:
        return lang.say("**Place {n} in one place**, from {reserve}", n=missing, reserve=reserve)
    return lang.say("**Place {n} paladins** from {reserve}", n=missing, reserve=reserve)


def _confirming_head(stop: Stop, side: Side, lang: Language) -> str:
    mark = forecasts.stop_mark(stop, side, lang)
    if warning := forecasts.warning(stop, side, lang):
        return f"{mark} **{warning}**"
    if stop.state.result:
        return f"{mark} " + lang.say("**This move ends the game, and you win.**")
    return lang.say("**Play this turn?**")


def _confirming(view: View, draft: Draft, turn: Turn, reachable: Sequence[Stop], lang: Language) -> Screen:
    state, stop, side = view.state, reachable[turn.steps - 1], view.state.actor.side
    if view.hints:
        warnings = dangers.threat_lines(view, threats(stop.state), lang)
    else:
        warnings = dangers.merge_lines(dangers.merges_in_reach(stop.state), side, lang)
    lines = [
        _confirming_head(stop, side, lang),
        _chosen(state, draft, lang),
        lang.say("Emperor {stop}", stop=forecasts.stop_line(stop, side, lang, previewed=True)),
        *warnings,
        *dangers.reserve_lines(view, stop.state, lang),
    ]
    risky = forecasts.warning(stop, side, lang) or dangers.is_perilous(view, stop.state)
    style = ButtonStyle.danger if risky else ButtonStyle.success
    confirm = position.confirm_button(view, turn, lang.say("Confirm"), style)
    others = [_stop_button(view, draft, other, lang) for other in reachable if other is not stop]
    preview = replace(view, state=stop.state, marked=tuple(stop.events))
    return Screen(
        "\n".join(lines),
        [[confirm, *_corrections(view, draft, lang), *_odds_button(view, draft, stop.state, lang)], others],
        [_picture(preview, lang, (), lang.say("Preview: not played yet"))],
    )


def _chosen(state: State, draft: Draft, lang: Language) -> str:
    if not draft.placements:
        return ""
    if not (won := forecasts.clans_won(state, draft.placements)):
        return lang.say("You send {paladins}.", paladins=forecasts.spelled(state, draft.placements, lang))
    court = forecasts.spelled(state, [each for each in draft.placements if not each.tile], lang)
    if land := forecasts.spelled(state, [each for each in draft.placements if each.tile], lang):
        return lang.say("You send {court} (taking {clans}), {land}.", court=court, clans=lang.listed(won), land=land)
    return lang.say("You send {court}, taking {clans}.", court=court, clans=lang.listed(won))


def _placing_rows(view: View, draft: Draft, placed: State, reachable: Sequence[Stop], lang: Language) -> list[Row]:
    aim = draft.aim or next((p.tile for p in reversed(draft.placements) if p.tile), None)

    def button(placement: Placement) -> Button:
        clan, tile = placement.clan, placement.tile
        where = placed.territory(tile).label if tile else lang.say_as("destination", "court")
        gain = "" if tile else forecasts.court_gain(placed, clan, draft.missing(placed), lang)
        return Button(
            f"{capitalised(lang.clan(clan))} → {where}" + (f" ({gain})" if gain else ""),
            view.press(Action.DRAFT, replace(draft, placements=(*draft.placements, placement))),
            emoji=CLAN_EMOJI[clan],
        )

    def paladins(tile: Tile | None) -> list[Button]:
        held = (Placement(clan, tile) for clan, _ in placed.actor.reserve.items())
        return [button(each) for each in held if may_place(view.state, (*draft.placements, each))]

    # Territories come in the order in which the Emperor would reach them.
    options, (held, _) = [], placed.actor.reserve.items()[0]
    for steps in range(1, len(placed.territories) + 1):
        territory = placed.ahead(steps)
        tile, title = Tile(territory.tiles[0]), territory.label
        if may_place(view.state, (*draft.placements, Placement(held, tile))):
            if steps <= len(reachable):
                title = lang.say("{territory} · stop {steps}", territory=title, steps=steps)
            strengths = forecasts.tally(placed.strengths(territory), placed.actor.side, lang)
            if territory.owner is placed.actor.side:
                about = lang.say("yours · strength: {strengths}", strengths=strengths)
            elif territory.owner:
                about = lang.say("{side}'s · strength: {strengths}", side=territory.owner, strengths=strengths)
            else:
                about = lang.say("no castle · strength: {strengths}", strengths=strengths)
            options.append(Option(title, tile, about, bool(aim and aim in territory.tiles)))
    menu = Menu(lang.say("Place on a territory…"), view.press(Action.AIM, draft), options)
    return [paladins(None), menu, paladins(aim) if aim else []]


def _stop_button(view: View, draft: Draft, stop: Stop, lang: Language) -> Button:
    side = view.state.actor.side
    style = ButtonStyle.primary if stop.resolved.gainer is side else ButtonStyle.secondary
    mark = "🚨" if dangers.is_perilous(view, stop.state) else forecasts.stop_mark(stop, side, lang)
    press = view.press(Action.DRAFT, replace(draft, steps=stop.steps))
    return Button(forecasts.stop_label(stop, side, lang), press, style, mark)


def _corrections(view: View, draft: Draft, lang: Language) -> list[Button]:
    if not draft.placements:
        return [Button(lang.say("Hint"), view.press(Action.HINT), emoji="💡")] if view.hints else []
    return [
        Button(lang.say("Undo"), view.press(Action.UNDO, draft.undone(view.state))),
        Button(lang.say("Start over"), view.press(Action.CLEAR, Draft())),
    ]
