"""A course of two chapters with every kind of part, whose answers can be read off its prompts."""

from svmbook.cli import main

SEED = "513027748190362254817903366121"
TOC = """\
format: jb-book
root: index
options: {numbered: true}
chapters: [{file: one}, {file: two}]
"""

TOP = """\
---
file_format: mystnb
kernelspec: {name: python3, display_name: Python 3, language: python}
---
"""

ONE = r"""
# Sums

$$
a + b
$$ (eq-sum)

```{code-cell} python
from svmbook import ask

@ask.drill(title="=1/2 <b>&", marks=3)
def sums(rng):
    a = int(rng.integers(2, 42))
    return ask.variant(
        rf"Take {a}, where $a < b$, as in {{eq}}`eq-sum`.",
        ask.vector("Negate; halve.", [-a, a / 2], slips=[([a, a / 2], r"Sign: $\{a<0\}$ ~#")]),
        ask.number("Divide it by 7001.", a / 7001),
        ask.share("Read it as a percentage.", a / 100),
        ask.one("Which?", right=r"=$\frac{a}{b}$", wrong={"~#} &": "Not signs."}),
        ask.several("And?", right=dict(p="Forgot p.", q="No q."), wrong=dict(r="No r.", s="No.")),
        check=lambda: [None] * 5,
        solution="WORKED",
    )
```

```{code-cell} python
@ask.drill(title="Rows")
def picking(rng):
    X = [[0, 0], [1, 1], [int(rng.integers(2, 500)), 0], [1, 2]]
    part = ask.rows("Pick the low ones.", X, right=[0, 2], slips=[([0], "One more.")])
    return ask.variant("Look.", part, check=lambda: [None], solution="WORKED")
```

```{code-cell} python
ask.question("**1.** Count.", ask.count("How many?", 4), name="fixed", level=1, solution="WORKED")
```

```{code-cell} python
ask.question("Prove it.", points=["Begin.", "End."], name="proof", solution="WORKED")
```
"""

TWO = """
# Code

```{code-cell} python
import numpy as np

from svmbook import checker

TWO = 2
```

## Doubling

Write `double`, as in {eq}`eq-sum` of [the first chapter](one.md).

```{code-cell} python
:tags: [hide-input]

@checker
def check_double(answer):
    assert answer(4) == 4 + 4, "REFERENCE"
```

```{code-cell} python
def double(x):
    raise NotImplementedError  # your code here


check_double(double)
```

```{admonition} Solution
:class: dropdown

WORKED
```

```{code-cell} python
:tags: [solution]

def helper(x):
    return TWO * x


def double(x):
    # WORKED
    return helper(x)


check_double(double)
```

## Twice over

Use `double`.

```{code-cell} python
:tags: [hide-input]

@checker
def check_fixed(answer):
    assert answer(3) == 12
```

```{code-cell} python
def quadruple(x):
    raise NotImplementedError  # your code here


check_fixed(quadruple)
```

```{code-cell} python
:tags: [solution]

def quadruple(x):
    return double(double(x))


check_fixed(quadruple)
```
"""


def write_course(folder):
    folder.mkdir(exist_ok=True)
    texts = {"_toc.yml": TOC, "index.md": "# Course", "one.md": TOP + ONE, "two.md": TOP + TWO}
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def sheet(course, out, options, *more):
    return main(["sheet", str(course), "--out", str(out), "--seed", SEED, *options.split(), *more])


def contents(folder):
    files = sorted(file for file in folder.rglob("*") if file.is_file() and file.name != ".lock")
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
