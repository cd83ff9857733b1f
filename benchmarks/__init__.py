"""Accuracy and speed beside the peers. Each module runs with `python -m benchmarks.NAME DATA`."""
