; Level 1, with four buildings of each type. `./level` makes the others from it.
(define (problem kingdom)
  (:domain smart-workers)
  (:objects
    warehouse1 warehouse2 warehouse3 warehouse4
    farm1 farm2 farm3 farm4
    armory1 armory2 armory3 armory4
    market1 market2 market3 market4
    smithy1 smithy2 smithy3 smithy4
    tower1 tower2 tower3 tower4
    mint1 mint2 mint3 mint4
    kitchen1 kitchen2 kitchen3 kitchen4
    shed1 shed2 shed3 shed4 - building
    mine quarry - natural-place
    woods - forest
    pond - lake
    boar carp - animal
    pick - tool
    sword spell - weapon
    spear - harpoon
    shield - item
    food rice meat raw-fish gold iron wood crystal stone - resource)
  (:init
    (standing warehouse1) (standing warehouse2) (standing warehouse3) (standing warehouse4)
    (provides warehouse1 food) (provides warehouse2 food)
    (provides warehouse3 food) (provides warehouse4 food)
    (standing farm1) (standing farm2) (standing farm3) (standing farm4)
    (provides farm1 rice) (provides farm2 rice) (provides farm3 rice) (provides farm4 rice)
    (standing armory1) (standing armory2) (standing armory3) (standing armory4)
    (provides armory1 sword) (provides armory2 sword)
    (provides armory3 sword) (provides armory4 sword)
    (provides armory1 spear) (provides armory2 spear)
    (provides armory3 spear) (provides armory4 spear)
    (provides armory1 shield) (provides armory2 shield)
    (provides armory3 shield) (provides armory4 shield)
    (standing market1) (standing market2) (standing market3) (standing market4)
    (sells market1 food) (sells market2 food) (sells market3 food) (sells market4 food)
    (standing smithy1) (standing smithy2) (standing smithy3) (standing smithy4)
    (accepts smithy1 iron) (accepts smithy2 iron) (accepts smithy3 iron) (accepts smithy4 iron)
    (standing tower1) (standing tower2) (standing tower3) (standing tower4)
    (accepts tower1 wood) (accepts tower2 wood) (accepts tower3 wood) (accepts tower4 wood)
    (standing mint1) (standing mint2) (standing mint3) (standing mint4)
    (accepts mint1 gold) (accepts mint2 gold) (accepts mint3 gold) (accepts mint4 gold)
    (standing kitchen1) (standing kitchen2) (standing kitchen3) (standing kitchen4)
    (accepts kitchen1 rice) (accepts kitchen2 rice) (accepts kitchen3 rice) (accepts kitchen4 rice)
    (accepts kitchen1 meat) (accepts kitchen2 meat) (accepts kitchen3 meat) (accepts kitchen4 meat)
    (accepts kitchen1 raw-fish) (accepts kitchen2 raw-fish)
    (accepts kitchen3 raw-fish) (accepts kitchen4 raw-fish)
    (standing shed1) (standing shed2) (standing shed3) (standing shed4)
    (provides shed1 pick) (provides shed2 pick) (provides shed3 pick) (provides shed4 pick)

    (provides mine gold) (provides mine iron) (provides mine crystal)
    (provides quarry stone) (provides woods wood)
    (lives-in woods boar) (yields boar meat) (lives-in pond carp) (yields carp raw-fish)
    (is-converted-to rice food) (is-converted-to meat food) (is-converted-to raw-fish food)
    (is-converted-to gold coins) (is-made-of sword iron iron) (is-made-of spell wood crystal))
  (:goal (holding food)))
