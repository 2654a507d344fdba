(define (problem north-to-south)
  (:domain logistics)
  (:objects
    northport southport - town
    north-depot south-depot - warehouse
    north-field south-field - airfield
    north-van south-van - van
    freighter - plane
    books tools - parcel)
  (:init
    (belongs-to north-depot northport) (belongs-to north-field northport)
    (belongs-to south-depot southport) (belongs-to south-field southport)
    (parked-at north-van north-depot) (parked-at south-van south-field) (parked-at freighter north-field)
    (stored-at books north-depot) (stored-at tools north-field))
  (:goal (and (stored-at books south-depot) (stored-at tools south-field))))
