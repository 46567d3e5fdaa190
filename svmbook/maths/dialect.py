"""Reword the TeX that Jupyter's MathJax takes in the smaller dialect that math-core takes."""

import re

MACROS = {
    **dict.fromkeys(("tiny", "small", "normalsize", "large", "Large", "LARGE"), ""),
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "tag": r"\qquad\text{(#1)}",
}

_REWORDINGS = (
    (r"\\label\{[^{}]*\}|\\(?:begin|end)\{equation\*?\}", ""),
    (r"\\tag\*", r"\\qquad\\text"),
    (r"\\mbox\b", r"\\text"),
    # math-core would print a row's extra space as text.
    (r"\\\\\[\s*-?[\d.]+\s*[a-z]{2}\s*\]", r"\\\\"),
    # Sphinx numbers the equations, so no environment may.
    (r"\\(begin|end)\{(?:split|align)\*?\}", r"\\\1{aligned}"),
    (r"\\(begin|end)\{(?:gather|multline)\*?\}", r"\\\1{gathered}"),
    (r"\\begin\{eqnarray\*?\}", r"\\begin{darray}{rcl}"),
    (r"\\end\{eqnarray\*?\}", r"\\end{darray}"),
    (r"\\\\\s*(?=\\end\b|\Z)", ""),
    (r"\\mathop\{\s*\\(?:mathrm|text)(\{[^{}]*\})\s*\}", r"\\operatorname*\1"),
    (r"\\mathop\{\s*\\rm\b\s*([^{}]*)\}", r"\\operatorname*{\1}"),
    (r"\\mathop\{(\\arg\s*)(?:\\,)?\s*\\(min|max)\}", r"\\operatorname*{arg\\,\2}"),
    (r"\\mathop\b", ""),
    (r"\\DeclareMathOperator(\*?)\{?(\\[A-Za-z]+)\}?(\{[^{}]*\})", r"\\def\2{\\operatorname\1\3}"),
)
_NEW_COMMAND = re.compile(r"\\(?:re)?newcommand\s*\{?(\\[A-Za-z]+)\}?(?:\[(\d)\])?(?=\s*\{)")
_MATHS_IN_TEXT = re.compile(r"(\\text[a-z]*\{)([^{}$]*)(?<!\\)\$([^$]+)\$")
_ENVIRONMENT = re.compile(r"\\begin\{([^{}]+)\}(?:(?!\\begin\b).)*?\\end\{\1\}", re.DOTALL)
_GROUP = re.compile(r"(?<!\\)\{[^{}]*\}")


def _definition(match: re.Match[str]) -> str:
    r"""Give `\def`, which alone may replace one of math-core's own commands, such as `\R`."""
    return rf"\def{match[1]}" + "".join(f"#{n + 1}" for n in range(int(match[2] or 0)))


def _repeatedly(pattern: re.Pattern[str], replacement: str, tex: str) -> str:
    while pattern.search(tex):
        tex = pattern.sub(replacement, tex)
    return tex


def translated(tex: str, display: bool) -> str:
    """Give the same formula in math-core's dialect."""
    tex = _NEW_COMMAND.sub(_definition, tex.strip())
    for pattern, replacement in _REWORDINGS:
        tex = re.sub(pattern, replacement, tex)
    tex = _repeatedly(_MATHS_IN_TEXT, r"\1\2}{\3}\1", tex)
    return _enclosed(tex) if display else tex


def _enclosed(tex: str) -> str:
    r"""Put an environment round a display's rows, which Sphinx lets \\ or a blank line part."""
    outside = _repeatedly(_GROUP, "x", _repeatedly(_ENVIRONMENT, "x", tex))
    if "\n\n" in outside:
        tex = re.sub(r"(?:\\\\)?\s*\n\n\s*", r"\\\\ ", tex)
    elif "\\\\" not in outside:
        return tex
    environment = "aligned" if re.search(r"(?<!\\)&", outside) else "gathered"
    return f"\\begin{{{environment}}}{tex}\n\\end{{{environment}}}"
