/* Going on through a ticket gate, for those who have nowhere to go next. */
#include "walk/queues/ticket_gates.h"

#define PAST_MOUTH 0.45F
/* They stand from so far beyond the mouth to twice that, and up to half that to either side. */
#define STANDING_GAP 2.5F

/* One who is served at a two-way gate stands short of its centre. */
static int exit_side(const throng_walk *walk, const passage *gate, vec at) {
    int side = gate_entry_side(walk, gate);
    return !(side == EITHER_SIDE ? side_at(gate, at) : side);
}

vec walk_point_past_gate(const throng_walk *walk, uint32_t row, uint32_t site) {
    const passage *gate = &walk->sites.items[site].passage;
    vec at = walk_point_or_gate(walk, row);
    if (!walk_is_inside_gate(walk, row, site))
        return at;
    int side = exit_side(walk, gate, at);
    return point_in(gate, side, (offset){gate->mouths[side] + PAST_MOUTH, 0});
}

void walk_pass_gate(throng_walk *walk, uint32_t row, uint32_t site) {
    if (!walk_is_inside_gate(walk, row, site))
        return;
    const passage *gate = &walk->sites.items[site].passage;
    int side = exit_side(walk, gate, walk_point(walk, row));
    uint64_t salt = draw(walk_salt(walk, FOR_SPOT, site), row);
    vec mouth = walk_point_past_gate(walk, row, site), spot = mouth;
    float out = 1 + (float)random_unit(draw(salt, 0));
    float right = (float)random_unit(draw(salt, 1)) - 0.5F;
    for (int quarters = 1; quarters <= 4; quarters++) {
        float gap = STANDING_GAP * (float)quarters / 4;
        vec further = point_in(gate, side, (offset){gate->mouths[side] + gap * out, gap * right});
        spot = terrain_is_clear(&walk->terrain, mouth, further) ? further : spot;
    }
    walk_send(walk, &row, 1, site, SETTLING);
    walk->walkers.gait.aim_x[walk->walkers.slots[row]] = spot.x;
    walk->walkers.gait.aim_y[walk->walkers.slots[row]] = spot.y;
}

bool walk_is_leaving_gate(const throng_walk *walk, uint32_t row) {
    if (!walk_has(walk, row))
        return false;
    const walker *walker = &walk->walkers.rows[row];
    return walker->intent == SETTLING && walk_has_site(walk, walker->site) &&
           is_ticket_gate(&walk->sites.items[walker->site]) &&
           walk_is_inside_gate(walk, row, walker->site);
}
