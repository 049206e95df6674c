"""The picture shows the position, and what has just changed."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations, product

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from render import draw_board
from render.art import counters, figures, sprites
from render.art.palette import GROUND, LIVERY, TINCTURE
from render.board.geography import across, coast
from render.board.layout import lay_out
from render.board.tables import COLUMNS
from render.board.terrain import Trail
from render.words.status import numbered_stops
from rules import Clan, Phase, Placement, Side, Turn
from rules.forecast import stops
from rules.pieces import TILES
from rules.state import Ending, Result
from rules.turns import place, until_roll
from tests.playing import position, random_game
from tests.render.looking import island, middle, of_kind, opened, seen, writing
from tests.render.positions import NAMES, WIDEST, crowded, everywhere, rings, turns

BEFORE = position("B:white:r C:black:gg D:white:", courts=("r", ""), reserve="gggrrry")
TAKEOVER = until_roll(BEFORE, Turn(1, (Placement(Clan.GREEN, None),) * 2 + (Placement(Clan.RED, "C"),), 2))


def trodden(scene, trail=Trail.LATEST):
    return "".join(tile for tile, drawn in seen(scene.marks, "route") if drawn is trail)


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
            assert sorted(piece[:2] for piece in seen(facts, "paladin", tiles)) == territory.paladins.items()
            assert [side for side, _ in seen(facts, "castle", tiles)] == [territory.owner] * territory.castles
            assert len(seen(facts, "emperor", tiles)) == (state.emperor in tiles)
            assert seen(facts, "badge", tiles) == ([(leader, f"+{margin}")] if leader else [])


def row_of(scene, table, seat):
    """What stands in a player's row of the discs (0), the courts (1) or the reserves (2), from left to right."""
    ground = of_kind(scene.ground, "_table")[table]
    (left, top, right, _), height = ground.box, ground.subject[2]
    top += height * (seat - 1)
    return sorted(
        (s for s in scene.facts if left < middle(s)[0] < right and 0 < middle(s)[1] - top < height), key=middle
    )


def by_clan(sprites):
    return {clan: s.subject for clan in Clan for s in sprites if abs(middle(s)[0] - COLUMNS[clan]) < 5}


def above_the_courts(scene):
    left, top, right, _ = of_kind(scene.ground, "_table")[1].box
    return [s for s in scene.facts if left < middle(s)[0] < right and 0 < top - middle(s)[1] < 40]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_clans_column_has_every_court_and_reserve_and_only_its_holder_has_its_piece(players):
    leads = set()
    for state, _ in turns(random_game(7, players))[:-1:3]:
        scene = lay_out(state)
        heads = by_clan(above_the_courts(scene))
        for player, clan in product(state.players, Clan):
            court, reserve = (by_clan(row_of(scene, table, player.seat))[clan] for table in (1, 2))
            if state.control[clan] == player.seat:
                lead = state.court_lead(player.seat, clan)
                assert court[:3] == ("paladin", clan, player.court[clan])
                assert heads[clan][:3] == ("badge", player.side, f"+{lead}" if lead else "tie")
                leads.add(heads[clan][2])
            else:
                assert court[:2] == ("courtiers", player.court[clan])
            held = player.reserve[clan]
            assert reserve[:3] == (("paladin", clan, held) if held else ("gap", player.side))
    assert {"tie", "+1"} <= leads


def test_a_clan_that_nobody_holds_heads_its_own_column():
    heads = by_clan(above_the_courts(lay_out(position(courts=("r", "")))))
    assert [heads[clan][:2] for clan in Clan] == [("badge", Side.WHITE), *(("token", clan) for clan in list(Clan)[1:])]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_row_has_its_players_name_on_their_sides_colour(players):
    state = crowded(players)
    scene = lay_out(state, NAMES)
    image = scene.paint().convert("RGB")
    for table, player in product(range(3), state.players):
        name = of_kind(row_of(scene, table, player.seat), "line")[0]
        assert name.subject[1] == NAMES[player.seat - 1]
        assert image.getpixel((name.box[2] + 3, round(middle(name)[1]))) == LIVERY[player.side].court


def test_in_greyscale_white_is_lighter_than_grey_and_grey_than_black_on_all_that_is_theirs():
    def face(sprite):
        return max(sprite.image.getcolors(10**5), key=lambda counted: counted[0] * (counted[1][3] == 255))[1][:3]

    for colour in (
        lambda side: GROUND[side].land,
        lambda side: LIVERY[side].court,
        lambda side: face(counters.badge(side, "+1")),
        lambda side: face(counters.disc(1, side, 38)),
    ):
        white, grey, black = (lightness(colour(side)) for side in (Side.WHITE, Side.GREY, Side.BLACK))
        assert white - 40 > grey > black + 40


def test_discs_in_hand_the_laid_disc_crowns_and_castles_built_are_shown():
    state = position("BC:black:")
    state = state.with_player(replace(state.player(1), discs=(1, 4), crowns=2))
    scene = lay_out(state, NAMES)
    assert [s.subject[:2] for s in row_of(scene, 0, 1) if s.subject[0] in ("disc", "laid")] == [
        *[("disc", 1), ("disc", 4)],
        ("laid", 3),
    ]
    assert [count for count, _ in seen(row_of(scene, 2, 1), "crowns")] == [2]
    assert {(Side.WHITE, "0"), (Side.BLACK, "2")} <= {badge[:2] for badge in seen(scene.facts, "badge")}
    assert {"to name 2 crowns", "First to 10", "Round 1"} <= set(writing(scene))


@pytest.mark.parametrize(
    ("left", "four", "gold"),
    [(15, False, False), (6, False, False), (5, False, True), (7, True, False), (6, True, True)],
)
def test_the_territories_left_stand_under_their_limit_and_turn_gold_near_it(left, four, gold):
    state = crowded(2, [*TILES[: left - 1], "".join(TILES[left - 1 :])])
    scene = lay_out(replace(state, rules=replace(state.rules, four_territories=four)))
    assert {f"Ends at {4 if four else 3}", f"{left} left"} <= set(writing(scene))
    assert bool(seen(scene.ground, "_alarm")) == gold


def numbered(state, **options):
    arrows = sorted(of_kind(lay_out(state, **options).facts, "stop"), key=lambda arrow: arrow.subject)
    return [(state.territory(island(arrow)).label, arrow.subject[1], arrow.subject[3]) for arrow in arrows]


def test_the_next_five_stops_are_numbered_and_those_out_of_reach_are_pale():
    state = position("BCD:black:", disc=3)
    five = [("B–D", 1, True), ("E", 2, True), ("F", 3, True), ("G", 4, False), ("H", 5, False)]
    assert numbered(state) == five
    assert numbered(state, stops=stops(state)[1:2]) == [("E", 2, True)]
    assert numbered(state, stops=()) == []
    laying = state.with_player(replace(state.player(1), laid=None, discs=(1, 3, 5)))
    assert numbered(laying) == five, "the 5 is down already"
    assert numbered(state.with_player(replace(state.player(1), crowns=1))) == []


@pytest.mark.parametrize("clans", [1, 3, 5])
def test_each_stops_number_lies_on_the_land_of_its_territory(clans):
    shores = {tile: Image.new("1", (1050, 1312)) for tile in TILES}
    for tile, shore in shores.items():
        ImageDraw.Draw(shore).polygon(coast(tile), 1)
    for ring in (TILES, *rings(1, 1, 1, 12), *rings(2, 3, 1, 4, 5)):
        for emperor in ring[:: 1 if ring is TILES else 2]:
            state = crowded(2, ring, emperor[0], clans)
            arrows = of_kind(lay_out(state).facts, "stop")
            assert sorted(arrow.subject[1] for arrow in arrows) == [1, 2, 3, 4, 5]
            for arrow in arrows:
                drawn = counters.stop(*arrow.subject[1:])
                x, y = arrow.left - drawn.left, arrow.top - drawn.top
                assert island(arrow) in state.ahead(arrow.subject[1]).tiles
                assert all(shores[island(arrow)].getpixel((x + dx, y + dy)) for dx, dy in product((-8, 8), (-10, 10)))


@pytest.mark.parametrize(("tiles", "hosts"), [("BC", 2), ("BCD", 3), ("BCDEFGH", 3)])
def test_a_merged_territory_spreads_its_paladins_and_draws_them_larger(tiles, hosts):
    facts = lay_out(position(f"{tiles}:white:rygbp K:black:rygbp")).facts
    spread = [piece for piece in of_kind(facts, "paladin") if island(piece) in list(tiles)]
    assert len(set(map(island, spread))) == hosts
    assert min(piece.subject[3] for piece in spread) > max(size for _, _, size, _ in seen(facts, "paladin", "K"))


def test_merged_tiles_are_joined_by_land():
    (between,) = across("B", [(0, 40)])
    apart, merged = (opened(draw_board(state)).convert("RGB") for state in (BEFORE, TAKEOVER.state))
    assert merged.getpixel(between) == GROUND[Side.WHITE].land != apart.getpixel(between)


def test_a_turn_marks_its_paladins_clan_castle_merges_and_path():
    scene = lay_out(TAKEOVER.state, NAMES, TAKEOVER.events)
    assert [(halo.subject[1], island(halo)) for halo in of_kind(scene.marks, "halo")] == [(Clan.RED, "C")]
    assert list(by_clan(of_kind(scene.marks, "highlight"))) == [Clan.GREEN]
    assert [island(burst) for burst in of_kind(scene.marks, "burst")] == ["C"]
    assert seen(scene.marks, "stitches") == [("B",), ("C",)]
    assert trodden(scene) == "AB"


def test_paladins_that_win_no_clan_are_marked_at_court_too():
    placed = place(
        position(courts=("r", "gg"), reserve="rrrgggy"), [Placement(c, None) for c in (Clan.RED, Clan.GREEN)]
    )
    marks = by_clan([mark for mark in lay_out(placed.state, NAMES, placed.events).marks if mark.subject[0] != "route"])
    assert {clan: mark[0] for clan, mark in marks.items()} == {Clan.RED: "halo", Clan.GREEN: "underline"}


def test_without_events_nothing_is_marked():
    scene = lay_out(TAKEOVER.state)
    assert ({mark.subject[0] for mark in scene.marks}, trodden(scene)) == ({"route"}, "")


def test_a_part_drafted_turn_marks_only_what_is_placed():
    state, events = place(BEFORE, [Placement(Clan.YELLOW, "H")])
    scene = lay_out(state, NAMES, events)
    assert [island(mark) for mark in scene.marks if mark.subject[0] != "route"] == ["H"]
    assert trodden(scene) == ""


def test_a_briefing_keeps_earlier_marks_and_picks_out_the_last_move():
    later = until_roll(TAKEOVER.state, Turn(1, (Placement(Clan.RED, None),) * 2 + (Placement(Clan.GREEN, None),), 2))
    scene = lay_out(later.state, NAMES, TAKEOVER.events + later.events)
    assert (trodden(scene, Trail.EARLIER), trodden(scene)) == ("AB", "DE")
    assert seen(scene.marks, "stitches") == [("B",), ("C",)]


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
        assert {"Preview", "Reserve"} <= words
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
        lambda: [counters.stop(2, 90, True), counters.laid(2, 56), counters.paladin(Clan.GREEN, 2, 56, False)],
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


def test_the_stops_in_reach_are_those_of_the_forecast():
    due = [turn.state for turn in turns(random_game(4, 3)) if turn.state.phase is Phase.TURN]
    assert due
    for state in due:
        assert [stop for stop in numbered_stops(state, None) if stop.in_reach] == numbered_stops(state, stops(state))
