/* A walk's connectors: their memory, their opening and closing, and their part in a pace. */
#include "walk/links/connectors.h"

#include "base/bits.h"
#include "walk/links/squeezing.h"

bool connectors_copy(throng_walk *walk, const throng_walk *base) {
    connector_set *own = &walk->connectors;
    bool done = true;
    FOR_EACH(link, base->links)
        done = done && VECTOR_PUSH(&walk->memory, &walk->links, *link);
    FOR_EACH(c, base->connectors.all)
        done = done && VECTOR_PUSH(&walk->memory, &own->all, *c);
    FOR_EACH(each, base->connectors.landings)
        done = done && VECTOR_PUSH(&walk->memory, &own->landings, *each);
    FOR_EACH(car, base->connectors.cars)
        done = done && VECTOR_PUSH(&walk->memory, &own->cars, *car);
    return done;
}

void connectors_release(throng_walk *walk) {
    connector_set *own = &walk->connectors;
    FOR_EACH(c, own->all)
        memory_release(&walk->memory, c->riders.items);
    RELEASE_ALL(&walk->memory, walk->links.items, own->all.items, own->landings.items,
                own->cars.items, own->passengers.items);
}

static void forget_those_gone(const throng_walk *walk, connector *c) {
    uint32_t kept = 0;
    c->heading[0] = c->heading[1] = 0;
    FOR_EACH(listed, c->riders) {
        if (!is_aboard(walk, listed))
            continue;
        const site_link *link = &walk->links.items[listed->link];
        c->heading[link->end < link->start]++;
        passenger_at(walk, listed->row)->index = kept;
        c->riders.items[kept++] = *listed;
    }
    c->riders.count = c->aboard = kept;
}

bool connectors_prepare(throng_walk *walk, size_t *riders) {
    connector_set *own = &walk->connectors;
    size_t rows = own->all.count > 0 ? walk->walkers.row_capacity : 0;
    if (!VECTOR_RESERVE(&walk->memory, &own->passengers, rows))
        return false;
    while (own->passengers.count < rows)
        own->passengers.items[own->passengers.count++] = (passenger){0};
    FOR_EACH(c, own->all) {
        size_t boarding = MIN((size_t)c->room + c->landing_count, walk->walkers.count);
        forget_those_gone(walk, c);
        *riders += c->riders.count;
        if (!VECTOR_RESERVE(&walk->memory, &c->riders, c->riders.count + boarding))
            return false;
    }
    return true;
}

/* A reversed link opens to routes at once, and people wait at it until the last rider is off. */
void walk_set_connector(throng_walk *walk, uint32_t index, bool is_open, bool is_reversed) {
    connector *c = &walk->connectors.all.items[index];
    ASSERT(c->is_reversible || !is_reversed, "a reversed connector has links for the way back");
    c->is_open = is_open;
    c->is_reversed = is_reversed;
    for (uint32_t i = c->first_link; i < c->first_link + c->link_count; i++) {
        bool goes_back = walk->links.items[i].end < walk->links.items[i].start;
        walk_set_link_open(walk, i, is_open && (c->is_two_way || goes_back == is_reversed));
    }
}

throng_status throng_walk_set_link(throng_walk *walk, uint32_t link, bool open, bool reversed,
                                   throng_error *error) {
    REQUIRE(error, walk);
    if (link >= walk->connectors.all.count)
        return REFUSE(error, "there is no link %u", link);
    if (reversed && !walk->connectors.all.items[link].is_reversible)
        return REFUSE(error, "link %u was not added as one-way and reversible", link);
    walk_set_connector(walk, link, open, reversed);
    return THRONG_OK;
}

static void list_asker(throng_walk *walk, uint32_t row) {
    const site_link *link = link_of(walk, row);
    if (!link->is_open)
        return;
    landing *start = landing_of(walk, connector_of(walk, link), link->start);
    passenger_at(walk, row)->index = start->first_asker;
    start->first_asker = row;
    start->askers++;
}

void connectors_run(throng_walk *walk) {
    connector_set *own = &walk->connectors;
    if (own->all.count == 0)
        return;
    uint64_t *boarding = walk->walkers.boarding;
    FOR_MARKED(row, boarding, walk->walkers.row_capacity / 64) {
        list_asker(walk, (uint32_t)row);
        boarding[row / 64] = 0;
    }
    FOR_EACH(c, own->all)
        (c->car_count > 0 ? lift_run : flight_run)(walk, c);
    FOR_EACH(end, own->landings)
        if (end->blocked_row != THRONG_NONE)
            change_places(walk, end);
    FOR_EACH(each, own->landings) {
        each->first_asker = each->blocked_row = THRONG_NONE;
        each->askers = 0;
    }
    squeeze_at_landings(walk);
}

bool connectors_are_at_rest(const throng_walk *walk) {
    FOR_EACH(c, walk->connectors.all)
        if (c->riders.count > 0)
            return false;
    FOR_EACH(car, walk->connectors.cars)
        if (car->phase != CAR_SHUT)
            return false;
    return true;
}

void connectors_validate(const throng_walk *walk) {
    FOR_EACH(link, walk->links)
        ASSERT(landing_of(walk, connector_of(walk, link), link->start)->site == link->from &&
                   landing_of(walk, connector_of(walk, link), link->end)->site == link->to &&
                   MAX(link->from, link->to) < walk->sites.count,
               "a link joins the sites of two landings");
    for (uint32_t row = 0; row < walk->connectors.passengers.count; row++)
        ASSERT(!walk_is_riding(walk, row) ||
                   (rider_of(walk, row)->row == row && !walk->walkers.rows[row].is_listed &&
                    walk->walkers.rows[row].gate == link_of(walk, row)->to),
               "a rider is on its connector's list alone, and bound for its link's end");
}
