"""An organiser's own picture of the map."""

import io
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from campaign.hall.realm import mapping, pictures
from campaign.hall.storage import shelving
from campaign.models import Border, MapPicture
from tests.pages import errors, post


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def plain(width=300, height=200, kind="PNG", mode="RGB"):
    return saved(Image.new(mode, (width, height)), kind)


def upload(laptop, game, data):
    return post(laptop, game.url("map/picture"), picture=SimpleUploadedFile("map.png", data))


def test_a_photograph_is_turned_upright_and_keeps_nothing_but_its_pixels(game, laptop, client):
    photograph, exif = Image.new("RGB", (400, 200), "blue"), Image.Exif()
    photograph.paste("red", (0, 0, 200, 200))
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "A secret"

    upload(laptop, game, saved(photograph, "JPEG", exif=exif) + b"A secret")

    address = game.url(f"map/{MapPicture.objects.get().digest}.webp")
    served = client.get(address)
    shown = Image.open(io.BytesIO(served.content))
    assert (shown.format, shown.size) == ("WEBP", (200, 400))
    assert shown.getpixel((100, 20))[0] > 200
    assert b"secret" not in served.content
    assert "immutable" in served["Cache-Control"]
    assert address in client.get(game.url("herald")).text

    post(laptop, game.url("map/picture/remove"))
    assert client.get(address).status_code == 404
    assert "territory" in client.get(game.url("herald")).text


def test_a_phone_gets_a_light_copy_of_even_a_grainy_picture(game, laptop, phone_of):
    upload(laptop, game, saved(Image.frombytes("RGB", (600, 400), Random(1).randbytes(720_000))))
    phone, address = phone_of(game.maud), f"map/small/{MapPicture.objects.get().digest}.webp"

    assert address in phone.get(game.url("ledger/realm")).text
    assert len(phone.get(game.url(address)).content) <= pictures.SMALL_BYTES


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "red"),
    [("RGBA", 0, "WEBP", 245), ("I;16", 32768, "PNG", 128), ("CMYK", 0, "JPEG", 255)],
)
def test_any_kind_of_colour_is_read(mode, colour, kind, red):
    picture = pictures.read(io.BytesIO(saved(Image.new(mode, (200, 200), colour), kind)))

    assert Image.open(io.BytesIO(picture.large)).getpixel((9, 9))[0] == pytest.approx(red, abs=4)


@pytest.mark.parametrize(
    ("make", "sentence"),
    [
        (lambda: b"", "That file is empty"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a PNG, JPEG or WebP"),
        (lambda: plain(kind="GIF"), "not a PNG, JPEG or WebP"),
        (lambda: plain()[:-90], "damaged"),
        (lambda: plain() + bytes(pictures.MAX_BYTES), "over 10 MB"),
        (lambda: plain(6001, 2000, mode="1"), "6,001 by 2,000 pixels"),
        (lambda: plain(199, 300), "at least 200"),
        (lambda: plain(900, 200), "at most 4 times"),
    ],
)
def test_anything_else_is_refused_and_the_old_picture_stays(game, laptop, make, sentence):
    upload(laptop, game, plain())
    before = MapPicture.objects.get().digest

    assert sentence in errors(upload(laptop, game, make()))["picture"]
    assert MapPicture.objects.get().digest == before


def test_a_campaign_is_deleted_with_its_picture_and_borders(game, laptop, no_backups):
    upload(laptop, game, plain())
    mapping.set_border(game.control, game.millford, game.saltmarsh, is_joined=True)
    game.campaign.refresh_from_db()

    shelving.delete(game.campaign, game.campaign.revision)

    assert (MapPicture.objects.count(), Border.objects.count()) == (0, 0)
