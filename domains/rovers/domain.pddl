; Rovers explore a planet. They analyse samples, photograph landmarks, and radio the results to a base in sight.
(define (domain rovers)
  (:requirements :strips :typing :negative-preconditions)
  (:types rover site material camera filter landmark base)
  (:predicates
    (located ?rover - rover ?site - site)
    (passable ?rover - rover ?from ?to - site)
    (deposit ?material - material ?site - site)
    (has-lab-for ?rover - rover ?material - material)
    (bin-full ?rover - rover)
    (holds-analysis ?rover - rover ?material - material ?site - site)
    (mounted ?camera - camera ?rover - rover)
    (has-filter ?camera - camera ?filter - filter)
    (focus-mark ?camera - camera ?landmark - landmark)
    (focused ?camera - camera)
    (in-view ?landmark - landmark ?site - site)
    (holds-photo ?rover - rover ?landmark - landmark ?filter - filter)
    (in-range ?base - base ?site - site)
    (listening ?base - base)
    (analysis-received ?material - material ?site - site)
    (photo-received ?landmark - landmark ?filter - filter))

  (:action drive
    :parameters (?rover - rover ?from ?to - site)
    :precondition (and (located ?rover ?from) (passable ?rover ?from ?to))
    :effect (and (not (located ?rover ?from)) (located ?rover ?to)))

  (:action analyse
    :parameters (?rover - rover ?material - material ?site - site)
    :precondition (and
      (located ?rover ?site) (deposit ?material ?site)
      (has-lab-for ?rover ?material) (not (bin-full ?rover)))
    :effect (and (holds-analysis ?rover ?material ?site) (bin-full ?rover) (not (deposit ?material ?site))))

  (:action empty-bin
    :parameters (?rover - rover)
    :precondition (bin-full ?rover)
    :effect (not (bin-full ?rover)))

  (:action focus
    :parameters (?rover - rover ?camera - camera ?landmark - landmark ?site - site)
    :precondition (and
      (located ?rover ?site) (in-view ?landmark ?site)
      (mounted ?camera ?rover) (focus-mark ?camera ?landmark))
    :effect (focused ?camera))

  ; The shutter jolts the camera out of focus.
  (:action photograph
    :parameters (?rover - rover ?camera - camera ?filter - filter ?landmark - landmark ?site - site)
    :precondition (and
      (located ?rover ?site) (in-view ?landmark ?site)
      (mounted ?camera ?rover) (has-filter ?camera ?filter) (focused ?camera))
    :effect (and (holds-photo ?rover ?landmark ?filter) (not (focused ?camera))))

  (:action send-analysis
    :parameters (?rover - rover ?base - base ?here - site ?material - material ?origin - site)
    :precondition (and
      (located ?rover ?here) (in-range ?base ?here) (listening ?base)
      (holds-analysis ?rover ?material ?origin))
    :effect (analysis-received ?material ?origin))

  (:action send-photo
    :parameters (?rover - rover ?base - base ?here - site ?landmark - landmark ?filter - filter)
    :precondition (and
      (located ?rover ?here) (in-range ?base ?here) (listening ?base)
      (holds-photo ?rover ?landmark ?filter))
    :effect (photo-received ?landmark ?filter)))
