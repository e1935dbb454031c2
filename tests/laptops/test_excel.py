import io

import pytest
from openpyxl import load_workbook

from campaign.hall.chronicle.export import xlsx
from campaign.hall.chronicle.export.tables import CUT, Table


def as_opened(text):
    book = xlsx.write([Table.of("History", "Details", iter([[text]]))])
    return load_workbook(io.BytesIO(book))["History"]["A2"].value


def test_a_cell_that_just_fits_is_whole():
    assert as_opened("Ł" * 32_767) == "Ł" * 32_767


@pytest.mark.parametrize("text", ["a" * 32_768, "🐎" * 16_384, "a" + "🐎" * 16_384], ids=len)
def test_a_longer_cell_says_that_it_is_cut(text):
    cell = as_opened(text)

    assert cell.endswith(CUT)
    assert text.startswith(cell.removesuffix(CUT))
    assert len(cell.encode("utf-16-le")) // 2 in (32_766, 32_767)
