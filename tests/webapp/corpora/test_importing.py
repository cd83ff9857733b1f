import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from webapp.corpora import documents
from webapp.corpora.models import Corpus, Upload
from webapp.files.filenames import safe_path

PROSE = "王安石字介甫，撫州臨川人。父益，都官員外郎。安石少好讀書，一過目終身不忘。"
PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 8


@pytest.fixture
def send(client, run_jobs):
    """Posts files as the page's script does, and returns the page that the import ends on."""

    def send(files, url="/corpora/new/"):
        parts = {
            f"file-{n}": SimpleUploadedFile("file", c.encode() if isinstance(c, str) else c)
            for n, c in enumerate(files.values())
        }
        answer = client.post(url, {"paths": json.dumps(list(files)), **parts}).json()
        run_jobs()
        return client.get(answer["url"], follow=True)

    return send


def texts():
    return [document.text for document in documents.documents_of(Corpus.objects.all())]


def titles():
    return documents.catalogue(Corpus.objects.get())["title"].to_list()


def test_a_clean_folder_goes_straight_to_its_corpus(send):
    response = send({"宋史/卷10.txt": PROSE, "宋史/卷2.txt": "天下太平。"})
    corpus = Corpus.objects.get()
    assert response.redirect_chain[-1][0] == corpus.get_absolute_url()
    assert (corpus.name, corpus.document_count) == ("宋史", 2)
    assert corpus.character_count == len(PROSE) + 5
    assert titles() == ["卷2", "卷10"]


def test_an_empty_file_is_mentioned_but_is_no_failure(send, client):
    response = send({"a.txt": PROSE, "b.txt": "\n"})
    assert response.redirect_chain[-1][0] == Corpus.objects.get().get_absolute_url()
    assert "not read" not in response.text
    assert "1 file is empty" in client.get(Upload.objects.get().get_absolute_url()).text


def test_rows_that_were_lost_are_shown_before_the_corpus(send):
    page = send({"a.jsonl": '{"text": "天下"}\n{"text": "太平",}\n'})
    assert "1 file has rows that could not be read" in page.text
    assert "the first at line 2" in page.text


def test_more_files_than_a_process_may_open(send):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
    try:
        send({f"{number}.txt": "天下太平。" for number in range(1100)})
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert Corpus.objects.get().document_count == 1100


def test_pasted_text_and_a_form_without_the_script(client, run_jobs):
    client.post("/corpora/new/", {"title": "上/下", "text": "奉　詔  譯\r\n天下"})
    corpus = Corpus.objects.get()
    client.post(
        f"/corpora/{corpus.pk}/add/", {"files": SimpleUploadedFile("b.txt", PROSE.encode())}
    )
    run_jobs()
    assert corpus.name == "上／下"
    assert texts() == ["奉　詔  譯\n天下", PROSE]


def test_nothing_sent_makes_no_corpus(client):
    assert "Choose some files" in client.post("/corpora/new/", {"text": " "}).text
    assert client.post("/corpora/new/", {"paths": '["a.txt"]'}).status_code == 400
    assert not Corpus.objects.exists()


def test_an_upload_needs_its_token(client):
    client.handler.enforce_csrf_checks = True
    assert client.post("/corpora/new/", {"text": PROSE}).status_code == 403


def test_a_file_that_fails_is_named_and_the_rest_arrive(send):
    page = send({"good.txt": PROSE, "scan.png": PNG, "void.txt": ""})
    assert texts() == [PROSE]
    assert "1 file could not be read" in page.text
    assert "void.txt is empty" in page.text
    assert "scan.png" in page.text


@pytest.mark.parametrize(("name", "content"), [("void.txt", b""), ("scan.png", PNG)])
def test_when_nothing_can_be_read_the_file_is_named_and_kept(send, client, name, content):
    page = send({name: content})
    upload = Upload.objects.get()
    assert upload.job.failure["values"]["file"] == name
    assert "Nothing has been imported" in page.text
    assert client.get(f"/corpora/uploads/{upload.pk}/originals/").getvalue() == content
    assert "No documents yet" in client.get(upload.corpus.get_absolute_url()).text
    send({"宋史.txt": PROSE}, f"/corpora/{upload.corpus_id}/add/")
    assert Corpus.objects.get().name == "宋史"


def test_files_of_one_name_are_all_kept(send, client):
    send({"a.txt": "天下太平。", "../a.txt": "海內無事。", "a.txt/b.txt": PROSE})
    assert sorted(texts()) == sorted(["天下太平。", "海內無事。", PROSE])
    packed = client.get(f"/corpora/uploads/{Upload.objects.get().pk}/originals/").getvalue()
    assert len(zipfile.ZipFile(io.BytesIO(packed)).namelist()) == 3


@given(st.text(st.sampled_from("./\\ :a宋\0\ud800"), max_size=400))
def test_any_name_stays_inside_the_folder(name):
    path = safe_path(name)
    assert not path.is_absolute()
    assert all(part.strip(". ") and len(part.encode()) < 250 for part in path.parts)


def test_an_encoding_for_one_file_leaves_the_others_alone(send, client, run_jobs):
    send({"a.txt": PROSE.encode("big5"), "b.txt": PROSE})
    url = Upload.objects.get().get_absolute_url()
    assert "Big5" in client.get(url).text
    client.post(f"{url}?file=a.txt", {"encoding": "gb18030"})
    run_jobs()
    assert texts().count(PROSE) == 1
    client.post(f"{url}?file=a.txt", {"encoding": ""})
    run_jobs()
    assert texts() == [PROSE, PROSE]


def test_another_text_column_keeps_the_edits(send, client, run_jobs):
    send({"poems.csv": f"title,text,preface\n一,{PROSE},天下太平\n二,{PROSE},海內無事\n"})
    corpus = Corpus.objects.get()
    documents.edit(corpus, {documents.catalogue(corpus)["id"][1]: {"title": "乙"}})
    client.post(Upload.objects.get().get_absolute_url(), {"text_column": "preface"})
    run_jobs()
    assert (texts(), titles()) == (["天下太平", "海內無事"], ["一", "乙"])


def test_joining_is_suggested_and_touches_only_the_wrapped_file(send, client, run_jobs):
    long = PROSE * 30
    wrapped = "\n".join(long[start : start + 20] for start in range(0, len(long), 20))
    assert "Join those lines" in send({"a.txt": wrapped, "b.txt": f"{PROSE}\n天下太平。"}).text
    url = Upload.objects.get().get_absolute_url()
    client.post(url, {"join_wrapped": "1"})
    run_jobs()
    assert texts() == [long, f"{PROSE}\n天下太平。"]
    assert "Join those lines" not in client.get(url).text


def test_commentary_brackets(send, client, run_jobs):
    send({"a.txt": "王安【字介甫】石曰天下太平。"})
    client.post(Upload.objects.get().get_absolute_url(), {"commentary_brackets": "【】"})
    run_jobs()
    [document] = documents.documents_of(Corpus.objects.all())
    assert (document.text, document.notes) == ("王安石曰天下太平。", [(2, "字介甫")])


def test_a_cancelled_second_reading_loses_nothing(send, client, run_jobs):
    send({"a.txt": PROSE})
    client.post(Upload.objects.get().get_absolute_url(), {"encoding": "gb18030"})
    Upload.objects.get().job.cancel()
    run_jobs()
    assert (texts(), Upload.objects.get().options) == ([PROSE], {})


def test_deleting_asks_first_and_takes_the_files(send, client, django_capture_on_commit_callbacks):
    send({"a.txt": PROSE})
    corpus = Corpus.objects.get()
    send({"b.txt": "天下太平。"}, f"/corpora/{corpus.pk}/add/")
    first, second = corpus.uploads.all()
    assert "copy of b.txt" in client.get(f"/corpora/{corpus.pk}/delete/").text
    assert "1 document" in client.get(f"/corpora/uploads/{first.pk}/delete/").text
    with django_capture_on_commit_callbacks(execute=True):
        client.post(f"/corpora/uploads/{first.pk}/delete/")
    assert (texts(), Corpus.objects.get().document_count) == (["天下太平。"], 1)
    assert (first.folder.exists(), second.folder.exists()) == (False, True)
    with django_capture_on_commit_callbacks(execute=True):
        client.post(f"/corpora/{corpus.pk}/delete/")
    assert not second.folder.exists()
    assert not Corpus.objects.exists()


def test_an_import_is_watched_at_the_address_that_then_leads_to_the_corpus(client, run_jobs):
    file = SimpleUploadedFile("a.txt", PROSE.encode())
    url = client.post("/corpora/new/", {"files": file}).url
    assert "job-bar" in client.get(url).text
    run_jobs()
    assert client.get(url).url == Upload.objects.get().corpus.get_absolute_url()


def test_files_whose_fields_would_pad_the_catalogue_are_refused(send):
    fields = ",".join(f"field {index}" for index in range(1900))
    wide = f"text,{fields}\n天下太平。{',甲' * 1900}\n"
    page = send({"long.csv": "text\n" + "天下太平。\n" * 6000, "wide.csv": wide})
    assert "6,001 rows and 1,901 columns" in page.text
