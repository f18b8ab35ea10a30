import io
import zipfile

import openpyxl
import pytest

from anyray import tables
from anyray.errors import AnyrayError
from anyray.tables import parse_table, read_table

ROWS = [
    ["image", "label", "machine"],
    ["000123", "0", "Röntgen 2"],
    ["1e5", "a|b", "São João"],
    ["NA", "", "x"],
]


@pytest.fixture
def read(tmp_path):
    def read(content, names=("image", "label")):
        (tmp_path / "table").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(tmp_path / "table", names)

    return read


def cells(table):
    return [list(table.columns), *table.to_numpy().tolist()]


def workbook(*sheets, change=lambda book: None):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_every_dialect_and_encoding_gives_the_same_text(read, delimiter, newline, encoding):
    assert cells(read(newline.join(map(delimiter.join, ROWS)).encode(encoding))) == ROWS


@pytest.mark.parametrize(("encoding", "guessed"), [("cp1250", True), ("utf-8", False), ("utf-16", False)])
def test_a_guess_at_a_code_page_is_never_silent(read, capsys, encoding, guessed):
    assert read("image;label;machine\na.dcm;0;Přízemí 1\n".encode(encoding))["image"].item() == "a.dcm"
    assert ("UTF-8" in capsys.readouterr().err) == guessed


@pytest.mark.parametrize("names", [(), ("IMAGE",)])
@pytest.mark.parametrize("top", ["Chest study, spring\n\n", "sep=;\n;;\n", "Export;;\n\n"])
def test_titles_and_empty_rows_are_passed_over_and_rows_keep_their_numbers(read, top, names):
    header, *body = map(";".join, ROWS)
    table = read(f"{top}{header}\n{body[0]}\n;;\n{header}\n{body[1]}\n{body[2]}\n\n", names)
    assert cells(table) == ROWS
    assert list(table.index) == [4, 7, 8]


def test_padding_and_excels_text_formula_are_removed(read):
    assert cells(read('image , label,\n="007", "a, b",\n')) == [["image", "label"], ["007", "a, b"]]


def test_a_workbook_is_read_from_the_sheet_with_the_known_names(read):
    data = workbook([["Notes"], ["about it"]], [["Title"], [], *ROWS, [123, 1.0, 2.5]])
    assert cells(read(data)) == [*ROWS, ["123", "1", "2.5"]]
    assert read(data).index[0] == 4


def test_a_cell_merged_down_holds_for_each_row(read):
    data = workbook(ROWS, change=lambda book: book.active.merge_cells("C2:C3"))
    assert list(read(data)["machine"]) == ["Röntgen 2", "Röntgen 2", "x"]


def test_a_smaller_sheet_is_a_rival_only_with_all_the_needed_columns():
    needs = [["image"], ["label"]]
    assert cells(parse_table(workbook([row[1:] for row in ROWS], ROWS), ROWS[0], needs)) == ROWS
    with pytest.raises(AnyrayError, match="2 sheets"):
        parse_table(workbook([row[:2] for row in ROWS], ROWS), ROWS[0], needs)


def test_of_two_fitting_sheets_neither_is_guessed_unless_one_is_hidden(read):
    with pytest.raises(AnyrayError, match="2 sheets"):
        read(workbook(ROWS, ROWS))
    hidden = workbook(
        ROWS, ROWS[:2], change=lambda book: setattr(book.worksheets[1], "sheet_state", "hidden")
    )
    assert cells(read(hidden)) == ROWS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("image,label\na,b\nsecret,c,d\n", "Row 3 .* more cells"),
        ('image,label\na,b\n"secret,c\nd,e\n', "Row 3 .* quotation"),
        ("image,Label,label \nsecret,b,c\n", "two columns"),
        (b"PK\x03\x04secret", "damaged"),
        (b"\x89PNG\r\n" + bytes(range(256)) * 4, "neither text nor"),
    ],
)
def test_a_broken_table_is_refused_without_quoting_it(read, content, message):
    with pytest.raises(AnyrayError, match=message) as caught:
        read(content)
    assert "secret" not in str(caught.value)


def test_a_missing_table_is_named(tmp_path):
    with pytest.raises(AnyrayError, match=r"gone\.csv can't be read"):
        read_table(tmp_path / "gone.csv")


def test_a_table_past_the_limits_is_refused(read, tmp_path, monkeypatch):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(tables.MAX_BYTES + 1)
    with pytest.raises(AnyrayError, match="256 MB, 1,000,000 rows"):
        read_table(tmp_path / "huge")
    with pytest.raises(AnyrayError, match="too large"):
        read(workbook(ROWS, change=lambda book: book.active.cell(900_000, 16_000, "far")))

    monkeypatch.setattr(tables, "MAX_ROWS", 10)
    assert len(read("image,label\n" + "a,b\n" * 10)) == 10
    with pytest.raises(AnyrayError, match="too large"):
        read("image,label\n" + "a,b\n" * 11)

    monkeypatch.setattr(tables, "MAX_BYTES", 10_000)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 100_000)
    with pytest.raises(AnyrayError, match="too large"):
        read(packed.getvalue())
