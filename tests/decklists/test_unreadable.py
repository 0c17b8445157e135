"""Input that is refused, each time with its cause."""

import codecs
from pathlib import Path

import pytest

from deckcli.base import limits
from tests.decklists.support import omega_code
from tests.support import EXAMPLES, rules


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("3 Sangan\n<<<<<<< HEAD\n1 Raigeki\n=======\n>>>>>>> other\n", "conflict marker"),
        (bytes(range(256)), "binary"),
        (b"%PDF-1.7 ...", "PDF"),
        (codecs.BOM_UTF16_LE + b"3\0 ", "damaged"),
        ("", "empty"),
        ("# only a comment", "no cards"),
        ("ydke://o6lXBZyFNAI=!viOn", "cut off"),
        ("ydke://o6lXBZyF!!!", "cut off"),
        ("-1 Sangan", "-1 is not a possible count"),
        ("1.5 Sangan", "1.5 is not a possible count"),
        ("Sangan x-2", "-2 is not a possible count"),
        ("name,count\nSangan,1.5", "not a possible count"),
        ("count,name\n1,Nibiru, the Primal Being", "more cells"),
        ("name,Kopien\nSangan,3", "rename it"),
        ("name,qty,side\nSangan,2,1", "is a zone"),
        ("3 Sangan\nname,count\nRaigeki,1", "above the header"),
        ("Main,Side\nSangan,Raigeki", "side by side"),
        ("Sangan\n3\nRaigeki\n1", "stands alone"),
        ("1 Raigeki\n3 Sangan, 2 Kuriboh", "one card to a line"),
        ("3 Sangan\nSide Dek\n1 Raigeki", 'write "Side"'),
        ("3 Sangan\n## My Side Deck\n1 Raigeki", 'write "Side"'),
        ("3 Sangan\n## Side Deck - going second\nSpells\n1 Raigeki", 'write "Side"'),
        ("# Main\n3 Sangan\n# Suggested sideboard\n1 Raigeki", 'write "Side"'),
        ("3 Sangan\n## Side\n1 Raigeki\n## My Extra Deck\n1 Stardust Dragon", 'write "Extra"'),
        ("#main\n26202165\n#Side Dek\n12580477", 'write "Side"'),
        ("3 Sangan\nSide Deck (2 Raigeki, 1 Pot of Greed)", "cards in its brackets"),
        ("Raigeki,1\nname,count\nSangan,3", "above the header"),
        ("Card,Qty,Side Qty\nSangan,3,\nRaigeki,3,3", "is a zone"),
        ("Card,Qty,In side?\nSangan,3,FALSE\nRaigeki,3,TRUE", "is a zone"),
        ('{"main": [{"name": "Sangan", "Kopien": "4"}]}', "copies"),
        ('{"main": [{"name": "Sangan", "zone": "side"}]}', "says otherwise"),
        ('<deck><main><card passcode="26202165" count="4"/></main></deck>', "copies"),
        ('{"main": ["Sangan"], "main": []}', "twice"),
        ('{"schema": 2, "main": ["Sangan"]}', "newer deckcli"),
        ('{"schema": null, "main": ["Sangan"]}', "the number 1"),
        ('{"zones": {"main": ["Sangan"], "sied": []}}', "not a zone"),
        ("# format: ygo-tgc\n3 Sangan", 'did you mean "ygo-tcg"'),
        ("# format: ../house.toml\n3 Sangan", "no format"),
        ('{"zones": {"main": [{"name": "Sangan", "count": -1}]}}', "count"),
        ('{"a": ' + "[" * 100_000, "JSON"),
        ('<!DOCTYPE d [<!ENTITY e SYSTEM "other.txt">]><deck>&e;</deck>', "entities"),
        (omega_code(bytes(10**6)), "limit"),
        (omega_code(bytes(range(200)))[:100], "cut off"),
        ("10000x Sangan", "limit"),
        ("99999 Sangan", "limit"),
        ("Name,Deck\nPlayer 1,ydke://!!!\nPlayer 2,ydke://!!!", "sign-up sheet"),
        ("1 " + "a" * limits.LINE_CHARS, "limit"),
        ("1 Sangan\n" * limits.FILE_BYTES, "limit"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_unreadable_input_gives_its_cause_and_the_batch_goes_on(run_json, content, cause):
    Path("bad").write_bytes(content if isinstance(content, bytes) else content.encode())
    bad, good = run_json("check", "bad", EXAMPLES / "legal" / "dm-open.txt")["decks"]
    assert (bad["verdict"], rules(bad), good["verdict"]) == ("unverified", ["unreadable"], "legal")
    assert cause in bad["findings"][0]["message"]
