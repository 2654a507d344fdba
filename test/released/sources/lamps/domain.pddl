(define (domain lamps)
  (:requirements :negative-preconditions)
  (:predicates (lit ?l) (wired ?l))
  (:action light :parameters (?l) :precondition (and (wired ?l) (not (lit ?l))) :effect (lit ?l)))
