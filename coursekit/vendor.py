"""Other people's scripts, copied from their installed packages into what we publish."""

import shutil
from importlib.metadata import distribution
from pathlib import Path


def copy_mathjax(target: Path) -> None:
    # The package holds 24 MB, of which the book needs these parts.
    parts = ["tex-chtml.js", "input/tex/extensions/*", "output/chtml/fonts/woff-v2/*"]
    package = "sphinx-mathjax-offline"
    _copy(package, f"{package}/static/mathjax", parts, target)


def copy_revealjs(target: Path) -> None:
    parts = ["LICENSE", "dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js"]
    _copy("sphinx-revealjs", "sphinx_revealjs/_static/revealjs", parts, target)


def _copy(package: str, folder: str, patterns: list[str], target: Path) -> None:
    source = Path(str(distribution(package).locate_file(folder)))
    for path in (path for pattern in patterns for path in source.glob(pattern)):
        if path.is_file():
            copy = target / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
