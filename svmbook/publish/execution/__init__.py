"""Execute pages, one a core, into a cache.

A page that fails or writes to standard error is never cached, so it fails every build until it is
mended.
"""

import os
from collections.abc import Callable, Iterable
from contextlib import closing

from svmbook.chapter import Chapter
from svmbook.publish.execution.cache import Cache

__all__ = ["Cache", "fill"]


def fill(
    cache: Cache, chapters: Iterable[Chapter], timeout: int, tell: Callable[[str], None]
) -> list[str]:
    """Run the pages that the cache lacks. Give a `file:line: error` for each one that fails."""
    stale = [chapter for chapter in chapters if chapter.code and not cache.holds(chapter)]
    if not stale:
        return []
    # These take seconds to import, and most commands have nothing to run.
    from svmbook.publish.execution import kernels
    from svmlib.warmup import warm_up

    # Long chapters go first, so that no core is left with one at the end.
    stale.sort(key=lambda chapter: sum(len(cell.source) for cell in chapter.code), reverse=True)
    runs = [kernels.Run(chapter, timeout) for chapter in stale]
    cores = min(len(runs), os.cpu_count() or 1)
    tell(f"Executing {len(runs)} page(s) on {cores} core(s)")
    if cores > 1:
        warm_up()  # so that the kernels do not each compile the solver
    with closing(kernels.execute(runs, cores)) as finished:
        for count, run in enumerate(finished, start=1):
            verdict, name = "failed" if run.problem else "executed", run.chapter.page.path.name
            tell(f"[{count}/{len(runs)}] {verdict} {name} in {run.seconds:.0f} s")
            if not run.problem:
                cache.add(run.chapter, run.outputs, run.read)
    return sorted(run.problem for run in runs if run.problem)
