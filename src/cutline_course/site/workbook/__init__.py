"""Exercises in the page. The scripts that draw them are in web/workbook."""
