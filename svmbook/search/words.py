"""Reduce text to the words by which it is found. `static/svm-search.js` does so to a query."""

import re
import unicodedata
from functools import cache

from sphinx.search.en import SearchEnglish

GREEK = {
    chr(code): unicodedata.name(chr(code)).split()[-1].lower().replace("lamda", "lambda")
    for code in range(ord("α"), ord("ω") + 1)
}
# Both Python and JavaScript read these patterns.
WORD = r"[α-ω]|[0-9]+(?:\.[0-9]+)+|(?:(?:semi|multi|hyper|over|under)-)?[a-z0-9]+(?:['’]s\b)?"
SPELLINGS = (
    *GREEK.items(),
    (r"['’]s$|-", ""),
    (r"(?<=...)iz(?=e|ing|ation|able)", "is"),
    (r"yz(?=e|ing)", "ys"),
    (r"(?<=...)our(?=s?$|hood|ing|ed)", "or"),
    (r"^center(?:ed|ing|s)?$", "centre"),
    (r"(?<=..el)l(?=ed|ing)", ""),
    (r"^(?:versus|against)$", "vs"),
    (r"^ex$", "exercise"),
    (r"^eqn?$", "equation"),
    (r"^ch(?:ap)?$", "chapter"),
)
# Sphinx's own list, with the words that turn a term into a question.
IGNORED = frozenset(
    {*SearchEnglish.stopwords, "an", "do", "does", "how", "what", "when", "which", "why"}
)

_english = SearchEnglish({})


@cache
def _stem(word: str) -> str:
    for pattern, replacement in SPELLINGS:
        word = re.sub(pattern, replacement, word)
    return word if len(word) < 3 else _english.stem(word)


def _words(text: str) -> list[str]:
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).lower()
    return re.findall(WORD, bare)


def spelt_out(text: str) -> list[str]:
    """List the words in plain letters and digits, as an address may hold them."""
    return [GREEK.get(word, re.sub("['’]s", "", word).replace(".", "-")) for word in _words(text)]


def stems(text: str) -> list[str]:
    """List the stems of the words that matter, with γ as gamma and generalize as generalise."""
    return [_stem(word) for word in _words(text) if word not in IGNORED]


def key(phrase: str) -> str:
    """Give the same text for `Support vectors` and `vector; support`."""
    return " ".join(sorted(set(stems(phrase))))
