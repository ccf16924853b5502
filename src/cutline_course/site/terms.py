"""Lead each glossary link to the place where its chapter puts the term in bold."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

MOST_WORDS = 7  # Longer bold text is a sentence, and no term.


def _key(text: str) -> str:
    """The same for a term whatever its capitals, hyphens and plurals."""
    words = re.findall(r"\w+", re.sub(r"['’]s?\b", "", text.lower()))
    return "-".join(word.removesuffix("s") if len(word) > 3 else word for word in words)


def note_terms(app: Sphinx, tree: nodes.document) -> None:
    terms: list[str] = []
    for bold in tree.findall(nodes.strong):
        key = _key(bold.astext())
        if key and key not in terms and key.count("-") < MOST_WORDS:
            bold["ids"].append(f"taught-{key}")
            terms.append(key)
    about = app.env.metadata[app.env.docname]
    about["terms"] = terms
    about["is_glossary"] = any(
        "glossary" in n["classes"] for n in tree.findall(nodes.definition_list)
    )


def glossaries(_app: Sphinx, env: BuildEnvironment) -> list[str]:
    """These are written at every build, since a chapter's terms may have changed."""
    return [page for page, about in env.metadata.items() if about.get("is_glossary")]


def link_terms(app: Sphinx, tree: nodes.document, page: str) -> None:
    if not app.env.metadata[page].get("is_glossary"):
        return
    pages = {app.builder.get_relative_uri(page, other): other for other in app.env.found_docs}
    entries = {_key(e[0].astext()): e[-1] for e in tree.findall(nodes.definition_list_item)}
    wordings = {name: _key(text.astext()) for name, text in entries.items()}
    for term, definition in entries.items():
        others = [name for name, wording in wordings.items() if wording == f"see-{term}"]
        for link in definition.findall(nodes.reference):
            taught = app.env.metadata.get(pages.get(link.get("refuri"), ""), {}).get("terms", [])
            names = [term, *others]
            exact = [name for name in names if name in taught]
            within = [key for name in names for key in taught if f"-{name}-" in f"-{key}-"]
            if found := exact or within:
                link["refuri"] += f"#taught-{found[0]}"
