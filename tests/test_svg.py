from xml.etree import ElementTree

import pytest

from checkers import Board, CheckersError, Color, Game, svg

NAMESPACE = "{http://www.w3.org/2000/svg}"


def parts(picture, name):
    return ElementTree.fromstring(picture).findall(f".//*[@class='{name}']")


def caption(picture):
    return ElementTree.fromstring(picture).findtext(f"{NAMESPACE}text")


@pytest.mark.parametrize(
    ("bottom", "man", "king"),
    [(Color.WHITE, "81 31", "331 381"), (Color.BLACK, "331 381", "81 31")],
)
def test_pieces_stand_on_their_squares(bottom, man, king):
    picture = svg.board(Board("B:WK32:B1"), bottom=bottom)
    assert [part.get("transform") for part in parts(picture, "black man")] == [f"translate({man})"]
    assert [part.get("transform") for part in parts(picture, "white king")] == [
        f"translate({king})"
    ]


@pytest.mark.parametrize(("bottom", "order"), [(Color.WHITE, 1), (Color.BLACK, -1)])
def test_square_numbers(bottom, order):
    (labels,) = parts(svg.board(Board(), bottom=bottom), "numbers")
    in_reading_order = sorted(labels, key=lambda text: (int(text.get("y")), int(text.get("x"))))
    assert [int(text.text) for text in in_reading_order] == list(range(1, 33))[::order]
    assert not parts(svg.board(Board(), numbers=False), "numbers")


def test_highlights():
    (lit,) = parts(svg.board(Board(), highlight={5, 1}), "highlight")
    assert lit.get("d") == "M56 6h50v50H56zM6 56h50v50H6z"


def test_a_route_passes_each_landing_and_rings_what_it_takes():
    picture = svg.board(Board("B:W6,7,14,15:B2"), move="2x9x18", hint="2x11x18")
    for name, landing, column in ("move", "81,131", "131"), ("hint", "281,131", "231"):
        (route,) = parts(picture, name)
        assert route.find(f"{NAMESPACE}polyline").get("points").split()[1] == landing
        rings = [(ring.get("cx"), ring.get("cy")) for ring in route.iter(f"{NAMESPACE}circle")]
        assert rings == [(column, "81"), (column, "181")]


def test_captions_are_text():
    assert caption(svg.board(Board(), caption="<b> &\0")) == "<b> & "
    assert caption(svg.board(Board(), caption="")) is None


def test_jupyter_shows_boards_games_and_pictures():
    game = Game()
    assert game._repr_svg_() == Board()._repr_svg_() == svg.board(Board())._repr_svg_()
    game.push("11-15")
    assert (caption(svg.game(game)), len(parts(svg.game(game), "move"))) == ("White to move", 1)
    game.agree_draw()
    assert caption(game._repr_svg_()) == "Drawn by agreement"


@pytest.mark.parametrize(
    "options",
    [{"bottom": "white"}, {"highlight": [33]}, {"highlight": 5}, {"move": "1-5"}, {"size": 0}],
)
def test_bad_options(options):
    with pytest.raises(CheckersError):
        svg.board(Board(), **options)
