(define (problem survey-the-crater)
  (:domain rovers)
  (:objects
    digger spotter - rover
    plain ridge crater dunes - site
    soil rock - material
    mast-camera nose-camera - camera
    colour thermal - filter
    peak canyon - landmark
    lander - base)
  (:init
    (located digger plain) (has-lab-for digger soil) (has-lab-for digger rock)
    (passable digger plain crater) (passable digger crater plain)
    (passable digger crater dunes) (passable digger dunes crater)
    (located spotter plain)
    (passable spotter plain ridge) (passable spotter ridge plain)
    (mounted mast-camera spotter) (has-filter mast-camera colour) (focus-mark mast-camera peak)
    (mounted nose-camera digger) (has-filter nose-camera thermal) (focus-mark nose-camera canyon)
    (deposit rock crater) (deposit soil dunes)
    (in-view peak plain) (in-view peak ridge) (in-view canyon ridge) (in-view canyon dunes)
    (listening lander) (in-range lander plain) (in-range lander ridge))
  (:goal (and (analysis-received rock crater) (analysis-received soil dunes) (photo-received canyon colour))))
