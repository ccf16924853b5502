"""The book's exercises, a module a chapter."""
