import io
import zipfile
from pathlib import Path

import pytest

from model.arena.archives import Archive
from model.arena.hand_ins import read_hand_ins

BOT = "import sys\nfor line in sys.stdin: print('move')\n"
OLD, NEW = BOT + "# old", BOT + "# new"
EVALUATION = "def evaluate(position, seat):\n    return 0  # new"
CANVAS, MOODLE = "leeann_1234_", "Ann Lee-Ó_77_assignsubmission_file"


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write_all(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


@pytest.fixture(params=["folder", "zip", "zipped folder"])
def read(request, tmp_path):
    """The students' scripts and hand-ins, and those left out, of a class that also holds Bo."""

    def read(files):
        files, source = {**files, "bo.py": BOT}, tmp_path / "class.zip"
        if request.param == "folder":
            source = write_all(tmp_path / "class", files)
        else:
            source.write_bytes(
                zipped({"all/" * (request.param != "zip") + name: one for name, one in files.items()})
            )
        with Archive() as archive:
            hand_ins, left_out = read_hand_ins(archive.files(source, tmp_path / "out"))
            del hand_ins["bo"]
            return [(one.unpack(tmp_path / "out"), one) for one in hand_ins.values()], left_out

    return read


@pytest.mark.parametrize(
    ("files", "student"),
    [
        ({f"{CANVAS}500_bot.py": OLD, f"{CANVAS}501_bot-1.py": NEW}, ("leeann", "1234")),
        ({f"{CANVAS}500_bot.py": OLD, "leeann_LATE_1234_400_agent.py": NEW}, ("leeann", "1234")),
        ({f"{CANVAS}500_bot.py": OLD, f"{CANVAS}600_hw.zip": zipped({"hw/bot.py": NEW})}, ("leeann", "1234")),
        ({f"{CANVAS}500_bot.py.txt": NEW, f"{CANVAS}text.html": ""}, ("leeann", "1234")),
        ({f"{MOODLE}_/bot (1).py": NEW, f"{MOODLE}_/bot.py": OLD}, ("Ann Lee-Ó", "77")),
        ({f"{MOODLE}_bot.py": NEW.encode("utf-16"), f"{MOODLE}_notes.pdf": ""}, ("Ann Lee-Ó", "77")),
        ({f"{MOODLE}/a.zip": zipped({"b.zip": zipped({"x.py": NEW, "test.py": ""})})}, ("Ann Lee-Ó", "77")),
        ({f"{MOODLE}/score.py": EVALUATION}, ("Ann Lee-Ó", "77")),
        ({"ann/bot.py": NEW, "ann/nets/net_100_200_best.npy": ""}, ("ann", "")),
        ({"ann.py": OLD, "ann (2).py": NEW, "ann (1).py": OLD}, ("ann", "")),
        ({"ann_LATE_.py": NEW, "ann/bot.py": OLD}, ("ann", "")),
        ({"ann/bot.py": NEW, "ann/old/bot.py": OLD, "ann/__MACOSX/._bot.py": ""}, ("ann", "")),
        ({"team-1.zip": zipped({"../../bot.py": OLD, "/etc\\main.py": NEW})}, ("team-1", "")),
    ],
)
def test_a_student_enters_once_with_their_latest(read, tmp_path, files, student):
    [(script, hand_in)], left_out = read(files)
    assert (script.read_text("utf-8")[-3:], hand_in.student[:2], left_out) == ("new", student, [])
    assert hand_in.is_score == (EVALUATION in files.values())
    assert {path.name for path in tmp_path.iterdir()} <= {"class", "class.zip", "out"}


def test_the_files_beside_a_bot_get_their_names_back(read):
    files = {"500_bot.py": f"import helper\n{BOT}", "501_helper.py": OLD, "502_helper-1.py": NEW}
    [(script, hand_in)], _left_out = read({CANVAS + name: text for name, text in files.items()})
    assert (script.name, Path(script).with_name("helper.py").read_text()) == ("bot.py", NEW)
    assert hand_in.passed_over == []


def test_two_students_of_one_name_stay_two(read):
    entered, _left_out = read({f"leeann_{number}_500_bot.py": BOT for number in (1234, 1235)})
    assert [hand_in.student.id for _script, hand_in in entered] == ["1234", "1235"]


def nested(depth):
    return zipped({"more.zip": nested(depth - 1)} if depth else {"bot.py": BOT})


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"ann/one.py": OLD, "ann/two.py": NEW}, "Nothing tells whether"),
        ({"ann.zip": b"PK"}, "damaged"),
        ({"ann.docx": "text"}, "not a Python file"),
        ({"ann.py": ""}, "empty"),
        ({"ann.zip": nested(5)}, "nested more than"),
    ],
)
def test_what_cannot_play_is_named_with_the_cause(read, files, cause):
    entered, [left_out] = read(files)
    assert (entered, left_out.name, cause in left_out.cause) == ([], "ann", True)


def test_a_hand_in_that_swells_is_not_unpacked(read, tmp_path):
    with pytest.raises(ValueError, match="limit of 50 MB"):
        read({"ann.zip": zipped({"bot.py": BOT, "zeros": bytes(50_000_001)})})
    assert not (tmp_path / "out").exists()
