import html5lib
import pytest

from tests.support import EXAMPLES


@pytest.mark.parametrize("format_id", ["dm-open", "ygo-tcg", "mw-standard"])
def test_the_page_is_self_contained(run, format_id):
    deck = EXAMPLES / "legal" / f"{format_id}.txt"
    html = run("goldfish", deck, "--games", 200, "--report", "html").stdout
    elements = list(html5lib.HTMLParser(strict=True).parse(html).iter())
    charts = [element for element in elements if str(element.tag).endswith("}svg")]
    assert len(charts) >= 3
    for element in elements:
        assert "src" not in element.attrib
        assert "href" not in element.attrib
