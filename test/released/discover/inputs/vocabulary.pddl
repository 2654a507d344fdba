(define (domain kettle)
  (:requirements :strips :typing)
  (:types
    pot - object)
  (:predicates
    (hot ?p - pot)))
