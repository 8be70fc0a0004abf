#include "places/area_tree.h"

#include "places/crews.h"

/* Centres are told apart to this fraction of a metre, and then by their areas' indices. */
#define STEPS_A_METRE 64.0

typedef struct tree_key {
    uint64_t place;
    uint32_t area;
} tree_key;

/* The coordinate's 32 bits, with a zero before each. Nowhere comes first. */
static uint64_t spread_coordinate(float metres) {
    double steps = metres * STEPS_A_METRE + 0x1p31;
    uint64_t bits = steps > 0 ? (uint64_t)MIN(steps, (double)UINT32_MAX) : 0;
    bits = (bits | bits << 16) & UINT64_C(0x0000FFFF0000FFFF);
    bits = (bits | bits << 8) & UINT64_C(0x00FF00FF00FF00FF);
    bits = (bits | bits << 4) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    bits = (bits | bits << 2) & UINT64_C(0x3333333333333333);
    return (bits | bits << 1) & UINT64_C(0x5555555555555555);
}

static tree_key key_of(const places *places, uint32_t area) {
    vec centre = places->venue->areas[area].centre;
    return (tree_key){spread_coordinate(centre.x) << 1 | spread_coordinate(centre.y), area};
}

/* Bits count from the highest of `place` to the lowest of `area`. */
static bool key_bit(tree_key key, unsigned bit) {
    return (bit < 64 ? key.place >> (63 - bit) : key.area >> (95 - bit)) & 1;
}

static unsigned first_difference(tree_key a, tree_key b) {
    return (unsigned)(a.place != b.place ? __builtin_clzll(a.place ^ b.place)
                                         : 64 + __builtin_clz(a.area ^ b.area));
}

bool tree_reserve(places *places, size_t leaves) {
    area_trees *trees = &places->trees;
    size_t wanted = trees->nodes.count - trees->free_count + 2 * leaves;
    return (trees->first_leaves ||
            places_add_array(places, &trees->first_leaves, sizeof(uint32_t), 0xFF)) &&
           wanted < THRONG_NONE && VECTOR_RESERVE(places->arena.memory, &trees->nodes, wanted);
}

static uint32_t add_node(places *places, tree_node node) {
    area_trees *trees = &places->trees;
    uint32_t number = trees->first_free;
    if (trees->free_count > 0) {
        trees->free_count--;
        trees->first_free = node_at(places, number)->parent;
    } else {
        ASSERT(trees->nodes.count < trees->nodes.capacity, "room for a node was reserved");
        number = (uint32_t)trees->nodes.count++;
    }
    *node_at(places, number) = node;
    return number;
}

static void free_node(places *places, uint32_t node) {
    node_at(places, node)->parent = places->trees.first_free;
    places->trees.first_free = node;
    places->trees.free_count++;
}

/* Where the node's parent, or its action, points to it. */
static uint32_t *link_to(const places *places, uint32_t number) {
    const tree_node *node = node_at(places, number);
    if (node->parent == THRONG_NONE)
        return &places->open_areas[node->action].root;
    uint32_t *children = node_at(places, node->parent)->children;
    return &children[children[1] == number];
}

/* The first node on the key's way down that tests `bit` or a later one. */
static uint32_t descend(const places *places, uint32_t node, tree_key key, unsigned bit) {
    while (node_at(places, node)->bit < bit)
        node = node_at(places, node)->children[key_bit(key, node_at(places, node)->bit)];
    return node;
}

uint32_t tree_insert(places *places, uint32_t action, uint32_t area) {
    open_areas *open = &places->open_areas[action];
    uint32_t *first_leaf = &places->trees.first_leaves[area];
    uint32_t leaf = *first_leaf = add_node(places, (tree_node){.search.bounds = EMPTY_BOX,
                                                               .parent = THRONG_NONE,
                                                               .area = area,
                                                               .next_leaf = *first_leaf,
                                                               .action = action,
                                                               .bit = LEAF_BIT});
    open->weighted_count += places->venue->areas[area].weight != 1;
    if (open->root == THRONG_NONE)
        return open->root = leaf;
    tree_key key = key_of(places, area);
    uint32_t closest = node_at(places, descend(places, open->root, key, LEAF_BIT))->area;
    unsigned bit = first_difference(key, key_of(places, closest));
    uint32_t sibling = descend(places, open->root, key, bit);
    /* The new leaf is no candidate yet, so the branch sums up what its sibling does. */
    tree_node branch = *node_at(places, sibling);
    branch.bit = (uint8_t)bit;
    branch.children[key_bit(key, bit)] = leaf;
    branch.children[!key_bit(key, bit)] = sibling;
    uint32_t number = add_node(places, branch);
    *link_to(places, sibling) = number;
    node_at(places, sibling)->parent = node_at(places, leaf)->parent = number;
    return leaf;
}

/* This also forgets the node's least load, which a new candidate may undercut. */
static void sum_children(const places *places, tree_node *node) {
    const tree_node *first = node_at(places, node->children[0]);
    const tree_node *second = node_at(places, node->children[1]);
    if (first->rank == second->rank) {
        node->search = (kd_node){.bounds = box_union(first->search.bounds, second->search.bounds)};
        node->weight = first->weight + second->weight;
        node->count = first->count + second->count;
    } else {
        const tree_node *higher = first->rank > second->rank ? first : second;
        node->search = (kd_node){.bounds = higher->search.bounds};
        node->weight = higher->weight;
        node->count = higher->count;
    }
    node->rank = MAX(first->rank, second->rank);
    node->lacks_members = (has_share(node, first) && first->lacks_members) ||
                          (has_share(node, second) && second->lacks_members);
    node->heaviest = MAX(first->heaviest, second->heaviest);
}

static void sum_upwards(const places *places, uint32_t node) {
    for (; node != THRONG_NONE; node = node_at(places, node)->parent)
        sum_children(places, node_at(places, node));
}

void tree_remove(places *places, uint32_t number) {
    const tree_node leaf = *node_at(places, number);
    open_areas *open = &places->open_areas[leaf.action];
    open->weighted_count -= places->venue->areas[leaf.area].weight != 1;
    free_node(places, number);
    if (leaf.parent == THRONG_NONE) {
        open->root = THRONG_NONE;
        return;
    }
    const tree_node branch = *node_at(places, leaf.parent);
    uint32_t sibling = branch.children[branch.children[0] == number];
    *link_to(places, leaf.parent) = sibling;
    node_at(places, sibling)->parent = branch.parent;
    free_node(places, leaf.parent);
    sum_upwards(places, branch.parent);
}

static area_rank rank_of(const places *places, const tree_node *leaf) {
    if (places->venue->has_reservations && !places_has_share_left(places, leaf->action, leaf->area))
        return NO_CANDIDATE;
    return can_serve(&places->areas[leaf->area]) ? MAY_SERVE
           : turns_out(places, leaf->area)       ? NO_CANDIDATE
                                                 : MAY_WAIT;
}

static bool rank_leaf(const places *places, tree_node *leaf) {
    area_rank rank = rank_of(places, leaf);
    bool lacks_members = rank != NO_CANDIDATE && places->venue->has_crews &&
                         places_partial_crew(places, leaf->area, leaf->action);
    if (rank == leaf->rank && lacks_members == leaf->lacks_members)
        return false;
    leaf->lacks_members = lacks_members;
    const area_def *def = &places->venue->areas[leaf->area];
    leaf->rank = (uint8_t)rank;
    leaf->count = rank != NO_CANDIDATE;
    leaf->weight = leaf->count * def->weight;
    leaf->heaviest = (float)leaf->weight;
    leaf->search = (kd_node){.bounds = leaf->count ? box_with_centre(EMPTY_BOX, def) : EMPTY_BOX};
    return true;
}

void tree_sum_up(places *places, uint32_t number) {
    tree_node *node = node_at(places, number);
    if (node->bit == LEAF_BIT) {
        rank_leaf(places, node);
        return;
    }
    tree_sum_up(places, node->children[0]);
    tree_sum_up(places, node->children[1]);
    sum_children(places, node);
}

bool tree_update(places *places, uint32_t leaf) {
    if (!rank_leaf(places, node_at(places, leaf)))
        return false;
    sum_upwards(places, node_at(places, leaf)->parent);
    return true;
}

static uint32_t nth_candidate(const places *places, const tree_node *node, uint32_t n) {
    while (node->bit != LEAF_BIT) {
        const tree_node *first = node_at(places, node->children[0]);
        uint32_t in_first = has_share(node, first) ? first->count : 0;
        node = node_at(places, node->children[n >= in_first]);
        n -= n >= in_first ? in_first : 0;
    }
    return node->area;
}

uint32_t tree_draw(const places *places, const open_areas *open, uint64_t random_bits) {
    const tree_node *node = node_at(places, open->root);
    if (open->rule == THRONG_RANDOM || open->count == 1)
        return nth_candidate(places, node,
                             random_below((uint32_t)(random_bits >> 32), node->count));
    double drawn = random_unit(random_bits) * node->weight;
    while (node->bit != LEAF_BIT) {
        const tree_node *first = node_at(places, node->children[0]);
        const tree_node *second = node_at(places, node->children[1]);
        double in_first = has_share(node, first) ? first->weight : 0;
        bool is_second = has_share(node, second) && drawn >= in_first;
        drawn -= is_second ? in_first : 0;
        node = is_second ? second : first;
    }
    return node->area;
}

void tree_list(const places *places, uint32_t number, uint32_t *areas) {
    const tree_node *node = node_at(places, number);
    if (node->bit == LEAF_BIT) {
        *areas = node->area;
        return;
    }
    FOR_ARRAY(child, node->children, 2)
        if (has_share(node, node_at(places, *child))) {
            tree_list(places, *child, areas);
            areas += node_at(places, *child)->count;
        }
}

void tree_validate(const places *places, uint32_t number) {
    const tree_node *node = node_at(places, number);
    if (node->bit == LEAF_BIT) {
        ASSERT(node->rank == rank_of(places, node), "whoever changes a candidate updates its leaf");
        ASSERT(descend(places, places->open_areas[node->action].root, key_of(places, node->area),
                       LEAF_BIT) == number,
               "an area's key leads to its leaf");
        return;
    }
    FOR_ARRAY(child, node->children, 2) {
        ASSERT(node_at(places, *child)->parent == number, "a node knows its parent");
        tree_validate(places, *child);
    }
    tree_node summed = *node;
    sum_children(places, &summed);
    ASSERT(summed.rank == node->rank && summed.count == node->count &&
               summed.weight == node->weight,
           "a node sums up its children");
}

static uint32_t first_leaf_under(const places *places, uint32_t node) {
    while (node != THRONG_NONE && node_at(places, node)->bit != LEAF_BIT)
        node = node_at(places, node)->children[0];
    return node;
}

static uint32_t leaf_after(const places *places, uint32_t node) {
    for (uint32_t parent; (parent = node_at(places, node)->parent) != THRONG_NONE; node = parent)
        if (node_at(places, parent)->children[0] == node)
            return first_leaf_under(places, node_at(places, parent)->children[1]);
    return THRONG_NONE;
}

uint32_t places_next_area(const places *places, uint32_t action, uint32_t *cursor) {
    const open_areas *open = &places->open_areas[action];
    if (!open->varies) {
        range listed = places->venue->areas_of[action];
        return ++*cursor < listed.count ? places->venue->area_lists[listed.first + *cursor]
                                        : THRONG_NONE;
    }
    *cursor =
        *cursor == THRONG_NONE ? first_leaf_under(places, open->root) : leaf_after(places, *cursor);
    return *cursor == THRONG_NONE ? THRONG_NONE : node_at(places, *cursor)->area;
}
