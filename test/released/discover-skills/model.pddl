; assay-model format=1 class=strips status=partial discovered=true risk=chance
; Learned by Assay. Status partial: some claims are not proved. model.safe.pddl promises only what is.
; Discovered from states alone: the names are Assay's, and capabilities may be missing.
(define (domain rail)
  (:requirements :strips :typing)
  (:types
    cart dock - object)
  (:predicates
    (visited ?x1 - dock))

  ; Open claims: 1. They are listed in assessment.json.
  (:action visit-dock
    :parameters (?dock - dock)
    :precondition (and)
    :effect (and
      (visited ?dock))))
