(define (problem two) (:domain lamps) (:objects a b) (:init (wired a)) (:goal (lit a)))
