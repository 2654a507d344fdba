; Learned by Assay. Status partial: the most probable model, with each literal's probability.
(define (domain lamps)
  (:requirements :strips :negative-preconditions)
  (:predicates
    (lit ?l)
    (wired ?l))

  (:action light
    :parameters (?l)
    :precondition (and
      (not (lit ?l)) ; 0.996
    )
    :effect (and
      (lit ?l) ; 0.996
    )))
