/* Inside a world an area is a dense index, and hosts see its id. */
#include "places/places.h"

static void show_chosen(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const places *places = context;
    FOR_ARRAY(area, places->chosen.items + begin, end - begin)
        *area = places_area_id(places, *area);
}

static void show_visits(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const places *places = context;
    FOR_ARRAY(visit, places->visits.items + begin, end - begin)
        visit->area = places_area_id(places, visit->area);
}

void places_show_ids(places *places) {
    size_t chosen = places->chosen.count, visits = places->visits.count;
    if (chosen > 0)
        parallel_for(places->team, chosen, chosen, show_chosen, places);
    if (visits > 0)
        parallel_for(places->team, visits, visits, show_visits, places);
}
