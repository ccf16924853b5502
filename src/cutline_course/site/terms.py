"""Lead each glossary link to the place where its chapter puts the term in bold."""

import re
from collections import defaultdict

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

MOST_WORDS = 7  # Longer bold text is a sentence, and no term.

POSSESSIVE = re.compile(r"['’]s?\b")  # The "'s" of "Youden's J".
WORD = re.compile(r"\w+")  # "cross" and "validation" in "cross-validation".


def note_terms(app: Sphinx, tree: nodes.document) -> None:
    """Give an anchor to each term where the page first has it in bold, and record the terms."""
    terms: list[str] = []
    for bold in tree.findall(nodes.strong):
        term = _key(bold.astext())
        if term and term not in terms and len(term.split("-")) <= MOST_WORDS:
            bold["ids"].append(f"taught-{term}")
            terms.append(term)
    lists = tree.findall(nodes.definition_list)
    about = app.env.metadata[app.env.docname]
    about["terms"] = terms
    about["is_glossary"] = any("glossary" in found["classes"] for found in lists)


def glossaries(_app: Sphinx, env: BuildEnvironment) -> list[str]:
    """The glossary pages, which Sphinx then writes again, since a chapter's terms may change."""
    return [page for page, about in env.metadata.items() if about.get("is_glossary")]


def link_terms(app: Sphinx, tree: nodes.document, page: str) -> None:
    """In a glossary, add the anchor of an entry's term to each of its links to a chapter."""
    if not app.env.metadata[page].get("is_glossary"):
        return
    terms_by_address = {}
    for other in app.env.found_docs:
        address = app.builder.get_relative_uri(page, other)
        terms_by_address[address] = app.env.metadata.get(other, {}).get("terms", [])
    definitions = _definitions(tree)
    synonyms = _synonyms(definitions)
    for term, definition in definitions.items():
        for link in definition.findall(nodes.reference):
            taught = terms_by_address.get(link.get("refuri"), [])
            match = _best_match([term, *synonyms[term]], taught)
            if match:
                link["refuri"] += f"#taught-{match}"


def _key(text: str) -> str:
    """A term without its capitals, possessives and plurals: "ROC curves" gives "roc-curve"."""
    words = WORD.findall(POSSESSIVE.sub("", text.lower()))
    # A word as short as "its" is no plural.
    return "-".join(word.removesuffix("s") if len(word) > 3 else word for word in words)


def _definitions(glossary: nodes.document) -> dict[str, nodes.Node]:
    """Each entry's definition, by the key of its term."""
    definitions = {}
    for entry in glossary.findall(nodes.definition_list_item):
        term, definition = entry[0], entry[-1]
        definitions[_key(term.astext())] = definition
    return definitions


def _synonyms(definitions: dict[str, nodes.Node]) -> defaultdict[str, list[str]]:
    """For each term, the entries that only point to it, with a definition such as "See recall"."""
    synonyms = defaultdict(list)
    for term, definition in definitions.items():
        wording = _key(definition.astext())
        if wording.startswith("see-"):
            synonyms[wording.removeprefix("see-")].append(term)
    return synonyms


def _best_match(names: list[str], taught: list[str]) -> str | None:
    """The taught term that is one of these names or, failing that, has one among its words."""
    for name in names:
        if name in taught:
            return name
    for name in names:
        for term in taught:
            if f"-{name}-" in f"-{term}-":
                return term
    return None
