"""The stored format, and what happens when a file is not as it was written."""

import os
import shutil
import struct
import zlib
from pathlib import Path

import pytest

from checkers import Board, Engine, TablebaseError
from checkers.tablebase import Tablebase
from tests.tablebase.helpers import assert_search_agrees, decoded, flip_byte, sample

FIXTURE = Path(__file__).parents[1] / "fixtures" / "tablebase_v1"
NAMES = ["manifest.tb", "1v1.dtw", "2v1.dtw"]
KINGS_ALONE = Board("B:WK13:BK1")  # in the first table of 1v1.dtw, which has one block
FIRST_BODY = 13 + 544


@pytest.mark.usefixtures("outcome_files")
def test_format_1_still_opens():
    tables = Tablebase(FIXTURE)
    tables.verify()
    assert tables.probe(Board("B:W30:B25")) == (1, 13)
    for board in sample(tables, 50):
        assert_search_agrees(tables, board)


def test_a_reader_written_from_the_docs_finds_a_value():
    data = (FIXTURE / "1v1.dtw").read_bytes()
    assert data[:9] == b"CKTB\0\1D\1\1"
    header, body = data[13:FIRST_BODY], data[FIRST_BODY:]
    assert struct.unpack_from(">4B3I2h", header) == (0, 1, 0, 1, 230, 108, 654, 11, 10)
    start, end = struct.unpack_from(">2I", body)
    checksum, block = int.from_bytes(body[start : start + 4], "big"), body[start + 4 : end]
    assert checksum == zlib.crc32(block, 2 * (36 * 1 + 1) << 20)
    assert decoded(header, block, 1024)[(1 - 1) * 32 + (32 - 13)] == 11


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (Path.unlink, "is missing"),
        (lambda path: path.write_bytes(b""), "is damaged"),
        (lambda path: path.write_text("<html>Not found</html>"), "is damaged"),
        (lambda path: os.truncate(path, path.stat().st_size - 1), "is damaged"),
        (lambda path: os.truncate(path, path.stat().st_size + 1), "is damaged"),
        (lambda path: flip_byte(path, 5), "has format 17, from a newer release"),
        (lambda path: path.unlink() or path.mkdir(), "cannot be read"),
    ],
)
def test_a_bad_file_is_named_on_opening(folder, name, harm, message):
    harm(folder / name)
    with pytest.raises(TablebaseError, match=f"{name} {message}"):
        Tablebase(folder)


def test_a_file_under_the_name_of_another(folder):
    shutil.copy(folder / "1v1.dtw", folder / "2v1.dtw")
    with pytest.raises(TablebaseError, match=r"2v1\.dtw is damaged"):
        Tablebase(folder)


def test_a_folder_that_holds_no_tables(tmp_path):
    (tmp_path / "file").touch()
    for path, message in [
        (tmp_path, "no tables have been built there"),
        (tmp_path / "absent", "absent does not exist"),
        (tmp_path / "file", "file is not a folder"),
    ]:
        with pytest.raises(TablebaseError, match=message):
            Tablebase(path)


def test_no_altered_byte_passes_verify_or_gives_a_wrong_value(tmp_path):
    expected = {
        board: Tablebase().probe(board) for board in sample(Tablebase.build(tmp_path, 2), 3)
    }

    def probe_all():
        tables = Tablebase(tmp_path)
        assert {board: tables.probe(board) for board in expected} == expected

    for path in tmp_path / "manifest.tb", tmp_path / "1v1.dtw":
        for offset in range(path.stat().st_size):
            flip_byte(path, offset)
            for use in probe_all, lambda: Tablebase(tmp_path).verify():
                with pytest.raises(TablebaseError, match=path.name):
                    use()
            flip_byte(path, offset)
    probe_all()


def test_damage_in_one_block_spares_the_rest(folder):
    flip_byte(folder / "1v1.dtw", FIRST_BODY + 20)
    tables = Tablebase(folder)
    for probe in tables.probe, lambda board: tables._prober.probe_as_search(board):
        with pytest.raises(TablebaseError, match=r"1v1\.dtw is damaged"):
            probe(KINGS_ALONE)
    tables._prober.raise_if_damaged()  # It has been reported.
    assert tables.probe(Board("B:WK14:BK1,K2")) == (1, 33)


def test_a_search_reports_the_damage_that_it_meets(folder):
    flip_byte(folder / "1v1.dtw", FIRST_BODY + 20)
    with pytest.raises(TablebaseError, match=r"1v1\.dtw is damaged"):
        Engine(hash_mb=1, tablebase=Tablebase(folder)).search(KINGS_ALONE, depth=4)


def test_a_file_cut_short_while_open(folder):
    tables = Tablebase(folder)
    os.truncate(folder / "1v1.dtw", 0)
    for use in lambda: tables.probe(KINGS_ALONE), tables.verify:
        with pytest.raises(TablebaseError, match=r"1v1\.dtw is damaged"):
            use()


@pytest.mark.parametrize("length", [1, 13])
def test_impossible_codes_under_a_right_checksum(folder, length):
    data = bytearray((folder / "1v1.dtw").read_bytes())
    data[13 + 28 : 13 + 31] = [length] * 3
    struct.pack_into(">I", data, FIRST_BODY - 4, zlib.crc32(data[13 : FIRST_BODY - 4]))
    (folder / "1v1.dtw").write_bytes(data)
    with pytest.raises(TablebaseError, match=r"1v1\.dtw is damaged: .*code"):
        Tablebase(folder)


@pytest.fixture
def opened_files(monkeypatch):
    files, plain_open = [], Path.open

    def recording_open(path, *arguments, **options):
        file = plain_open(path, *arguments, **options)
        if path.parent.name == "tables" and arguments == ("rb",):
            files.append(file)
        return file

    monkeypatch.setattr(Path, "open", recording_open)
    return files


def test_closed_tables_let_go_of_their_files_and_say_so(folder, opened_files):
    with Tablebase(folder) as tables:
        engine = Engine(1, tablebase=tables)
        assert tables.probe(KINGS_ALONE) is not None
    tables.close()
    assert [file.closed for file in opened_files] == [True] * 3
    shutil.rmtree(folder)
    for use in tables.probe, tables.line, engine.search:
        with pytest.raises(TablebaseError, match="is closed"):
            use(KINGS_ALONE)


def test_closing_the_built_in_tables_affects_no_other_user_of_them():
    other = Tablebase()
    Tablebase().close()
    assert other.probe(Board("W:WK19,K23:B12,K28")) == (1, 61)


def test_tables_can_be_closed_under_a_search(folder):
    tables = Tablebase(folder, cache_mb=1)
    engine = Engine(1, threads=2, tablebase=tables)
    with pytest.raises(TablebaseError, match="is closed"):
        engine.search(Board("B:WK14,K19:BK1,K2"), nodes=10**6, on_progress=lambda _: tables.close())


def test_an_error_keeps_no_file_open(folder, opened_files):
    flip_byte(folder / "2v1.dtw", 0)
    with pytest.raises(TablebaseError, match="damaged"):
        Tablebase(folder)
    assert [file.closed for file in opened_files] == [True] * 3
