"""The pages on embedding quote the example hosts, which CI runs, or else are run here."""

import re
import textwrap
from pathlib import Path

import pytest

TOP = Path(__file__).parents[2]
HOSTS = [
    path.read_text().splitlines()
    for folder in ("hosts", "city")
    for path in (TOP / "examples" / folder).iterdir()
    if path.is_file()
]


def blocks(page, languages):
    text = (TOP / "docs" / page).read_text()
    found = re.findall(rf"^```(?:{languages})\n(.*?)\n```", text, re.DOTALL | re.MULTILINE)
    assert found
    return found


@pytest.mark.parametrize("page", ["embedding.md", "csharp.md", "installing.md"])
def test_code_is_quoted_from_a_host(page):
    for block in blocks(page, "c|cpp|csharp|cmake|yaml"):
        length = block.count("\n") + 1
        runs = (host[first : first + length] for host in HOSTS for first in range(len(host)))
        assert any(textwrap.dedent("\n".join(run)) == block for run in runs), block


def test_the_python_page_runs(capsys):
    exec("\n".join(blocks("python.md", "python")), {})
    assert capsys.readouterr().out.endswith(" BoardTrain3\n")


def test_each_call_is_in_the_header_beside_it():
    rows = re.findall(r"\| (`throng_.*) \| (`.*\.h`) \|", (TOP / "docs/embedding.md").read_text())
    assert rows
    for calls, headers in rows:
        names = re.findall(r"\w+\.h", headers)
        code = "".join((TOP / "engine/include/throng" / name).read_text() for name in names)
        assert all(f"{call}(" in code for call in re.findall(r"throng_\w+", calls)), calls
