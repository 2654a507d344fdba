; Satellites observe the sky. Each can power one sensor at a time, which must be tuned on its reference first.
(define (domain satellite)
  (:requirements :strips :typing :negative-preconditions)
  (:types craft sensor target band)
  (:predicates
    (faces ?craft - craft ?target - target)
    (carries ?craft - craft ?sensor - sensor)
    (spare-power ?craft - craft)
    (running ?sensor - sensor)
    (tuned ?sensor - sensor)
    (tunes-on ?sensor - sensor ?target - target)
    (detects ?sensor - sensor ?band - band)
    (observed ?target - target ?band - band))

  (:action slew
    :parameters (?craft - craft ?from ?to - target)
    :precondition (and (faces ?craft ?from) (not (faces ?craft ?to)))
    :effect (and (not (faces ?craft ?from)) (faces ?craft ?to)))

  (:action start-sensor
    :parameters (?craft - craft ?sensor - sensor)
    :precondition (and (carries ?craft ?sensor) (spare-power ?craft))
    :effect (and (running ?sensor) (not (spare-power ?craft))))

  ; A sensor loses its tuning when it cools down.
  (:action stop-sensor
    :parameters (?craft - craft ?sensor - sensor)
    :precondition (and (carries ?craft ?sensor) (running ?sensor))
    :effect (and (spare-power ?craft) (not (running ?sensor)) (not (tuned ?sensor))))

  (:action tune
    :parameters (?craft - craft ?sensor - sensor ?reference - target)
    :precondition (and
      (carries ?craft ?sensor) (running ?sensor)
      (tunes-on ?sensor ?reference) (faces ?craft ?reference))
    :effect (tuned ?sensor))

  (:action observe
    :parameters (?craft - craft ?sensor - sensor ?target - target ?band - band)
    :precondition (and
      (carries ?craft ?sensor) (running ?sensor) (tuned ?sensor)
      (detects ?sensor ?band) (faces ?craft ?target))
    :effect (observed ?target ?band)))
