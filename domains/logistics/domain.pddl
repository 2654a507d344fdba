; Parcels travel by van within a town, and by plane between the airfields of different towns.
(define (domain logistics)
  (:requirements :strips :typing)
  (:types
    van plane - carrier
    warehouse airfield - site
    carrier site parcel town - object)
  (:predicates
    (parked-at ?carrier - carrier ?site - site)
    (stored-at ?parcel - parcel ?site - site)
    (aboard ?parcel - parcel ?carrier - carrier)
    (belongs-to ?site - site ?town - town))

  (:action load
    :parameters (?carrier - carrier ?parcel - parcel ?site - site)
    :precondition (and (parked-at ?carrier ?site) (stored-at ?parcel ?site))
    :effect (and (aboard ?parcel ?carrier) (not (stored-at ?parcel ?site))))

  (:action unload
    :parameters (?carrier - carrier ?parcel - parcel ?site - site)
    :precondition (and (parked-at ?carrier ?site) (aboard ?parcel ?carrier))
    :effect (and (stored-at ?parcel ?site) (not (aboard ?parcel ?carrier))))

  (:action drive
    :parameters (?van - van ?town - town ?from ?to - site)
    :precondition (and (parked-at ?van ?from) (belongs-to ?from ?town) (belongs-to ?to ?town))
    :effect (and (not (parked-at ?van ?from)) (parked-at ?van ?to)))

  (:action fly
    :parameters (?plane - plane ?from ?to - airfield)
    :precondition (parked-at ?plane ?from)
    :effect (and (not (parked-at ?plane ?from)) (parked-at ?plane ?to))))
