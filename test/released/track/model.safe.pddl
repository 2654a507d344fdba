; Tracking proves nothing about a model that may change at any time, so no action is listed.
; Learned by Assay. Any plan that is valid here runs as predicted on an agent of the model class.
(define (domain lamps)
  (:requirements :strips)
  (:predicates
    (lit ?l)
    (wired ?l)))
