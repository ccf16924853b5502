format: jb-book
root: book/progress
chapters:
  - file: notebooks/05-rare-events
    sections: [{file: notebooks/exercises/05-rare-events}]
  - file: notebooks/exercises/homework
