"""Describe what a program may call: the public names, with their signatures.

With the release on PYTHONPATH, running this file prints `interface.json`.
"""

import inspect
import json
import pkgutil

PUBLIC_MODULES = (
    *("svmlib", "svmlib.datasets", "svmbook", "svmbook.adapt", "svmbook.ask", "svmbook.plot"),
    *("svmbook.style", "svmbook:trials", "svmbook:draw"),
)


def parameters(thing):
    """List [name, kind, default] for each parameter, or give None for what is not called."""
    if not callable(thing) or (inspect.isclass(thing) and issubclass(thing, Exception)):
        return None
    return [
        [one.name, one.kind.name, None if one.default is one.empty else repr(one.default)]
        for one in inspect.signature(getattr(thing, "py_func", thing)).parameters.values()
    ]


def _members(cls):
    """Name the methods and properties that this project, and not a base library, gave a class."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith(("svmlib", "svmbook"))]
    names = {name for base in ours for name in vars(base) if not name.startswith("_")}
    return sorted(name for name in names if not name.endswith("_request"))


def describe():
    names = [
        f"{module}{'.' if ':' in module else ':'}{name}"
        for module in PUBLIC_MODULES
        for name in pkgutil.resolve_name(module).__all__
    ]
    for name in list(names):
        if inspect.isclass(thing := pkgutil.resolve_name(name)):
            names += [f"{name}.{member}" for member in _members(thing)]
    return {name: parameters(pkgutil.resolve_name(name)) for name in sorted(names)}


if __name__ == "__main__":
    lines = [f" {json.dumps(name)}: {json.dumps(one)}" for name, one in describe().items()]
    print("{\n" + ",\n".join(lines) + "\n}")
