(define (domain lamps)
  (:requirements :adl :action-costs)
  (:types lamp room - object torch - lamp)
  (:constants hall - room)
  (:predicates (lit ?l - lamp) (in ?l - lamp ?r - room) (at ?r - room))
  (:functions (total-cost) - number (far ?r - room))
  (:action go
    :parameters (?a ?b - room)
    :precondition (and (at ?a) (not (= ?a ?b))
      (or (= ?b hall) (exists (?l - (either lamp torch)) (lit ?l))))
    :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (far ?b))))
  (:action press
    :parameters (?r - room)
    :precondition (at ?r)
    :effect (and (increase (total-cost) 1)
      (forall (?l - lamp) (and
        (when (and (in ?l ?r) (not (lit ?l))) (lit ?l))
        (when (and (in ?l ?r) (lit ?l)) (not (lit ?l))))))))
(define (problem night) (:domain lamps)
  (:objects a b - lamp c - torch attic - room)
  (:init (at hall) (in a hall) (in b attic) (in c attic) (= (far hall) 2) (= (far attic) 3))
  (:goal (forall (?l - lamp) (imply (in ?l attic) (lit ?l))))
  (:metric minimize (total-cost)))
