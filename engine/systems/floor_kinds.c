/* The bodies and habits that walkers have from their kinds. */
#include "systems/floor_parts.h"

static const walking_kind *kind_of(const throng_world *world, uint32_t row) {
    return walking_kind_of(world->scenario, world->crowd.columns.words, row);
}

float draw_radius(const throng_world *world, uint32_t row, uint64_t random_bits) {
    return radius_drawn(&world->scenario->floor, kind_of(world, row), random_bits);
}

static unsigned own_habits(const throng_world *world, uint32_t row) {
    const walking_kind *kind = kind_of(world, row);
    return kind ? kind->habits : 0;
}

void give_habits(const throng_world *world, uint32_t leader) {
    throng_walk *walk = world->floor.walk;
    unsigned shared = 0;
    for (uint32_t row = leader; row != THRONG_NONE; row = next_member(world, leader, row))
        shared |= own_habits(world, row) & AVOIDS_STEPS;
    for (uint32_t row = leader; row != THRONG_NONE; row = next_member(world, leader, row)) {
        unsigned habits = own_habits(world, row) | shared;
        if (walk_has(walk, row) && walk->walkers.rows[row].habits != habits)
            walk_set_habits(walk, row, habits);
    }
}

void renew_habits(const throng_world *world) {
    const columns *columns = &world->crowd.columns;
    for (uint32_t row = 0; row < columns->used; row++)
        if (!bit_get(columns->vacant, row) && walker_of(world, row)->is_placed &&
            !has_group_leader(world, walker_of(world, row)))
            give_habits(world, row);
}
