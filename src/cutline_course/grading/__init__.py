"""Mark a class: download -> submissions -> marks (plain data) -> gradebooks and feedback."""
