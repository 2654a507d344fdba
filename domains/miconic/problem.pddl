(define (problem morning-rush)
  (:domain miconic)
  (:objects
    ada ben cleo - rider
    lobby first second roof - floor)
  (:init
    (cabin-at lobby)
    (just-below lobby first) (just-below first second) (just-below second roof)
    (waits-at ada lobby) (bound-for ada second)
    (waits-at ben first) (bound-for ben roof)
    (waits-at cleo roof) (bound-for cleo first))
  (:goal (and (arrived ada) (arrived ben) (arrived cleo))))
