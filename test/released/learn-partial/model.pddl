; assay-model format=1 class=strips status=partial discovered=false
; Learned by Assay. Status partial: some claims are not proved. model.safe.pddl promises only what is.
(define (domain lamps)
  (:requirements :strips)
  (:predicates
    (lit ?l)
    (wired ?l))

  ; Open claims: 3. They are listed in assessment.json.
  (:action light
    :parameters (?l)
    :precondition (and
      (wired ?l) ; open
    )
    :effect (and
      (lit ?l))))
