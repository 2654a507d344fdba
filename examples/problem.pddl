; Objects that the agent knows, and one state that can occur.
(define (problem morning-round)
  (:domain courier)
  (:objects hall office store - room letter box - parcel)
  (:init
    (robot-in hall) (hand-empty)
    (door hall office) (door office hall) (door hall store) (door store hall)
    (locked store)
    (parcel-in letter hall) (parcel-in box office))
  (:goal (and (parcel-in letter office) (parcel-in box hall))))
