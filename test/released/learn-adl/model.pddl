; assay-model format=1 class=adl status=tested discovered=false
; Learned by Assay. Status tested: it fits every answer, and then passed its tests. That is no proof.
(define (domain lamps)
  (:requirements :strips :negative-preconditions)
  (:predicates
    (lit ?l)
    (wired ?l))

  ; Tests passed since these rules last changed: 20.
  (:action light
    :parameters (?l)
    :precondition (and
      (wired ?l)
      (not (lit ?l)))
    :effect (and
      (lit ?l))))
