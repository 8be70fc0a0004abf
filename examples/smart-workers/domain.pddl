; The Smart Workers domain of Vlachopoulos, Vassos and Koubarakis. The paper prints only `get` and
; `harvest`; the other actions follow its prose. `standing` is added, so that buildings can fall.
(define (domain smart-workers)
  (:requirements :strips :typing)
  (:types building natural-place - structure
          forest lake - natural-place
          tool weapon resource - item
          harpoon - weapon
          animal)
  (:constants coins - resource)
  (:predicates
    (holding ?o - item)
    (standing ?b - building)
    (provides ?s - structure ?o - item)
    (sells ?b - building ?o - item)
    (accepts ?b - building ?o - item)
    (is-converted-to ?from ?to - item)
    (is-made-of ?w - weapon ?first ?second - resource)
    (lives-in ?n - natural-place ?a - animal)
    (yields ?a - animal ?o - resource))

  (:action get
    :parameters (?b - building ?o - item)
    :precondition (and (standing ?b) (provides ?b ?o))
    :effect (holding ?o))

  (:action harvest
    :parameters (?n - natural-place ?o - resource ?t - tool)
    :precondition (and (holding ?t) (provides ?n ?o))
    :effect (holding ?o))

  (:action fish
    :parameters (?n - lake ?a - animal ?o - resource ?w - harpoon)
    :precondition (and (holding ?w) (lives-in ?n ?a) (yields ?a ?o))
    :effect (holding ?o))

  (:action hunt
    :parameters (?n - forest ?a - animal ?o - resource ?w - weapon)
    :precondition (and (holding ?w) (lives-in ?n ?a) (yields ?a ?o))
    :effect (holding ?o))

  (:action buy
    :parameters (?b - building ?o - item)
    :precondition (and (standing ?b) (sells ?b ?o) (holding coins))
    :effect (and (holding ?o) (not (holding coins))))

  (:action craft-resource
    :parameters (?b - building ?from ?to - resource)
    :precondition (and (standing ?b) (accepts ?b ?from) (is-converted-to ?from ?to) (holding ?from))
    :effect (and (holding ?to) (not (holding ?from))))

  (:action craft-weapon
    :parameters (?b - building ?w - weapon ?first ?second - resource)
    :precondition (and (standing ?b) (accepts ?b ?first) (is-made-of ?w ?first ?second)
                       (holding ?first) (holding ?second))
    :effect (and (holding ?w) (not (holding ?first)) (not (holding ?second)))))
