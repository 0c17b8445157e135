"""A written deck is of the kind that its name says, and has no raw control characters."""

import json
from pathlib import Path

import pytest

from tests.formats.support import write
from tests.support import sample

CONTROLS = ["\x1b[31m", "\r", "\n", "\x07", "\x7f", "\x85", "\x9b", "\u2028", "\u202e"]
FORMAT = ("-f", "ygo-tcg")


def is_plain(text):
    return text.replace("\n", "").isprintable()


def write_json(card, **headers):
    cards = [{"name": "Sangan", "count": 1}, {"count": 1, **card}]
    return write("deck.json", json.dumps({"headers": headers, "zones": {"main": cards}}))


@pytest.mark.parametrize("name", sample(["a.pdf", "a.XLSX", "a.png", "a.xml", "a.cod", "a.zip"], 2))
def test_an_ending_of_another_kind_is_refused(run, name):
    write("deck.txt", "1 Sangan\n")
    for arguments in (("convert", "deck.txt", "-o"), ("new", *FORMAT), ("edit", *FORMAT)):
        result = run(*arguments, name)
        assert result.exit_code == 2
        assert "text (.txt), ydk (.ydk)" in result.stderr
        assert not Path(name).exists()


def test_any_other_ending_or_an_explicit_syntax_is_written(run):
    write("deck.txt", "1 Sangan\n")
    for arguments in (["a.deck"], ["v1.2"], ["a.pdf", "--to", "text"]):
        run("convert", "deck.txt", "-o", *arguments)
        assert Path(arguments[0]).read_text() == "1 Sangan\n"


@pytest.mark.parametrize("control", sample(CONTROLS, 2))
def test_a_name_or_a_tag_is_escaped_or_refused(run, control):
    odd = f"Zzyzx{control}3 Qwop"
    for card in ({"name": odd}, {"name": "Pot of Greed", "tags": [odd]}):
        for syntax in ("text", "csv", "json"):
            Path("out").unlink(missing_ok=True)
            result = run("convert", write_json(card), "--to", syntax, "-o", "out", *FORMAT)
            if result.exit_code:
                assert syntax != "json"
                assert "control character" in result.stderr
                assert not Path("out").exists()
            else:
                assert is_plain(Path("out").read_bytes().decode())
                assert "same cards" in run("diff", "deck.json", "out", *FORMAT).stdout


@pytest.mark.parametrize("control", sample(CONTROLS, 2))
def test_a_header_stays_one_line(run, control):
    odd = f"a{control}3 Sangan"
    write_json({"name": "Pot of Greed"}, **{"player": odd, odd: "b"})
    for name in ("a.txt", "a.ydk", "a.json"):
        run("convert", "deck.json", "-o", name, *FORMAT)
        assert is_plain(Path(name).read_bytes().decode())
        assert "same cards" in run("diff", "deck.json", name).stdout
        assert run("new", name, "--name", odd, "--force", *FORMAT).exit_code == 0
        assert is_plain(Path(name).read_bytes().decode())


def test_add_refuses_a_control_character_in_a_tag(run):
    write("deck.txt", "1 Sangan\n")
    assert "control character" in run("add", "deck.txt", "Sangan [a\x1bb]").stderr
    assert Path("deck.txt").read_text() == "1 Sangan\n"

    assert run("add", write_json({"name": "Sangan"}), "Sangan [a\x9bb]").exit_code == 0
    assert "a\\u009bb" in Path("deck.json").read_text()


def test_fmt_escapes_a_comment_and_refuses_a_name(run):
    tidied = run("fmt", "-", input="# a\x1b[2Jb\n1 sangan\n1 Zzyzx\tQwop\n").stdout
    assert tidied.startswith("# a\\u001b[2Jb\n")
    refused = run("fmt", "-", input="1 Sangan\n1 Zzyzx\x1bQwop\n")
    assert "<stdin>:2" in refused.stderr
    assert refused.stdout == ""
