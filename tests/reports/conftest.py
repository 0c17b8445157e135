import pytest


@pytest.fixture
def report(run, monkeypatch):
    """Runs `event check`, and gives the text of one kind of report."""
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)

    def report(kind, *arguments):
        result = run("event", "check", "--report", kind, *arguments)
        assert result.stdout, result.stderr
        return result.stdout

    return report
