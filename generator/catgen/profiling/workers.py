"""The local workers of a profile. This module is light, so that they can start before the rest is imported."""

from catgen.execution.processes import local_workers
from catgen.execution.workers import Workers

_LIKELY_NEEDED = (
    "catgen.profiling.target",
    "catgen.profiling.benchmark_items",
    "catgen.crawler.preloaded",
    "pycld2",
    "hyperscan",
)


def profile_workers(jobs: int | None) -> Workers:
    return local_workers(jobs, preload=_LIKELY_NEEDED)
