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
from bot.ui.wording.markup import CLAN_EMOJI, small
from render.words.language import Language, capitalised
from rules import Placement, State, Tile, Turn
from rules.engine import may_place
from rules.forecast import Stop, stops
from rules.pieces import label
from rules.tactics.odds import rolls_for_a_turn
from rules.tactics.threats import threats
from rules.turns import place


def draft_of(press: Press) -> Draft:
    """The draft that a tap on the panel leads to."""
    draft = Draft.read(press.argument)
    return replace(draft, aim=Tile(press.picked)) if press.picked else draft


def screen(view: View, draft: Draft, lang: Language) -> Screen:
    state = view.state
    reachable = stops(state, draft.placements)
    if turn := draft.turn(state):
        return _confirming(view, draft, turn, reachable, lang)
    placed = place(state, draft.placements)
    open_clans = dangers.clan_lines(view, placed.state, lang)
    if missing := draft.missing(state):
        lines = [
            _placing_head(state, missing, lang),
            _chosen(state, draft, lang),
            lang.say("**Your reserve**, and what wins each clan"),
            *_courts(placed.state, lang),
            *open_clans,
        ]
        rows = _placing_rows(view, draft, placed.state, reachable, lang)
    else:
        lines = [lang.say("**Where does the Emperor stop?**"), _chosen(state, draft, lang), *open_clans]
        rows = [[_stop_button(view, draft, stop, lang) for stop in reachable]]
    lines += forecasts.stop_list(state, reachable, lang)
    corrections = _corrections(view, draft, lang)
    if not _is_pictured(view, draft):
        picture = _picture(view, lang, None, lang.say("Before your turn"))
        if draft.placements:
            lines.append(small(lang.say("The picture shows the position before your turn.")))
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

    ``numbered`` are the stops, or None for all in reach.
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


def _placing_head(state: State, missing: int, lang: Language) -> str:
    if missing < state.seating.per_turn:
        return lang.plural("**Place {n} more paladin.**", "**Place {n} more paladins.**", missing)
    if state.rules.no_split:
        return lang.plural(
            "**Place {n} paladin**, all in one place.", "**Place {n} paladins**, all in one place.", missing
        )
    return lang.plural(
        "**Place {n} paladin**, at court or on the land.", "**Place {n} paladins**, at court or on the land.", missing
    )


def _confirming(view: View, draft: Draft, turn: Turn, reachable: Sequence[Stop], lang: Language) -> Screen:
    state, stop = view.state, reachable[turn.steps - 1]
    warning = forecasts.warning(stop, state.actor.side, lang)
    replies = threats(stop.state) if view.hints else []
    lines = [
        lang.say("**Play this turn?**"),
        _chosen(state, draft, lang),
        lang.say("Emperor {stop}", stop=forecasts.stop_line(stop, state.actor.side, lang)),
        *([f"⚠️ **{warning}**"] if warning else []),
        *dangers.threat_lines(view, replies, lang),
        *dangers.clan_lines(view, stop.state, lang),
    ]
    style = ButtonStyle.danger if warning or any(threat.wins for threat in replies) else ButtonStyle.success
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
    paladins = forecasts.spelled(state, draft.placements, lang)
    if won := forecasts.clans_won(state, draft.placements):
        return lang.say("You send {paladins}, which takes {clans}.", paladins=paladins, clans=lang.listed(won))
    return lang.say("You send {paladins}.", paladins=paladins)


def _courts(placed: State, lang: Language) -> list[str]:
    return [
        f"{CLAN_EMOJI[clan]} {capitalised(lang.clan(clan))} ×{count}: {forecasts.court_prospect(placed, clan, lang)}"
        for clan, count in placed.actor.reserve.items()
    ]


def _placing_rows(view: View, draft: Draft, placed: State, reachable: Sequence[Stop], lang: Language) -> list[Row]:
    aim = draft.aim or next((p.tile for p in reversed(draft.placements) if p.tile), None)

    def paladins(tile: Tile | None) -> list[Button]:
        where = placed.territory(tile).label if tile else lang.say_as("destination", "court")
        longer = {clan: (*draft.placements, Placement(clan, tile)) for clan, _ in placed.actor.reserve.items()}
        return [
            Button(
                f"{capitalised(lang.clan(clan))} → {where}",
                view.press(Action.DRAFT, Draft(more, draft.steps, draft.aim, draft.pictured)),
                emoji=CLAN_EMOJI[clan],
            )
            for clan, more in longer.items()
            if may_place(view.state, more)
        ]

    # Territories come in the order in which the Emperor would reach them.
    options, (held, _) = [], placed.actor.reserve.items()[0]
    for steps in range(1, len(placed.territories) + 1):
        territory = placed.ahead(steps)
        tile, title = Tile(territory.tiles[0]), territory.label
        if may_place(view.state, (*draft.placements, Placement(held, tile))):
            if steps <= len(reachable):
                title = lang.say("{territory} · stop {steps}", territory=title, steps=steps)
            strengths = ", ".join(f"{lang.side(side)} {n}" for side, n in placed.strengths(territory).items())
            if territory.owner:
                about = lang.say("{side}'s · strength: {strengths}", side=territory.owner, strengths=strengths)
            else:
                about = lang.say("no castle · strength: {strengths}", strengths=strengths)
            options.append(Option(title, tile, about, bool(aim and aim in territory.tiles)))
    menu = Menu(lang.say("Place on a territory…"), view.press(Action.AIM, draft), options)
    return [paladins(None), menu, paladins(aim) if aim else []]


def _stop_button(view: View, draft: Draft, stop: Stop, lang: Language) -> Button:
    side = view.state.actor.side
    style = ButtonStyle.primary if stop.resolved.gainer is side else ButtonStyle.secondary
    outcome = forecasts.stop_ending(stop, side, lang) or forecasts.stop_outcome(stop, side, lang)
    text = f"{stop.steps} → {label(stop.resolved.tiles)}: {outcome}"
    press = view.press(Action.DRAFT, replace(draft, steps=stop.steps))
    return Button(text, press, style, "⚠️" if forecasts.warning(stop, side, lang) else None)


def _corrections(view: View, draft: Draft, lang: Language) -> list[Button]:
    if not draft.placements:
        return [Button(lang.say("Hint"), view.press(Action.HINT), emoji="💡")] if view.hints else []
    return [
        Button(lang.say("Undo"), view.press(Action.UNDO, draft.undone(view.state))),
        Button(lang.say("Start over"), view.press(Action.CLEAR, Draft())),
    ]
