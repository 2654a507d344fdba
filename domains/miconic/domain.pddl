; A lift knows each rider's destination before they step in, and lets them out only there.
(define (domain miconic)
  (:requirements :strips :typing)
  (:types rider floor)
  (:predicates
    (cabin-at ?floor - floor)
    (just-below ?lower ?upper - floor)
    (waits-at ?rider - rider ?floor - floor)
    (bound-for ?rider - rider ?floor - floor)
    (in-cabin ?rider - rider)
    (arrived ?rider - rider))

  (:action ascend
    :parameters (?from ?to - floor)
    :precondition (and (cabin-at ?from) (just-below ?from ?to))
    :effect (and (not (cabin-at ?from)) (cabin-at ?to)))

  (:action descend
    :parameters (?from ?to - floor)
    :precondition (and (cabin-at ?from) (just-below ?to ?from))
    :effect (and (not (cabin-at ?from)) (cabin-at ?to)))

  (:action let-in
    :parameters (?rider - rider ?floor - floor)
    :precondition (and (cabin-at ?floor) (waits-at ?rider ?floor))
    :effect (and (in-cabin ?rider) (not (waits-at ?rider ?floor))))

  (:action let-out
    :parameters (?rider - rider ?floor - floor)
    :precondition (and (cabin-at ?floor) (in-cabin ?rider) (bound-for ?rider ?floor))
    :effect (and (arrived ?rider) (not (in-cabin ?rider)))))
