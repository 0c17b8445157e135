"""What a sync said."""


def error_lines(result):
    return [line for line in result.stderr.splitlines() if line.startswith("error")]


def lost_sources(problems):
    """The needed sources among a sync's problems."""
    return [problem.source for problem in problems if problem.needed]
