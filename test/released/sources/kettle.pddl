(define (domain kettle) (:types pot) (:predicates (hot ?p - pot)))
