"""Reading an organiser's own map. Only its pixels are kept, so nothing else in it is served."""

import hashlib
import io
from typing import IO, NamedTuple

from PIL import Image, ImageOps, UnidentifiedImageError

from campaign.rules.refusal import Refusal

FORMATS = ("PNG", "JPEG", "WEBP")
MAX_BYTES = 10 * 2**20
LEAST_SIDE, MOST_SIDE = 200, 6000
MOST_RATIO = 4
LARGE_SIDE = 2400
# A phone's copy is the first of these widths that comes within the bytes.
SMALL_SIDES = (1000, 800, 640, 500, 400, 300, 200)
SMALL_BYTES = 17_000
PAPER = "#f5eddc"

LIMITS = (
    f"PNG, JPEG or WebP, up to {MAX_BYTES // 2**20} MB, "
    f"and from {LEAST_SIDE} to {MOST_SIDE:,} pixels a side."
)
TOO_HEAVY = f"That file is over {MAX_BYTES // 2**20} MB. Save it smaller, or as a JPEG."


class Picture(NamedTuple):
    """As a `MapPicture` stores it."""

    digest: str
    width: int
    height: int
    small: bytes
    large: bytes


def read(file: IO[bytes]) -> Picture:
    if len(data := file.read(MAX_BYTES + 1)) > MAX_BYTES:
        raise _refusal(TOO_HEAVY)
    try:
        # Opening reads only the header, so a huge picture is refused before it is unpacked.
        with Image.open(io.BytesIO(data), formats=FORMATS) as opened:
            _check_size(*opened.size)
            image = _on_paper(ImageOps.exif_transpose(opened))
    except UnidentifiedImageError:
        raise _refusal("That is not a PNG, JPEG or WebP picture. Save it as one.") from None
    except Image.DecompressionBombError:
        raise _refusal(
            f"That picture is over {MOST_SIDE:,} pixels a side. Scale it down."
        ) from None
    except (OSError, SyntaxError, ValueError):
        raise _refusal("That picture is damaged, or was cut short. Save it again.") from None
    image.thumbnail((LARGE_SIDE, LARGE_SIDE))
    large = _as_webp(image, quality=82)
    return Picture(hashlib.sha256(large).hexdigest()[:16], *image.size, _for_phones(image), large)


def _check_size(width: int, height: int) -> None:
    size = f"That picture is {width:,} by {height:,} pixels"
    if max(width, height) > MOST_SIDE:
        raise _refusal(f"{size}. Scale it down to at most {MOST_SIDE:,} a side.")
    if min(width, height) < LEAST_SIDE:
        raise _refusal(f"{size}. A map needs at least {LEAST_SIDE} a side.")
    if max(width, height) > MOST_RATIO * min(width, height):
        raise _refusal(f"{size}. One side can be at most {MOST_RATIO} times the other.")


def _on_paper(image: Image.Image) -> Image.Image:
    """A new image, with no transparency and none of the file's metadata."""
    if image.mode.startswith("I"):
        # Converting 16 bits of grey would clip nearly all of it to white.
        image = image.point(lambda value: value / 256)
    layer, paper = image.convert("RGBA"), Image.new("RGB", image.size, PAPER)
    paper.paste(layer, mask=layer)
    return paper


def _for_phones(image: Image.Image) -> bytes:
    smaller = image.copy()
    for side in SMALL_SIDES:
        smaller.thumbnail((side, side))
        if len(data := _as_webp(smaller, quality=45)) <= SMALL_BYTES:
            break
    return data


def _as_webp(image: Image.Image, quality: int) -> bytes:
    image.save(saved := io.BytesIO(), "WEBP", quality=quality)
    return saved.getvalue()


def _refusal(sentence: str) -> Refusal:
    return Refusal(sentence, field="picture")
