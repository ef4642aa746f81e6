# The first chapter.

levels:
  # Two colors.
  - id: "a" # The tutorial.
    capacity: 2
    bottles:
      - [red, blue]   # Left.
      - [blue, 'red']
      - []

  # Three, in the long form.
  - id: b
    capacity: 2
    bottles:
    - - grün
      - blue
    -
      - blue # Bottom.
      - red
    - [
        red, # First.
        grün,
      ]
    - []
