; Dietterich's Taxi in STRIPS: each action names all the objects that it touches.
(define (domain taxi)
  (:requirements :strips :typing :negative-preconditions)
  (:types cell)
  (:predicates
    (taxi-at ?cell - cell)
    (passenger-at ?cell - cell)
    (aboard)
    (destination ?cell - cell)
    (stand ?cell - cell)
    (above ?upper ?lower - cell)
    (left-of ?left ?right - cell)
    (wall-to-east ?cell - cell))
  (:action north
    :parameters (?from ?to - cell)
    :precondition (and (taxi-at ?from) (above ?to ?from))
    :effect (and (not (taxi-at ?from)) (taxi-at ?to)))
  (:action south
    :parameters (?from ?to - cell)
    :precondition (and (taxi-at ?from) (above ?from ?to))
    :effect (and (not (taxi-at ?from)) (taxi-at ?to)))
  (:action east
    :parameters (?from ?to - cell)
    :precondition (and (taxi-at ?from) (left-of ?from ?to) (not (wall-to-east ?from)))
    :effect (and (not (taxi-at ?from)) (taxi-at ?to)))
  (:action west
    :parameters (?from ?to - cell)
    :precondition (and (taxi-at ?from) (left-of ?to ?from) (not (wall-to-east ?to)))
    :effect (and (not (taxi-at ?from)) (taxi-at ?to)))
  (:action pickup
    :parameters (?cell - cell)
    :precondition (and (taxi-at ?cell) (passenger-at ?cell))
    :effect (and (not (passenger-at ?cell)) (aboard)))
  (:action dropoff
    :parameters (?cell - cell)
    :precondition (and (taxi-at ?cell) (aboard) (stand ?cell))
    :effect (and (not (aboard)) (passenger-at ?cell))))
