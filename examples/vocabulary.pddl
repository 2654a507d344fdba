; The words in which the agent is questioned. What its actions need and do is for assay to find out.
(define (domain courier)
  (:requirements :typing)
  (:types room parcel)
  (:predicates
    (robot-in ?r - room)
    (door ?from ?to - room)
    (locked ?r - room)
    (parcel-in ?p - parcel ?r - room)
    (holding ?p - parcel)
    (hand-empty))
  (:action move :parameters (?from ?to - room))
  (:action pick :parameters (?p - parcel ?r - room))
  (:action drop :parameters (?p - parcel ?r - room)))
