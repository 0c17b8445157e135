"""The rules, one module each, and the check that runs them."""

from deckcli.legality.judge import Judge

__all__ = ["Judge"]
