(define (domain lamps)
  (:requirements :strips)
  (:predicates
    (lit ?l)
    (wired ?l))

  (:action light
    :parameters (?l)))
