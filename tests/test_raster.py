import io

import pytest
from PIL import Image

from turnpost.errors import TurnpostError
from turnpost.host import raster
from turnpost.host.raster import png

SPACE = 'xmlns="http://www.w3.org/2000/svg"'


def plain(body):
    return f'<svg {SPACE} width="120" height="40">{body}</svg>'


def collage(*pieces):
    return "\n".join([f'<svg data-collage="" width="120" height="40" {SPACE}>', *pieces, "</svg>"])


def square(x, y, style):
    return (
        f'<svg x="{x}" y="{y}" width="20" height="20"><rect width="30" height="30" {style}/></svg>'
    )


def pixels(svg):
    return Image.open(io.BytesIO(png(svg))).convert("RGB")


def test_a_picture_is_drawn_at_its_own_size_on_white():
    image = pixels(plain('<rect width="10" height="10" fill="#00f"/>'))
    assert image.size == (120, 40)
    assert [image.getpixel(at) for at in [(5, 5), (50, 5)]] == [(0, 0, 255), (255, 255, 255)]


def test_any_font_asked_for_is_drawn_in_the_shipped_one():
    families = ["Alegreya Sans", "sans-serif", "DejaVu Sans", "No Such Font"]
    drawn = {png(plain(f'<text y="20" font-family="{name}">Lórien</text>')) for name in families}
    assert len(drawn) == 1
    assert drawn != {png(plain(""))}


def test_bold_and_italic_have_faces_of_their_own():
    styles = ["", 'font-weight="bold"', 'font-style="italic"']
    assert len({png(plain(f'<text y="20" {style}>España</text>')) for style in styles}) == 3


def test_a_collage_looks_as_it_would_drawn_whole():
    pieces = [square(-5, -5, 'fill="red"'), square(10, 10, 'fill="blue"'), square(110, 30, "")]
    pieces.append('<svg x="0" y="0" width="40" height="40"><rect width="12" height="12"/></svg>')
    assert pixels(collage(*pieces)).tobytes() == pixels(plain("".join(pieces))).tobytes()


def test_a_collage_with_a_line_that_is_no_piece_is_drawn_whole():
    loose = '<rect width="10" height="10"/>'
    assert png(collage(loose)) == png(plain(loose))


def test_a_piece_is_drawn_once_even_if_its_pixels_are_forgotten_for_want_of_room(monkeypatch):
    drawn, draw = [], raster._draw
    monkeypatch.setattr(raster, "_draw", lambda svg: drawn.append(svg) or draw(svg))
    twice = collage(square(0, 0, 'fill="#123"'), square(50, 0, 'fill="#123"'))
    first = png.__wrapped__(twice)
    assert (png.__wrapped__(twice), len(drawn)) == (first, 1)
    all_the_room = '<svg x="0" y="0" width="2800" height="2500"></svg>'  # at 4 bytes a pixel
    png(collage(all_the_room))
    assert raster._piece.cache.currsize == 28_000_000
    assert (png.__wrapped__(twice), len(drawn)) == (first, 2)
    raster._piece.cache_clear()


def test_a_piece_can_be_printed_in_its_own_inks_alone():
    body = '<rect width="40" height="40" fill="#f0e0c0"/><circle r="33" fill="#204080"/>'
    piece = f'<svg x="0" y="0" width="40" height="40" data-inks="">{body}</svg>'
    assert len(pixels(collage(piece)).crop((0, 0, 40, 40)).getcolors()) == 2
    assert len(pixels(collage(piece.replace('data-inks=""', ""))).getcolors()) > 5


@pytest.mark.parametrize("svg", ["", "<svg", plain("<text>a & b</text>")])
def test_broken_svg_is_a_plain_error(svg):
    with pytest.raises(TurnpostError, match="could not be drawn"):
        png(svg)
