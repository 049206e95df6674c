import pytest

from tools import places


@pytest.mark.parametrize("name", ["cities.tsv", "regions.tsv"])
def test_the_shipped_places_are_what_the_tool_makes(name, made):
    assert (made / name).read_bytes() == (places.FOLDER / name).read_bytes(), "Run: make places"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("places")
    places.make(folder)
    return folder
