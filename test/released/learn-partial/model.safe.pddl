; assay-model format=1 class=strips status=safe discovered=false
; Learned by Assay. Any plan that is valid here runs as predicted on an agent of the model class.
(define (domain lamps)
  (:requirements :strips :negative-preconditions)
  (:predicates
    (lit ?l)
    (wired ?l))

  (:action light
    :parameters (?l)
    :precondition (and
      (not (lit ?l))
      (wired ?l))
    :effect (and
      (lit ?l))))
