; A robot with several hands carries balls between rooms.
(define (domain gripper)
  (:requirements :strips :typing)
  (:types room ball hand)
  (:predicates
    (robot-in ?room - room)
    (lies-in ?ball - ball ?room - room)
    (holds ?hand - hand ?ball - ball)
    (empty ?hand - hand))

  (:action go
    :parameters (?from ?to - room)
    :precondition (robot-in ?from)
    :effect (and (not (robot-in ?from)) (robot-in ?to)))

  (:action grab
    :parameters (?hand - hand ?ball - ball ?room - room)
    :precondition (and (robot-in ?room) (lies-in ?ball ?room) (empty ?hand))
    :effect (and (holds ?hand ?ball) (not (lies-in ?ball ?room)) (not (empty ?hand))))

  (:action release
    :parameters (?hand - hand ?ball - ball ?room - room)
    :precondition (and (robot-in ?room) (holds ?hand ?ball))
    :effect (and (lies-in ?ball ?room) (empty ?hand) (not (holds ?hand ?ball)))))
