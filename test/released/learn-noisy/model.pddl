; assay-model format=1 class=strips status=partial discovered=false
; Learned by Assay. Status partial: estimated from noisy traces, with each literal's probability. Nothing is proved.
(define (domain lamps)
  (:requirements :strips)
  (:predicates
    (lit ?l)
    (wired ?l))

  ; Open claims: 3. They are listed in assessment.json.
  (:action light
    :parameters (?l)
    :precondition (and
      (wired ?l) ; 77%
    )
    :effect (and
      (lit ?l) ; over 99%
    )))
