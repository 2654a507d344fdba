(define (problem rebuild-the-tower)
  (:domain blocksworld)
  (:objects
    red green blue yellow - block
    crane - arm)
  (:init
    (idle crane)
    (on-table red) (rests-on green red) (rests-on blue green) (exposed blue)
    (on-table yellow) (exposed yellow))
  (:goal (and (on-table blue) (rests-on green blue) (rests-on yellow green) (rests-on red yellow))))
