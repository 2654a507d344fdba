; A termite-like robot builds with bricks from a quarry. It climbs one level at a time and lays bricks
; only at its own level, so a tall pile needs a ramp, which it must take away again.
(define (domain termes)
  (:requirements :strips :typing :negative-preconditions)
  (:types cell level)
  (:predicates
    (stands-on ?cell - cell)
    (laden)
    (piled-to ?cell - cell ?level - level)
    (quarry ?cell - cell)
    (borders ?cell ?other - cell)
    (one-below ?lower ?upper - level))

  (:action walk
    :parameters (?from ?to - cell ?level - level)
    :precondition (and (stands-on ?from) (borders ?from ?to) (piled-to ?from ?level) (piled-to ?to ?level))
    :effect (and (not (stands-on ?from)) (stands-on ?to)))

  (:action climb-up
    :parameters (?from ?to - cell ?lower ?upper - level)
    :precondition (and
      (stands-on ?from) (borders ?from ?to)
      (one-below ?lower ?upper) (piled-to ?from ?lower) (piled-to ?to ?upper))
    :effect (and (not (stands-on ?from)) (stands-on ?to)))

  (:action climb-down
    :parameters (?from ?to - cell ?lower ?upper - level)
    :precondition (and
      (stands-on ?from) (borders ?from ?to)
      (one-below ?lower ?upper) (piled-to ?from ?upper) (piled-to ?to ?lower))
    :effect (and (not (stands-on ?from)) (stands-on ?to)))

  (:action fetch-brick
    :parameters (?cell - cell)
    :precondition (and (stands-on ?cell) (quarry ?cell) (not (laden)))
    :effect (laden))

  (:action return-brick
    :parameters (?cell - cell)
    :precondition (and (stands-on ?cell) (quarry ?cell) (laden))
    :effect (not (laden)))

  (:action lay-brick
    :parameters (?here ?site - cell ?lower ?upper - level)
    :precondition (and
      (laden) (stands-on ?here) (borders ?here ?site) (not (quarry ?site))
      (one-below ?lower ?upper) (piled-to ?here ?lower) (piled-to ?site ?lower))
    :effect (and (not (laden)) (not (piled-to ?site ?lower)) (piled-to ?site ?upper)))

  (:action lift-brick
    :parameters (?here ?site - cell ?lower ?upper - level)
    :precondition (and
      (not (laden)) (stands-on ?here) (borders ?here ?site)
      (one-below ?lower ?upper) (piled-to ?here ?lower) (piled-to ?site ?upper))
    :effect (and (laden) (not (piled-to ?site ?upper)) (piled-to ?site ?lower))))
