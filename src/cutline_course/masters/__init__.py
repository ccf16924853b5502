"""Turn a master notebook, which has the solutions, into an `Assignment`.

Start at assignment.py. It finds the cells that declare something (declarations.py, outline.py),
runs them (master_run.py), and replaces each with an answer cell and a test cell
(expanding.py).
"""
