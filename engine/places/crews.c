#include "places/crews.h"

#include "places/stock.h"

/* The link to the area's partial crew for the action, or else the 0 that ends the area's list. */
static uint32_t *link_at_area(const places *places, uint32_t area, uint32_t action) {
    uint32_t *link = &places->crews.of_area[area];
    while (*link != 0 && partial_crew_at(places, *link)->action != action)
        link = &partial_crew_at(places, *link)->next;
    return link;
}

partial_crew *places_partial_crew(const places *places, uint32_t area, uint32_t action) {
    return partial_crew_at(places, *link_at_area(places, area, action));
}

bool places_reserve_crews(places *places, size_t count) {
    return VECTOR_RESERVE(places->arena.memory, &places->crews.partial,
                          places->crews.partial.count + count);
}

static void add_record(places *places, uint32_t row, uint32_t size, uint32_t area,
                       uint32_t action) {
    crews *all = &places->crews;
    uint32_t link = all->unused != 0 ? all->unused : (uint32_t)++all->partial.count;
    ASSERT(link <= all->partial.capacity, "places_reserve_crews made room");
    partial_crew *crew = partial_crew_at(places, link);
    all->unused = all->unused != 0 ? crew->next : 0;
    *crew = (partial_crew){row, size, area, action, all->of_area[area]};
    all->of_area[area] = link;
    all->counts[action]++;
    places_update_share(places, area);
}

static void drop_record(places *places, partial_crew *crew) {
    crews *all = &places->crews;
    uint32_t *here = link_at_area(places, crew->area, crew->action), link = *here;
    *here = crew->next;
    all->counts[crew->action]--;
    crew->next = all->unused;
    all->unused = link;
    places_update_share(places, crew->area);
}

/* The ring is kept in order of rows, so that it is the same however the crew came together. */
static void link_into_ring(const places *places, uint32_t row, uint32_t member) {
    uint32_t before = member;
    FOR_CREW(other, places, member)
        if (row - other < row - before)
            before = other;
    *crew_mate_at(places, row) = *crew_mate_at(places, before);
    *crew_mate_at(places, before) = row + 1;
}

void places_join_crew(places *places, uint32_t row, uint32_t area, uint32_t action) {
    partial_crew *crew = places_partial_crew(places, area, action);
    if (!crew) {
        *crew_mate_at(places, row) = row + 1;
        add_record(places, row, 1, area, action);
        places_reserve_goods(places, area, &places->domain->actions[action]);
        return;
    }
    link_into_ring(places, row, crew->row);
    if (++crew->size == places->domain->actions[action].crew)
        drop_record(places, crew);
}

void places_adopt_crew(places *places, uint32_t row, uint32_t size) {
    const visitor *visitor = visitor_at(places, row);
    const action *action = &places->domain->actions[visitor->action];
    if (size < action->crew)
        add_record(places, row, size, visitor->area, visitor->action);
    places_reserve_goods(places, visitor->area, action);
}

void places_disband(places *places, uint32_t row) {
    const visitor *visitor = visitor_at(places, row);
    partial_crew *crew = places_partial_crew(places, visitor->area, visitor->action);
    for (uint32_t member = row, next; (next = *crew_mate_at(places, member)) != 0;
         member = next - 1)
        *crew_mate_at(places, member) = 0;
    if (crew && *crew_mate_at(places, crew->row) == 0)
        drop_record(places, crew);
    places_free_goods(places, visitor->area, &places->domain->actions[visitor->action]);
}

bool places_is_crew_gathered(const places *places, uint32_t row) {
    uint32_t missing = places->domain->actions[visitor_at(places, row)->action].crew;
    FOR_CREW(member, places, row) {
        if (visitor_at(places, member)->stage != IN_QUEUE)
            return false;
        missing--;
    }
    return missing == 0;
}
