"""How notebooks are exported as pages, from JupyterLab's menu and by `backsolve run --html`."""

import re
from shutil import which
from typing import Any

from traitlets.config import Config
from turbohtml.clean import DEFAULT_ATTRIBUTES, DEFAULT_TAGS, OnDisallowed, Policy, Sanitizer

c: Config = globals()["get_config"]()

LAYOUT = {"div", "span", "p", "br", "hr", "pre", "small", "sub", "sup", "details", "summary", "img"}
HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
TABLES = {"table", "thead", "tbody", "tr", "th", "td"}

# nbconvert's own policy prints paragraphs and pictures as raw tags. Scripts stay out of this one too.
POLICY = Policy(
    tags=DEFAULT_TAGS | LAYOUT | HEADINGS | TABLES,
    attributes={
        **DEFAULT_ATTRIBUTES,
        "*": frozenset({"class", "id", "style", "colspan"}),
        "img": frozenset({"src", "alt", "width", "height"}),
    },
    url_schemes=frozenset({"http", "https", "mailto", "data"}),
    attribute_filter=lambda _tag, name, value: None if name == "href" and "data:" in value.lower() else value,
    on_disallowed_tag=OnDisallowed.STRIP,
    remove_with_content=frozenset({"script", "style", "template"}),
)


def clean_html(html: object) -> str:
    clean = Sanitizer(POLICY).sanitize(html.decode() if isinstance(html, bytes) else str(html))
    return re.sub("(?<=>To get the controls, )[^<]*", "export the notebook again, and untick Sanitize.", clean)


def hide_folded_code(notebook: Any, resources: Any) -> tuple[Any, Any]:
    for cell in notebook.cells:
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            cell.metadata["transient"] = {"remove_source": True}
    return notebook, resources


c.HTMLExporter.filters = {"clean_html": clean_html}
c.HTMLExporter.preprocessors = [hide_folded_code]
# Without these programs, the menu's entry would lead to an error page.
c.PDFExporter.enabled = bool(which("pandoc") and which("xelatex"))
