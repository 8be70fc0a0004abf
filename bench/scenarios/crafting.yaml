throng: 1
name: Crafting

globals:
  - {name: <building>, for: "building in Armory, Market, Smithy", starts: true}

actions:
  - {name: GetPick, gives: Pick}
  - {name: Get<arm>, for: "arm in Sword, Shield", needs: Armory, gives: <arm>}
  - {name: Harvest<stuff>, for: "stuff in Gold, Iron, Wood, Crystal, Stone", needs: Pick, gives: <stuff>}
  - {name: Mint, needs: Gold, gives: Coins}
  - {name: Buy, needs: [Coins, Market], gives: Food}
  - {name: Forge, needs: [Iron, Smithy], gives: Sword}
  - {name: Enchant, needs: [Wood, Crystal], gives: Spell}
  - {name: HuntWith<weapon>, for: "weapon in Sword, Spell", needs: <weapon>, gives: Meat}
  - {name: Cook, needs: Meat, gives: Food}

searches:
  - {name: FindFood, goal: Food, search: astar}
