; Learned by Assay. Status partial: some claims are not proved. model.safe.pddl promises only what is.
; Discovered from states alone: the names are Assay's, and capabilities may be missing.
(define (domain kettle)
  (:requirements :strips :typing)
  (:types
    pot - object)
  (:predicates
    (hot ?p - pot))

  ; Open claims: 1. They are listed in assessment.json.
  (:action make-pot-hot
    :parameters (?pot - pot)
    :precondition (and)
    :effect (and
      (hot ?pot))))
