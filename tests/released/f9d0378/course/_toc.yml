format: jb-book
root: notebooks/05-rare-events
chapters:
  - file: notebooks/exercises/05-rare-events
  - file: notebooks/exercises/homework
  - file: book/progress
