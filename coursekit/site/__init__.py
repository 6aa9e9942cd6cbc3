"""The Sphinx extension that makes the website. `_config.yml` loads it."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sphinx.application import Sphinx


def setup(app: "Sphinx") -> dict[str, Any]:
    from coursekit.site import assets, directives, gallery, launch, pages, recovery

    for part in (recovery, pages, directives, gallery, launch, assets):
        part.register(app)
    return {"parallel_read_safe": False, "parallel_write_safe": True}
