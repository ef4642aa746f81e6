%YAML 1.2
--- # One.
base: &base {capacity: !!int 2, note: 'it''s'}
? text
: |
  # No comment.
   Two lines.
level:
  <<: [*base]
  bottles: [&full [1, 2], *full, [a: 1], "x\"y"]
  bytes: "0102"
...
---
- >-
  folded
- ~
