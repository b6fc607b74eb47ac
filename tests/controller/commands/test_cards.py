import json

from controller.main import main


def printed(capsys, *arguments):
    assert main(["cards", *map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)["cards"]


def test_the_known_cards_of_each_edition(capsys):
    assert len(printed(capsys)) == 110
    cards = printed(capsys, "--edition", "FFXIV")
    assert len(cards) == 475
    assert (cards[99]["name"], cards[99]["number"]) == ("Pipin Tarupin", "No. 100")
    assert [cards[36][key] for key in ("name", "top", "left", "type")] == ["Memeroon", 6, 2, "society"]


def test_a_list_is_printed_as_read_or_refused_by_line(capsys, tmp_path):
    path = tmp_path / "cards.csv"
    path.write_text("Name,Up,Down,Left,Right,Type\nSeñor,1,2,3,A,4\n", "utf-16")
    assert main(["cards", str(path), "--edition", "ffxiv"]) == 0
    assert capsys.readouterr().out.splitlines()[1].split() == ["1", "A", "2", "3", "Garlean", "Señor"]
    path.write_text('name,top,right,bottom,left,note\nAsh,5,2,6,9,"rare\nFog,7,9,4,5,x\n', "utf-8")
    assert main(["cards", str(path)]) == 2
    assert "line 2: A quote opens here" in capsys.readouterr().err


def test_a_collection_is_printed_with_what_was_passed_over(capsys, tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text("Grat\t3\nNobody\n", "utf-16")
    assert main(["cards", "--owned", str(path)]) == 0
    out, err = capsys.readouterr()
    assert out.splitlines()[1].endswith("Grat ×3")
    assert "line 2: There is no card called 'Nobody'" in err
    path.write_text('{"cards": [1, 2]}', "utf-8")
    assert main(["cards", "--owned", str(path)]) == 2
    assert "collection of FFXIV" in capsys.readouterr().err
    assert [card["name"] for card in printed(capsys, "--owned", path, "--edition", "ffxiv")] == [
        "Dodo",
        "Tonberry",
    ]


def test_a_count_that_is_a_list_is_named_as_such_and_costs_no_other_card(capsys, tmp_path):
    (path := tmp_path / "owned.json").write_text('{"Bomb": [1, 2], "Ifrit": 1}')
    assert main(["cards", "--owned", str(path)]) == 0
    said = capsys.readouterr()
    assert "Ifrit" in said.out
    assert "Bomb: Give a single value here" in said.out + said.err
