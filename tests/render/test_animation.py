"""A game as a GIF."""

from dataclasses import replace

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from render import draw_board
from render.animation import draw_replay
from rules import Record, Side, replay
from rules.state import Ending, Result
from tests.playing import random_game
from tests.render.looking import opened
from tests.render.positions import NAMES, turns

SHORT = replace(random_game(2, rounds=2), names=NAMES[:2])


def last_frame_error(gif, png):
    """The mean difference, out of 255, between a GIF's last frame and a board."""
    gif.seek(gif.n_frames - 1)
    board = opened(png).convert("RGB").resize(gif.size, Image.Resampling.BOX)
    return max(ImageStat.Stat(ImageChops.difference(gif.convert("RGB"), board)).mean)


def test_there_is_a_frame_for_each_turn_and_the_last_is_held():
    gif = opened(draw_replay(SHORT))
    *turn_lengths, hold = (frame.info["duration"] for frame in ImageSequence.Iterator(gif))
    assert (gif.format, len(turn_lengths)) == ("GIF", 4)
    assert hold > 3 * max(turn_lengths)
    end = turns(SHORT)[-1]
    assert last_frame_error(gif, draw_board(end.state, SHORT.names, end.events)) < 2


def test_to_fit_it_shrinks_before_it_skips_turns():
    whole = draw_replay(SHORT)
    smaller = draw_replay(SHORT, len(whole) - 1)
    assert len(smaller) < len(whole)
    assert opened(smaller).n_frames == 5
    assert opened(smaller).width < opened(whole).width


def test_a_long_game_skips_turns_but_stays_legible_and_keeps_its_end():
    record = random_game(0, 4, rounds=5)
    picture = draw_replay(record, 150_000)
    gif, end = opened(picture), turns(record)[-1]
    assert len(picture) <= 150_000
    assert gif.width == 350
    assert 1 < gif.n_frames < len(turns(record))
    assert last_frame_error(gif, draw_board(end.state, (), end.events)) < 3


def test_a_game_without_moves_has_its_opening_and_any_ending():
    assert opened(draw_replay(Record(SHORT.setup))).n_frames == 1
    resigned = Record(SHORT.setup, ended=Result(Ending.RESIGNED, (Side.BLACK,)))
    assert last_frame_error(opened(draw_replay(resigned)), draw_board(replay(resigned))) < 2


def test_a_limit_too_small_for_one_frame_is_refused():
    with pytest.raises(ValueError, match="No replay fits"):
        draw_replay(Record(SHORT.setup), 1000)
