; Learned by Assay. Any plan that is valid here runs as predicted on an agent of the model class.
; Discovered from states alone: the names are Assay's, and capabilities may be missing.
(define (domain kettle)
  (:requirements :strips :typing :negative-preconditions)
  (:types
    pot - object)
  (:predicates
    (hot ?p - pot))

  (:action make-pot-hot
    :parameters (?pot - pot)
    :precondition (and
      (not (hot ?pot)))
    :effect (and
      (hot ?pot))))
