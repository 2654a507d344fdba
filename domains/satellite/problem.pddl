(define (problem survey-a-nebula)
  (:domain satellite)
  (:objects
    scout sentry - craft
    camera bolometer counter - sensor
    earth vega sirius nebula - target
    visible infrared x-ray - band)
  (:init
    (faces scout earth) (spare-power scout) (carries scout camera) (carries scout bolometer)
    (faces sentry sirius) (spare-power sentry) (carries sentry counter)
    (detects camera visible) (tunes-on camera vega)
    (detects bolometer infrared) (tunes-on bolometer sirius)
    (detects counter x-ray) (tunes-on counter sirius))
  (:goal (and (observed nebula visible) (observed nebula infrared) (observed sirius x-ray))))
