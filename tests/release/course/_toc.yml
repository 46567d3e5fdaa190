format: jb-book
root: chapters/index
parts:
  - caption: A course
    numbered: 1
    chapters:
      - file: chapters/01-road
      - file: chapters/02-slack
  - caption: Reference
    chapters:
      - file: chapters/progress
