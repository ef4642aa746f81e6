; Ball sort in typed STRIPS: a pour moves one layer.
;
; "Empty or full of one color" is a disjunction, which STRIPS lacks. So each layer records whether the bottle
; is pure up to there, and a pour looks up both bottles' new grades in static tables. Height h0 is the floor.
(define (domain sort)
  (:requirements :strips :typing)
  (:types bottle color height kind grade)
  (:constants pure mixed - kind  sorted unsorted - grade)
  (:predicates
    (filled-to ?b - bottle ?h - height)
    (color-at ?b - bottle ?h - height ?c - color)
    (kind-at ?b - bottle ?h - height ?k - kind)
    (graded ?b - bottle ?g - grade)
    ; The rest never change.
    (other ?a ?b - bottle)
    (next ?lower ?upper - height)
    (stacks ?below - color ?below-kind - kind ?c - color ?k - kind)
    (grade-drained ?h - height ?g - grade)
    (grade-filled ?b - bottle ?h - height ?k - kind ?g - grade))
  (:action pour
    :parameters (?from ?to - bottle ?c - color ?top ?under ?base ?landing - height
                 ?base-color - color ?base-kind ?k - kind ?from-grade ?to-grade - grade)
    :precondition (and
      (other ?from ?to)
      (filled-to ?from ?top) (color-at ?from ?top ?c) (next ?under ?top) (grade-drained ?under ?from-grade)
      (filled-to ?to ?base) (color-at ?to ?base ?base-color) (kind-at ?to ?base ?base-kind) (next ?base ?landing)
      (stacks ?base-color ?base-kind ?c ?k) (grade-filled ?to ?landing ?k ?to-grade))
    :effect (and
      (not (filled-to ?from ?top)) (filled-to ?from ?under)
      (not (color-at ?from ?top ?c)) (not (kind-at ?from ?top pure)) (not (kind-at ?from ?top mixed))
      (not (filled-to ?to ?base)) (filled-to ?to ?landing)
      (color-at ?to ?landing ?c) (kind-at ?to ?landing ?k)
      (not (graded ?from sorted)) (graded ?from ?from-grade)
      (not (graded ?to sorted)) (graded ?to ?to-grade))))
