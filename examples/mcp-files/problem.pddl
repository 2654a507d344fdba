(define (problem few) (:domain files)
  (:objects docs tmp old - folder docs/a docs/b tmp/a tmp/b old/a old/b - path draft final - text))
