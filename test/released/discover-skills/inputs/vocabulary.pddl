(define (domain rail)
  (:requirements :strips :typing)
  (:types
    cart dock - object)
  (:predicates
    (visited ?x1 - dock)))
