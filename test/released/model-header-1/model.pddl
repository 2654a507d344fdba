; assay-model format=1 class=strips status=exact discovered=false
; Learned by Assay. Status exact: every model of the class that fits the answers behaves like this one.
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
