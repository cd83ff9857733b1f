import pytest

from analysis import InputError
from analysis.corpus import archives, natural_key, read, sources


def names(corpus):
    return [file.name for file in corpus.files]


def test_files_come_in_the_order_in_which_people_number_them():
    ordered = [
        "卷2.txt",
        "卷九上.txt",
        "卷九中.txt",
        "卷九下.txt",
        "卷10.txt",
        "卷十一.txt",
        "卷一百二.txt",
    ]
    assert sorted(ordered[3:] + ordered[:3], key=natural_key) == ordered


def test_a_folder_and_its_zip_give_the_same_documents(save, zipped, tmp_path):
    files = {"漢書/卷10.txt": "乙", "漢書/卷2.txt": "甲", "序.txt": "丙"}
    files |= {
        "__MACOSX/漢書/._卷2.txt": "x",
        ".DS_Store": "x",
        "漢書/~$卷.docx": "x",
        ".git/HEAD": "x",
    }
    for name, text in files.items():
        save(f"史/{name}", text)
    folder, archive = read(tmp_path / "史"), read(save("史.zip", zipped(files)))
    assert folder.documents == archive.documents
    assert [(d.title, d.metadata["folder"]) for d in folder.documents] == [
        ("序", "史"),
        ("卷2", "漢書"),
        ("卷10", "漢書"),
    ]
    assert folder.notices == archive.notices == []


@pytest.mark.parametrize("encoding", ["gbk", "big5", "utf-8"])
@pytest.mark.parametrize("name", ["宋史/卷一.txt", "論語.txt", "卷2.txt"])
def test_names_in_a_local_code_page_are_readable(save, zipped, encoding, name):
    raw = name.encode(encoding)
    packed = zipped({"x" * len(raw): "天下"}).replace(b"x" * len(raw), raw)
    assert names(read(save("a.zip", packed))) == [name]


def test_zips_within_zips_are_read_down_to_a_limit(save, zipped):
    packed = zipped({"a.txt": "天下"})
    assert names(read(save("o.zip", zipped({"i.zip": packed})))) == ["i.zip/a.txt"]
    for _ in range(6):
        packed = zipped({"i.zip": packed})
    with pytest.raises(InputError, match="within more than"):
        read(save("o.zip", packed))


def test_a_path_in_a_zip_is_only_a_name(save, zipped, tmp_path):
    corpus = read(save("in/a.zip", zipped({"../out.txt": "天下", "/top.txt": "太平"})))
    assert names(corpus) == ["out.txt", "top.txt"]
    assert [path.name for path in tmp_path.rglob("*.*")] == ["a.zip"]


def test_unreadable_files_are_named_and_the_rest_arrive(save, zipped):
    files = {f"{n}.txt": "天下" for n in range(497)}
    files |= {"scan.pdf": "%PDF-1.4", "cut.zip": zipped({"a": "b"})[:30], "open.xml": "<TEI><text>"}
    corpus = read(save("a.zip", zipped(files)))
    assert len(corpus.documents) == 497
    assert [n.values["file"] for n in corpus.notices] == ["cut.zip", "open.xml", "scan.pdf"]


def test_many_empty_files_make_two_notices(save, zipped):
    corpus = read(save("a.zip", zipped({f"{n}.txt": "" if n else "天下" for n in range(30)})))
    assert len(corpus.notices) == 2
    assert sum(file.error is not None for file in corpus.files) == 29


def test_a_missing_input_or_an_empty_folder_is_an_error(save, tmp_path):
    with pytest.raises(InputError, match="holds no text"):
        read(tmp_path)
    with pytest.raises(InputError, match=r"b\.txt does not exist"):
        read([save("a.txt", "天下"), tmp_path / "b.txt"])


@pytest.mark.parametrize(
    ("module", "limit", "cause"),
    [
        (sources, "MAX_FILES", "files, the limit"),
        (sources, "MAX_UNPACKED_BYTES", "MB unpacked"),
        (sources, "MAX_UPLOAD_BYTES", "limit for one upload"),
        (archives, "MAX_FILE_BYTES", "limit for one file"),
    ],
)
def test_past_a_limit_nothing_is_unpacked(save, zipped, monkeypatch, module, limit, cause):
    path = save("a.zip", zipped({f"{n}.txt": "天下" for n in range(9)}))
    monkeypatch.setattr(module, limit, 5)
    monkeypatch.setattr("zipfile.ZipFile.open", lambda *_: pytest.fail("unpacked"))
    with pytest.raises(InputError, match=cause):
        read(path)


def test_progress_rises_to_the_end(save):
    shares = []
    read([save(f"{n}.txt", "天下") for n in range(4)], progress=lambda _, done: shares.append(done))
    assert shares == [0, 0.25, 0.5, 0.75, 1]
