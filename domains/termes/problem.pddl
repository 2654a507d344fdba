; Four cells in a row: pit, yard, ramp, tower.
(define (problem raise-a-tower)
  (:domain termes)
  (:objects
    pit yard ramp tower - cell
    ground one two - level)
  (:init
    (stands-on pit) (quarry pit)
    (borders pit yard) (borders yard pit)
    (borders yard ramp) (borders ramp yard)
    (borders ramp tower) (borders tower ramp)
    (one-below ground one) (one-below one two)
    (piled-to pit ground) (piled-to yard ground) (piled-to ramp ground) (piled-to tower one))
  (:goal (and (piled-to tower two) (piled-to ramp ground) (piled-to yard ground) (not (laden)))))
