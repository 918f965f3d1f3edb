"""Runs student code in workers that can reach nothing of value.

`workers` is the grader's side. `template`, `confinement` and `shell` run in other processes. The
template, from which each worker is forked, never loads a solution, a result or the gradebook.
"""
