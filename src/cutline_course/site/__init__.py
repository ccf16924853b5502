"""Build a course's site: its pages, its decks and its workbook."""
