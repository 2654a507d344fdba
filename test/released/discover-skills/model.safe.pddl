; assay-model format=1 class=strips status=safe discovered=true risk=chance
; Learned by Assay. Any plan that is valid here runs as predicted on an agent of the model class.
; That assumes that each capability depends only on the objects that became its parameters.
; This agent is unreliable, though, so any step may fail by chance.
; Discovered from states alone: the names are Assay's, and capabilities may be missing.
; Left out: visit-dock (it may fail by chance).
(define (domain rail)
  (:requirements :strips :typing)
  (:types
    cart dock - object)
  (:predicates
    (visited ?x1 - dock)))
