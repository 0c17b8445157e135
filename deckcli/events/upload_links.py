"""What a form writes in the cell of a question that asks for a file."""

import re
from urllib.parse import unquote

_BETWEEN_LINKS = r"[\s;,]+(?=https?://)"
_LINK = r"(?i)https?://(?P<host>[^/?#\s]+)(?P<path>[^?#\n]*)(?P<query>[^\n]*)"
_FILE_HOST = r"(?i)drive\.google\.com|(.*\.)?sharepoint\.com|onedrive\.live\.com|1drv\.ms"
_FILE_IN_QUERY = r"[?&]file=([^&#]+)"  # SharePoint opens an Office file in a page of its own
_DECK_FILE = r"(?i)[^\n:]+\.(ydke?|txt|json|xml|csv|tsv|cod|o8d|xlsx?|ods|docx?|pdf)"
_LONGEST_CELL = 20_000


def uploads_in(cell: str) -> list[str]:
    """The end of each uploaded file's path, or nothing if the cell holds anything else.

    A link to Google Drive does not name its file, and gives an empty text.
    """
    if len(cell) > _LONGEST_CELL or "." not in cell:
        return []
    if cell.lower().startswith(("http://", "https://")):
        links = re.split(_BETWEEN_LINKS, cell.rstrip("; "))
        paths = [path for path in map(_path_in_link, links) if path is not None]
        is_all_uploads = len(paths) == len(links)
    else:
        paths = [name.strip() for name in re.split(r"[;\n]", cell) if name.strip()]
        is_all_uploads = all(re.fullmatch(_DECK_FILE, path) for path in paths)
    if not is_all_uploads:
        return []
    return [path.replace("\\", "/") for path in paths]


def _path_in_link(link: str) -> str | None:
    parts = re.fullmatch(_LINK, link)
    if not parts:
        return None
    in_query = re.search(_FILE_IN_QUERY, parts["query"])
    path = unquote(in_query[1] if in_query else parts["path"])
    if re.fullmatch(_DECK_FILE, path.rpartition("/")[2]):
        return path
    if re.fullmatch(_FILE_HOST, parts["host"]):
        return path if re.search(r"\.(?!aspx)\w{2,4}$", path) else ""
    return None
