; Arms build towers of blocks on a table that has room for them all.
(define (domain blocksworld)
  (:requirements :strips :typing :negative-preconditions :equality)
  (:types block arm)
  (:predicates
    (rests-on ?upper ?lower - block)
    (on-table ?block - block)
    (exposed ?block - block)
    (grips ?arm - arm ?block - block)
    (idle ?arm - arm))

  (:action lift-from-table
    :parameters (?arm - arm ?block - block)
    :precondition (and (idle ?arm) (exposed ?block) (on-table ?block))
    :effect (and (grips ?arm ?block) (not (idle ?arm)) (not (exposed ?block)) (not (on-table ?block))))

  (:action lift-from-block
    :parameters (?arm - arm ?block ?support - block)
    :precondition (and (idle ?arm) (exposed ?block) (rests-on ?block ?support))
    :effect (and
      (grips ?arm ?block) (exposed ?support)
      (not (idle ?arm)) (not (exposed ?block)) (not (rests-on ?block ?support))))

  (:action set-on-table
    :parameters (?arm - arm ?block - block)
    :precondition (grips ?arm ?block)
    :effect (and (on-table ?block) (exposed ?block) (idle ?arm) (not (grips ?arm ?block))))

  (:action set-on-block
    :parameters (?arm - arm ?block ?support - block)
    :precondition (and (grips ?arm ?block) (exposed ?support) (not (= ?block ?support)))
    :effect (and
      (rests-on ?block ?support) (exposed ?block) (idle ?arm)
      (not (grips ?arm ?block)) (not (exposed ?support)))))
