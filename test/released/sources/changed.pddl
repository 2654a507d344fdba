(define (domain lamps)
  (:requirements :negative-preconditions)
  (:predicates (lit ?l) (wired ?l))
  (:action light :parameters (?l) :precondition (not (lit ?l)) :effect (lit ?l)))
