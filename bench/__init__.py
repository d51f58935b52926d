"""Benchmarks and the long fuzz run. See docs/performance.md."""
