"""Where the grammars, templates and manual are: inside the wheel, or at the top of a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "grammars").is_dir() else _PACKAGE.parents[1]

DOCS = _ROOT / "docs"
GRAMMARS = _ROOT / "grammars"
TEMPLATES = _ROOT / "mail_templates"
FONT_FILES = sorted((_PACKAGE / "host" / "fonts").glob("*.ttf"))
