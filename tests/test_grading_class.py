"""A whole class: folders, archives, gradebooks, manual marks and the pages."""

import io
import unicodedata
import zipfile

import pytest

from coursekit.errors import CourseError
from coursekit.files import folder_digest
from coursekit.grading import classroom
from coursekit.grading.assignment import read_assignment
from coursekit.grading.results.mark_sheets import MarkSheet
from coursekit.grading.roster.gradebook import read_gradebook
from coursekit.grading.roster.people import Person, matches
from coursekit.grading.running.tasks import run_tasks
from coursekit.grading.submissions import archives
from coursekit.grading.submissions.cells import read_cells
from coursekit.grading.submissions.platforms import find_submissions
from fixtures.classes import (
    FORMAT_1,
    RIGHT,
    answered,
    as_bytes,
    assign,
    code,
    course,
    grade,
    grade_files,
    handout_cells,
    needs_sandbox,
    read_rows,
    write_class,
)

SPAN, ROOT = as_bytes([code(RIGHT["span-bug"])]), as_bytes([code(RIGHT["any-root"])])
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),HW 1 (8),Current Score
    Points Possible,,,,,10.00,48.00,(read only)
"Núñez, José",1001,007,jn,A,9.50,,95
"Lee, Sam",1002,008,sl1,A,8.00,,80
"Lee, Sam",1003,009,sl2,B,7.00,,70
"Roe, Pat",1004,010,pr,B,6.00,EX,60
"""


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


@pytest.fixture(scope="module")
def short(tmp_path_factory):
    """Two checked exercises, of 8 and 16 points."""
    return assign(tmp_path_factory.mktemp("hw"), ids="any-root,span-bug")


@needs_sandbox
def test_everybody_gets_a_row_that_says_what_happened(short, tmp_path):
    files = {
        unicodedata.normalize("NFD", "Zoë/my homework (final).ipynb"): SPAN,
        "Zoë/.ipynb_checkpoints/a-checkpoint.ipynb": ROOT,
        "__MACOSX/Zoë/._a.ipynb": b"\0",
        "script.py": RIGHT["any-root"],
        "zipped.zip": zipped({"work/a.ipynb": SPAN, "__MACOSX/work/._a.ipynb": b"\0"}),
        "twice/blank.ipynb": (short / "student" / "hw1.ipynb").read_bytes(),
        "twice/a.ipynb": SPAN,
        "cut.ipynb": SPAN[:40],
        "empty.ipynb": b"",
        "printed/hw1.pdf": b"%PDF",
        "escaping.zip": zipped({"../a.ipynb": SPAN}),
        "other.ipynb": [code("x = 1")],
        "=1+1.ipynb": ROOT,
    }
    class_ = write_class(tmp_path / "class", files)
    (class_ / "nothing").mkdir()
    (class_ / "link.ipynb").symlink_to(short / "instructor" / "hw1-solutions.ipynb")
    before = folder_digest(class_)
    rows = grade(short, class_, tmp_path / "out")
    assert {
        name: (row["total"], row["status"].split(":")[0]) for name, row in rows.items()
    } == {
        "Zoë": ("16", "ok"),
        "script": ("8", "ok"),
        "zipped": ("16", "ok"),
        "twice": ("16", "several attempts"),
        "other": ("0", "review"),
        "'=1+1": ("8", "ok"),
    } | dict.fromkeys(
        ["cut", "empty", "printed", "escaping", "nothing", "link"], ("", "unreadable")
    )
    assert list(rows["Zoë"]) == [
        "student",
        "total",
        "max",
        "status",
        "any-root",
        "span-bug",
    ]
    assert len(list((tmp_path / "out" / "feedback").iterdir())) == len(rows)
    assert folder_digest(class_) == before
    assert "never changed" in course(
        "grade", short, class_, "--out", class_ / "x", succeeds=False
    )


@needs_sandbox
def test_canvas(short, tmp_path):
    files = {
        "nunezjose_LATE_1001_5001_hw1-2.ipynb": SPAN,
        "leesam_1002_5002_hw1.ipynb": ROOT,
        "leesam_1003_5003_hw1.ipynb": SPAN,
        "gone_1999_5004_hw1.ipynb": SPAN,
    }
    write_class(tmp_path, {"submissions.zip": zipped(files), "book.csv": CANVAS})
    options = "--gradebook", tmp_path / "book.csv"
    rows = grade(short, tmp_path / "submissions.zip", tmp_path / "out", *options)
    assert {name: row["status"].split(":")[0] for name, row in rows.items()} == {
        "Núñez, José": "late",
        "Lee, Sam (1002)": "namesake",
        "Lee, Sam (1003)": "namesake",
        "gone": "unmatched",
        "Roe, Pat": "no submission",
    }
    upload = read_rows(tmp_path / "out" / "upload.csv")
    assert [row["HW 1 (8)"] for row in upload] == ["48.00", "32", "16", "32", "EX"]
    for ours, theirs in zip(upload, read_rows(tmp_path / "book.csv")):
        assert ours | {"HW 1 (8)": ""} == theirs | {"HW 1 (8)": ""}


@needs_sandbox
def test_names_are_matched_but_namesakes_are_not_guessed(short, tmp_path):
    files = {"Jose Nunez.ipynb": SPAN, "Sam Lee.ipynb": SPAN, "hw1_sl2.ipynb": ROOT}
    book = write_class(tmp_path, {"book.csv": CANVAS}) / "book.csv"
    rows = grade_files(short, files, tmp_path, "--gradebook", book)
    assert rows["Sam Lee"]["status"].startswith("namesakes: could be any of 1002, 1003")
    upload = read_rows(tmp_path / "out" / "upload.csv")
    assert [row["HW 1 (8)"] for row in upload[1:4]] == ["32", "", "16"]


@needs_sandbox
def test_moodle(short, tmp_path):
    files = {
        "José Núñez_11_assignsubmission_file_/hw1.ipynb": SPAN,
        "Sam Lee_12_assignsubmission_file_hw1.ipynb": ROOT,
    }
    worksheet = (
        "Identifier;Full name;Status;Grade;Maximum Grade;Grade can be changed\r\n"
        "Participant 12;Sam Lee;Submitted;;100,00;Yes\r\n"
        "Participant 11;José Núñez;Submitted;;100,00;Yes\r\n"
    )
    write_class(
        tmp_path, {"all.zip": zipped(files), "book.csv": worksheet.encode("cp1252")}
    )
    grade(
        short,
        tmp_path / "all.zip",
        tmp_path / "out",
        "--gradebook",
        tmp_path / "book.csv",
    )
    upload = read_rows(tmp_path / "out" / "upload.csv", ";")
    assert [(row["Full name"], row["Grade"]) for row in upload] == [
        ("Sam Lee", "33,33"),
        ("José Núñez", "66,67"),
    ]


@needs_sandbox
def test_blackboard(short, tmp_path):
    files = {
        "Home_work_jn_attempt_2026-10-01-09-30-00.txt": "Name: José Núñez (jn)",
        "Home_work_jn_attempt_2026-10-01-09-30-00_hw1.ipynb": SPAN,
        "Home_work_jn_attempt_2026-10-02-09-30-00_hw1.ipynb": ROOT,
        "Home_work_s_lee_attempt_2026-10-01-10-00-00_a.ipynb": SPAN,
    }
    column = "Homework [Total Pts: 24 Score] |2730"
    book = f"Last Name\tFirst Name\tUsername\t{column}\nNúñez\tJosé\tjn\t\nLee\tSam\ts_lee\t\n"
    write_class(
        tmp_path, {"gradebook.zip": zipped(files), "gc.xls": book.encode("utf-16")}
    )
    words = short, tmp_path / "gradebook.zip"
    options = "--gradebook", tmp_path / "gc.xls"
    assert column in course(
        "grade", *words, "--out", tmp_path / "out", *options, succeeds=False
    )
    rows = grade(*words, tmp_path / "out", *options, "--column", "Homework")
    assert rows["José Núñez"]["status"].startswith("several attempts")
    assert [
        row[column] for row in read_rows(tmp_path / "out" / "upload.csv", "\t")
    ] == ["8", "16"]


@pytest.mark.parametrize(
    "content",
    [
        CANVAS.encode("utf-8-sig"),
        CANVAS.replace(",", "\t").replace("\t ", ", ").encode("utf-16"),
        CANVAS.replace("\n", "\r\n").encode("cp1252"),
        CANVAS.replace("\n", "\r").replace("Points Possible", "Punkte").encode(),
        f"sep=,\nMarks,,\n\n{CANVAS},,,\n".encode(),
        CANVAS.replace(",1001,", ',"1,001",').replace(",1002,", ",1002.0,").encode(),
    ],
)
def test_gradebooks_saved_again(content, tmp_path):
    book = read_gradebook(write_class(tmp_path, {"book.csv": content}) / "book.csv")
    assert [person.ids[0] for person in book.people] == ["1001", "1002", "1003", "1004"]
    assert book.people[0].name == "Núñez, José"
    assert book.maximum(book.column("hw1", None)) == 48


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_names_in_a_zip_that_does_not_state_their_encoding(encoding):
    name = "Zoë.py".encode(encoding)
    blank = "x" * len(name)
    content = zipped({blank: ""}).replace(blank.encode(), name)
    assert [entry.name for entry in archives.zip_entries(content, 99)] == ["Zoë.py"]


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf", b"\xff\xfe", b"\r\n"])
def test_an_empty_gradebook_is_refused_with_no_other_message(content, tmp_path, caplog):
    write_class(tmp_path, {"book.csv": content})
    with pytest.raises(CourseError, match="book.csv is empty"):
        read_gradebook(tmp_path / "book.csv")
    assert not caplog.records


@needs_sandbox
def test_a_zero_beside_a_written_file_is_flagged(short, tmp_path):
    writing = code(f"%%writefile mine.py\n{RIGHT['span-bug']}")
    root = code(RIGHT["any-root"])
    files = {
        "imported.ipynb": [root, writing, code("from mine import span")],
        "run.ipynb": [root, writing, code("%run mine.py")],
        "colab.py": f"{RIGHT['any-root']}\n\n# %%writefile mine.py\n# def span(v): ...",
    }
    rows = grade_files(short, files, tmp_path)
    assert (rows["imported"]["total"], rows["imported"]["status"]) == ("24", "ok")
    flag = "review: span-bug earned nothing, and may rely on a %%writefile cell"
    assert rows["run"]["status"] == rows["colab"]["status"] == flag


def test_a_workbook_is_refused(tmp_path):
    write_class(tmp_path, {"book.xlsx": zipped({"xl/workbook.xml": "<workbook/>"})})
    with pytest.raises(CourseError, match="Save any workbook as CSV"):
        read_gradebook(tmp_path / "book.xlsx")


def test_an_id_that_excel_rounded_is_refused(tmp_path):
    write_class(tmp_path, {"book.csv": CANVAS.replace("1002", "1.2E+11")})
    with pytest.raises(CourseError, match="line 4.*rounded"):
        read_gradebook(tmp_path / "book.csv")


@pytest.mark.parametrize(
    "name", ["../a.ipynb", "/a.ipynb", "a\\..\\..\\b", "C:\\a", "big"]
)
def test_escaping_and_oversized_archives_are_refused(name, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_CLASS_BYTES", 1000)
    write_class(
        tmp_path, {"all.zip": zipped({name: bytes(2000 if name == "big" else 1)})}
    )
    with pytest.raises(CourseError, match="refused"):
        find_submissions(tmp_path / "all.zip")


def test_a_folder_round_the_class_is_not_a_student(tmp_path):
    write_class(
        tmp_path, {"all.zip": zipped({"all/ann.ipynb": SPAN, "all/bo/a.py": ""})}
    )
    assert [each.label for each in find_submissions(tmp_path / "all.zip")] == [
        "ann",
        "bo",
    ]


@needs_sandbox
def test_manual_marks_and_overrides_survive(tmp_path):
    out, class_ = tmp_path / "out", tmp_path / "class"
    write_class(class_, {"007.ipynb": SPAN, "zoë.ipynb": ROOT})
    assert grade(FORMAT_1, class_, out)["zoë"]["status"] == "to mark: why-mean"
    assert [row["exercise"] for row in read_rows(out / "marks.csv")] == ["why-mean"] * 2
    from_excel = (
        "student;exercise;points;comment\r\n7;why-mean;2,5;Nearly\r\nzoë;double;1;\r\n"
    )
    write_class(out, {"marks.csv": from_excel.encode("cp1252")})
    typed = (
        (out / "grades.csv").read_text(encoding="utf-8").replace(",8,0,\n", ",8,0,4\n")
    )
    write_class(out, {"grades.csv": typed})
    for options in ([], ["--fresh"]):
        rows = grade(FORMAT_1, class_, out, *options)
        assert (rows["007"]["total"], rows["007"]["status"]) == ("18.5", "ok")
        assert (rows["zoë"]["total"], rows["zoë"]["status"]) == (
            "13",
            "overridden: double",
        )
    assert "Nearly" in (out / "feedback" / "007.html").read_text(encoding="utf-8")
    write_class(
        out, {"marks.csv": "student,exercise,points,comment\n007,why-mean,50,\n"}
    )
    said = course("grade", FORMAT_1, class_, "--out", out, succeeds=False)
    assert "line 2: why-mean is out of 5" in said


@needs_sandbox
def test_an_interrupted_run_resumes(short, tmp_path, monkeypatch):
    class_ = write_class(tmp_path / "class", {f"{name}.ipynb": SPAN for name in "abc"})
    runs = []

    def counted(tasks, sandbox):
        runs.append(tasks)
        if len(runs) == 3:
            raise CourseError("interrupted")
        return run_tasks(tasks, sandbox)

    monkeypatch.setattr(classroom, "run_tasks", counted)
    course(
        "grade", short, class_, "--out", tmp_path / "out", "--jobs", 1, succeeds=False
    )
    write_class(class_, {"a.ipynb": ROOT})
    rows = grade(short, class_, tmp_path / "out")
    assert [row["total"] for row in rows.values()] == ["8", "16", "16"]
    assert len(runs) == 3 + 2  # the changed work, and the one left


@needs_sandbox
def test_pages(tmp_path):
    folder, out, markup = (
        assign(tmp_path / "hw"),
        tmp_path / "out",
        "<script>x()</script>",
    )
    handout = folder / "student" / "hw1.ipynb"
    columns = {"row-means": "def row_means(X):\n    return X.mean(0)"}
    raising = {"any-root": f"def any_root(x):\n    raise ValueError({markup!r})"}
    files = {
        "<b>ann.ipynb": answered(
            handout, columns | raising | {"why-mean": f"Mine {markup}"}
        ),
        "bo.pdf": "A scan.",
        "bo.ipynb": [c | {"metadata": {}} for c in answered(handout, columns)],
    }
    grade_files(folder, files, tmp_path)
    pages = {
        path.stem: path.read_text(encoding="utf-8") for path in out.rglob("*.html")
    }
    for page in pages.values():
        assert (
            markup not in page and "<b>ann" not in page and "hidden_shape" not in page
        )
    assert "&lt;script&gt;" in pages["_b_ann"] and "means of the columns" in pages["bo"]
    assert "Mine &lt;script&gt;" in pages["why-mean"]
    assert "The derivative is zero." in pages["why-mean"]
    assert "Also handed in: <code>bo.pdf<" in pages["why-mean"]
    summary = pages["summary"]
    assert (
        summary.index("row-means")
        < summary.index("any-root")
        < summary.index("span-bug")
    )
    assert 'means of the columns.</td><td class="number">2<' in summary


@needs_sandbox
def test_a_notebook_of_another_assignment_is_flagged(short, tmp_path):
    other = assign(tmp_path / "other", ids="span-bug") / "student" / "hw1.ipynb"
    files = {
        "own.ipynb": answered(short / "student" / "hw1.ipynb"),
        "title.ipynb": answered(other),
        "metadata.ipynb": other.read_bytes().replace(b" paper ", b" "),
        "both.ipynb": handout_cells(other)[:1]
        + answered(short / "student" / "hw1.ipynb"),
    }
    rows = grade_files(short, files, tmp_path)
    foreign = read_assignment(tmp_path / "other").papers[0].code
    for name in ("title", "metadata"):
        assert f"review: paper {foreign} is from another" in rows[name]["status"]
    assert rows["title"]["total"] == "16"
    assert rows["own"]["status"] == rows["both"]["status"] == "ok"


@needs_sandbox
def test_marks_follow_a_student_to_the_name_in_the_gradebook(tmp_path):
    out = tmp_path / "out"
    file = "nunezjose_1001_5001_a.ipynb"
    class_ = write_class(tmp_path / "class", {file: SPAN})
    write_class(
        tmp_path, {"book.csv": CANVAS, "new.csv": CANVAS.replace("José", "Pepe")}
    )
    grade(FORMAT_1, class_, out)
    typed = {
        "marks.csv": "student,exercise,points,comment\nnunezjose,why-mean,3,Good\n",
        "grades.csv": (out / "grades.csv").read_text("utf-8").replace(",0,", ",1,", 1),
    }
    write_class(out, typed)
    for options, name in [
        (["--gradebook", tmp_path / "book.csv"], "Núñez, José"),
        ([], "Núñez, José"),
        (["--gradebook", tmp_path / "new.csv"], "Núñez, Pepe"),
    ]:
        assert grade(FORMAT_1, class_, out, *options)[name]["total"] == "20"
        assert [row["student"] for row in read_rows(out / "marks.csv")] == [name] * 2
        assert "Good" in (out / "feedback" / f"{name}.html").read_text("utf-8")
        for page in out.rglob("*.html"):
            assert "nunezjose" not in page.read_text("utf-8").replace(file, "")


def test_marks_under_two_names_of_one_student_are_not_chosen_between(tmp_path):
    rows = "student,exercise,points,comment\njn,total,1,\nJosé,total,2,\n"
    sheet = MarkSheet(
        write_class(tmp_path, {"marks.csv": rows}), read_assignment(FORMAT_1)
    )
    with pytest.raises(CourseError, match="line 3: José has two marks"):
        sheet.rename({"jn": "José"})


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_accents_in_marks_saved_again(encoding, tmp_path):
    rows = "student,exercise,points,comment\r\nZoë O’Šea,total,2,Très bien\r\n"
    write_class(tmp_path, {"marks.csv": rows.encode(encoding)})
    marks = MarkSheet(tmp_path, read_assignment(FORMAT_1)).marks
    assert marks["Zoë O’Šea", "total"].comment == "Très bien"


def test_an_id_saved_with_a_decimal_point_still_matches():
    people = [Person("Ann", ("a", "10010.0")), Person("Bo", ("b", "1001.0"))]
    assert matches(people, "1001") == [1]


def test_a_figure_is_shown_without_its_stand_in():
    outputs = [
        {"text": "0.93"},
        {"data": {"text/plain": "<Figure size 640x480>", "image/png": "AAAA"}},
        {"data": {"text/plain": "42"}},
    ]
    (cell,) = read_cells("a.ipynb", as_bytes([code("plot()") | {"outputs": outputs}]))
    assert (cell.printed, cell.pictures) == ("0.93\n42", [("image/png", "AAAA")])
