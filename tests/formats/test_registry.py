"""Finding and reading format files."""

from tests.decks import lines
from tests.formats.support import write
from tests.support import rules


def test_a_changed_file_is_read_again(check):
    write("f.toml", 'extends = "ygo-tcg"\nzones.main.min = 40')
    assert rules(check(lines(40), "f.toml")) == []
    write("f.toml", 'extends = "ygo-tcg"\nzones.main.min = 41')
    assert rules(check(lines(40), "f.toml")) == ["zone-size"]


def test_formats_are_found_by_id_and_never_replace_a_bundled_one(check, home):
    write(home / "formats/mine.toml", 'extends = "ygo-tcg"\ncopies = 1')
    write("formats/ygo-tcg.toml", 'extends = "mine"')
    assert rules(check("# format: mine\n" + lines(40))) == ["copy-limit"]
    assert rules(check(lines(40), "ygo-tcg")) == []
