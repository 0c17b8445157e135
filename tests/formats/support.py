from pathlib import Path


def write(name, text):
    """Write a file, with its folders, and return its name for a command line."""
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return name
