format: jb-book
root: book/welcome
parts:
  - caption: Counting mistakes
    numbered: 1
    chapters:
      - file: notebooks/01-accuracy
        sections: [{file: notebooks/exercises/01-accuracy}]
      - file: notebooks/02-confusion-matrix
        sections: [{file: notebooks/exercises/02-confusion-matrix}]
      - file: notebooks/03-thresholds-and-roc
        sections: [{file: notebooks/exercises/03-thresholds-and-roc}]
  - caption: Measuring at scale
    numbered: 1
    chapters:
      - file: notebooks/04-fives-and-eights
        sections: [{file: notebooks/exercises/04-fives-and-eights}]
      - file: notebooks/05-rare-events
        sections: [{file: notebooks/exercises/05-rare-events}]
      - file: notebooks/06-precision-and-recall
        sections: [{file: notebooks/exercises/06-precision-and-recall}]
  - caption: Reference
    chapters:
      - file: book/formulas
      - file: book/glossary
      - file: book/instructors
      - file: book/api
      - file: book/credits
