"""The picture shows the position, and what has just changed."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from render import draw_board
from render.art import counters, figures, sprites
from render.art.palette import GROUND, TINCTURE
from render.board.geography import across
from render.board.layout import lay_out
from render.board.terrain import Trail
from render.words.status import numbered_stops
from rules import Clan, Phase, Placement, Side, Turn
from rules.forecast import stops
from rules.state import Ending, Result
from rules.turns import place, until_roll
from tests.playing import position, random_game
from tests.render.looking import inside, island, middle, of_kind, opened, seen, writing
from tests.render.positions import NAMES, WIDEST, crowded, everywhere, turns

BEFORE = position("B:white:r C:black:gg D:white:", courts=("r", ""), reserve="gggrrry")
TAKEOVER = until_roll(BEFORE, Turn(1, (Placement(Clan.GREEN, None),) * 2 + (Placement(Clan.RED, "C"),), 2))


def trodden(scene, trail=Trail.LATEST):
    return "".join(tile for tile, drawn in seen(scene.glows, "route") if drawn is trail)


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize("won", [False, True])
def test_the_most_crowded_board_is_a_small_png_that_discord_shows_whole(players, won):
    state = replace(crowded(players), result=Result(Ending.CASTLES, (Side.WHITE,)) if won else None)
    png = draw_board(state, WIDEST, everywhere(state))
    image = opened(png)
    assert image.format == "PNG"
    assert 1000 <= image.width <= image.height <= image.width * 5 / 4
    assert len(png) <= 220_000


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_territory_shows_its_own_pieces_and_lead(players):
    for state, _ in turns(random_game(7, players))[::4]:
        facts = lay_out(state).facts
        for territory in state.territories:
            tiles, (leader, margin) = territory.tiles, state.lead(territory)
            tied = not leader and any(state.strengths(territory).values())
            assert seen(facts, "label", tiles) == [(territory.label, "tie" if tied else "")]
            assert [piece[:2] for piece in seen(facts, "paladin", tiles)] == territory.paladins.items()
            assert [side for side, _ in seen(facts, "castle", tiles)] == [territory.owner] * territory.castles
            assert len(seen(facts, "emperor", tiles)) == (state.emperor in tiles)
            assert seen(facts, "badge", tiles) == ([(leader, f"+{margin}")] if leader else [])


def test_a_card_shows_the_court_with_its_controlled_clans_in_full_and_the_reserve():
    facts = lay_out(position(courts=("rrrg", "gg"), reserve="yyyyyyy")).facts
    assert [(clan, count) for clan, count, *_ in seen(facts, "paladin")] == [
        *[(Clan.YELLOW, 7), (Clan.RED, 3)],
        *[(Clan.YELLOW, 7), (Clan.GREEN, 2)],
    ]
    assert [(clan, count, side) for clan, count, _, side in seen(facts, "courtier") if count] == [
        (Clan.GREEN, 1, Side.WHITE)
    ]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_controlled_clan_hangs_on_a_banner_with_its_lead_on_the_controllers_own_card(players):
    leads = set()
    for state, _ in turns(random_game(7, players))[::3]:
        scene = lay_out(state)
        for player, card in zip(state.players, of_kind(scene.ground, "_panel"), strict=True):
            banners = [banner for banner in of_kind(scene.glows, "banner") if inside(banner, card)]
            clans = [next(p.subject[1] for p in of_kind(scene.facts, "paladin") if inside(p, b, 4)) for b in banners]
            assert sorted(clans) == [clan for clan in Clan if state.control[clan] == player.seat]
            margins = [state.court_lead(player.seat, clan) for clan in clans]
            assert [banner.subject[2] for banner in banners] == [f"+{n}" if n else "tie" for n in margins]
            leads.update(banner.subject[2] for banner in banners)
    assert {"tie", "+1"} <= leads


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_laid_disc_is_far_larger_than_those_in_hand_and_stands_apart(players):
    scene = lay_out(crowded(players))
    laid, in_hand = of_kind(scene.facts, "laid")[0], of_kind(scene.facts, "disc")
    assert all(laid.image.width > 1.3 * disc.image.width > 50 for disc in in_hand)
    assert all(disc.box[2] <= laid.box[0] for disc in in_hand)


def test_discs_in_hand_the_laid_disc_crowns_and_castles_built_are_shown():
    state = position("BC:black:")
    state = state.with_player(replace(state.player(1), discs=(1, 4), crowns=2))
    scene = lay_out(state, NAMES)
    assert [number for number, side, _ in seen(scene.facts, "disc") if side is Side.WHITE] == [1, 4]
    assert seen(scene.facts, "laid") == [(3, "laid"), (5, "laid")]
    assert [count for count, _ in seen(scene.facts, "crowns")] == [2]
    assert {(Side.WHITE, "0"), (Side.BLACK, "2")} <= {badge[:2] for badge in seen(scene.facts, "badge")}
    assert {"to name 2 crowns", "First to 10"} <= set(writing(scene))


def test_the_stops_in_reach_are_numbered_beside_their_territories():
    state = position("BCD:black:", disc=3)

    def numbered(**options):
        arrows = of_kind(lay_out(state, **options).facts, "stop")
        return {arrow.subject[1]: state.territory(island(arrow)).label for arrow in arrows}

    assert numbered() == {1: "B–D", 2: "E", 3: "F"}
    assert numbered(stops=stops(state)[1:2]) == {2: "E"}
    assert numbered(stops=()) == {}


def test_merged_tiles_are_joined_by_land():
    (between,) = across("B", [(0, 40)])
    apart, merged = (opened(draw_board(state)).convert("RGB") for state in (BEFORE, TAKEOVER.state))
    assert merged.getpixel(between) == GROUND[Side.WHITE].land != apart.getpixel(between)


def test_a_turn_marks_its_paladins_clan_castle_merges_and_path():
    scene = lay_out(TAKEOVER.state, NAMES, TAKEOVER.events)
    assert [clan for clan, _ in seen(scene.glows, "halo")] == [Clan.RED]
    assert [island(spark) for spark in scene.sparks] == ["C", "C", None]
    assert len(seen(scene.glows, "burst")) == 1
    assert [island(burst) for burst in of_kind(scene.ground, "burst")] == ["C"]
    assert seen(scene.ground, "clasps") == [("B",), ("C",)]
    assert trodden(scene) == "AB"


def test_without_events_nothing_is_marked():
    scene = lay_out(TAKEOVER.state)
    assert (scene.sparks, trodden(scene), seen(scene.ground, "clasps")) == ([], "", [])


def test_a_part_drafted_turn_marks_only_what_is_placed():
    state, events = place(BEFORE, [Placement(Clan.YELLOW, "H")])
    scene = lay_out(state, NAMES, events)
    assert [island(spark) for spark in scene.sparks] == ["H"]
    assert trodden(scene) == ""


def test_a_briefing_keeps_earlier_marks_and_picks_out_the_last_move():
    later = until_roll(TAKEOVER.state, Turn(1, (Placement(Clan.RED, None),) * 2 + (Placement(Clan.GREEN, None),), 2))
    scene = lay_out(later.state, NAMES, TAKEOVER.events + later.events)
    assert (trodden(scene, Trail.EARLIER), trodden(scene)) == ("AB", "DE")
    assert seen(scene.ground, "clasps") == [("B",), ("C",)]


@pytest.mark.parametrize(("steps", "legs"), [(1, 1), (4, 15), (5, 15)])
def test_the_path_may_go_all_the_way_round(steps, legs):
    *_, stop = stops(position("BCDEFGH:white: IJKLMN:black:", disc=steps))
    assert len(trodden(lay_out(stop.state, NAMES, stop.events))) == legs


@pytest.mark.parametrize(
    ("winners", "verdict"),
    [((Side.BLACK,), {"Victory", "Pippin"}), (tuple(Side)[:2], {"Shared win"}), ((), {"Game over", "No winner"})],
)
def test_a_finished_game_has_its_verdict_over_the_final_board(winners, verdict):
    scene = lay_out(replace(BEFORE, result=Result(Ending.AWARDED, winners)), NAMES)
    assert verdict <= set(writing(scene))
    assert len(seen(scene.facts, "label")) == 15


def test_a_banner_replaces_the_status_and_the_verdict():
    for state in (BEFORE, replace(BEFORE, result=Result(Ending.CASTLES, (Side.WHITE,)))):
        words = set(writing(lay_out(state, NAMES, banner="Preview")))
        assert {"Preview", "reserve"} <= words
        assert not {"Victory", "to take a turn"} & words


def silhouette(sprite):
    x, y = middle(sprite)
    left, top = round(x - sprite.left) - 60, round(y - sprite.top) - 60
    return sprite.image.getchannel("A").crop((left, top, left + 120, top + 120))


@pytest.mark.parametrize(
    "pieces",
    [
        lambda: [*(counters.paladin(clan, 2, 56, False) for clan in Clan), counters.crowns(2, 56)],
        lambda: [figures.castle(side, 80) for side in Side],
        lambda: [counters.badge(side, "+2") for side in Side],
        lambda: [counters.stop(2, 90), counters.laid(2, ""), counters.paladin(Clan.YELLOW, 2, 56, False)],
    ],
    ids=["clans", "castles", "leads", "numbers"],
)
def test_without_colour_shape_alone_tells_clans_and_sides_apart(pieces):
    for a, b in combinations(map(silhouette, pieces()), 2):
        differing = ImageStat.Stat(ImageChops.difference(a, b)).sum[0]
        assert differing / ImageStat.Stat(a).sum[0] > 0.08


def lightness(colour):
    return Image.new("RGB", (1, 1), colour).convert("L").getpixel((0, 0))


def test_in_greyscale_each_kind_of_land_has_its_own_tone():
    for a, b in combinations(GROUND.values(), 2):
        assert abs(lightness(a.land) - lightness(b.land)) > 40


def test_in_greyscale_hearts_are_dark_and_diamonds_light():
    assert lightness(TINCTURE[Clan.BLUE].face) - lightness(TINCTURE[Clan.GREEN].face) > 60


def test_in_greyscale_each_sides_badge_has_its_own_tone():
    badges = [counters.badge(side, " ") for side in Side]
    tones = [lightness(badge.image.getpixel((-badge.left, -badge.top))[:3]) for badge in badges]
    assert all(abs(a - b) > 70 for a, b in combinations(tones, 2))


def test_threads_draw_the_same_pictures_even_while_the_caches_overflow(monkeypatch):
    played = turns(random_game(3))[::6]
    alone = [draw_board(state, NAMES, events) for state, events in played]
    monkeypatch.setattr(sprites.pieces, "capacity", 100_000)
    sprites.pieces.weigh(next(iter(sprites.pieces._queue)))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda turn: draw_board(turn.state, NAMES, turn.events), played)) == alone
    assert 0 < sprites.pieces.size <= 100_000


def test_the_stops_that_are_numbered_by_default_are_those_of_the_forecast():
    due = [turn.state for turn in turns(random_game(4, 3)) if turn.state.phase is Phase.TURN]
    assert due
    for state in due:
        assert numbered_stops(state, None) == numbered_stops(state, stops(state))
