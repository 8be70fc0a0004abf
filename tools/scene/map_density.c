#include "map_density.h"

/* One person alone in this much is at level A on each of Fruin's scales. The margin is for the
 * rounding of areas. */
static const float wanted_square_metres = 4 - 0.01F;
/* Nothing further than this, or than the next square, is near. */
static const double furthest_metres = 8;

enum { MOST_FOUND = 512 };

typedef struct found_cell {
    uint32_t index;
    uint32_t distance; /* Squared, between the middles of the squares, in their sides. */
} found_cell;

typedef struct neighbour_search {
    const floor_cells *floor;
    const bool *is_shut;
    uint32_t reach;    /* In squares. */
    uint32_t *seen_by; /* By cell: one more than the last cell whose search found it. */
    index_list members;
} neighbour_search;

static bool is_in_shut_door(const neighbour_search *self, uint32_t index) {
    uint32_t door = self->floor->cells[index].door;
    return door != THRONG_NONE && self->is_shut[door];
}

static uint32_t squared_distance(const floor_cells *floor, const cell *a, const cell *b) {
    int columns = (int)floor->grid.columns;
    int east = (int)a->square % columns - (int)b->square % columns;
    int north = (int)a->square / columns - (int)b->square / columns;
    return (uint32_t)(east * east + north * north);
}

/* Spreads from the cell, nearest first, until it has enough floor. Cells that are as near as the
 * last are all taken, so that no direction is favoured. Returns the area. */
static float find_neighbourhood(neighbour_search *self, uint32_t origin) {
    const floor_cells *floor = self->floor;
    found_cell waiting[MOST_FOUND];
    waiting[0] = (found_cell){origin, 0};
    uint32_t count = 1, found = 1, radius = 0;
    bool is_shut = is_in_shut_door(self, origin);
    float area = 0;
    self->seen_by[origin] = origin + 1;
    while (count > 0) {
        uint32_t nearest = 0;
        for (uint32_t i = 1; i < count; i++)
            nearest = waiting[i].distance < waiting[nearest].distance ? i : nearest;
        found_cell next = waiting[nearest];
        if (next.distance > radius && area >= wanted_square_metres)
            break;
        waiting[nearest] = waiting[--count];
        radius = next.distance > radius ? next.distance : radius;
        area += floor->cells[next.index].square_metres;
        self->members.items[self->members.count++] = next.index;
        const index_lists *adjacent = &floor->adjacent;
        for (uint32_t at = adjacent->starts[next.index]; at < adjacent->starts[next.index + 1];
             at++) {
            uint32_t other = adjacent->items[at];
            if (self->seen_by[other] == origin + 1 || is_in_shut_door(self, other) != is_shut)
                continue;
            self->seen_by[other] = origin + 1;
            uint32_t distance =
                squared_distance(floor, &floor->cells[origin], &floor->cells[other]);
            if (distance <= self->reach * self->reach && found < MOST_FOUND) {
                waiting[count++] = (found_cell){other, distance};
                found++;
            }
        }
    }
    /* Someone who is caught in a door as it shuts is not in a crush. */
    return is_shut ? fmaxf(area, wanted_square_metres) : area;
}

static void free_lists(index_lists lists) {
    free(lists.starts);
    free(lists.items);
}

static bool invert_members(cell_density *self, uint32_t count) {
    const index_lists *members = &self->members;
    index_lists *inverse = &self->member_of;
    free_lists(*inverse);
    inverse->starts = calloc(count + 2, sizeof *inverse->starts);
    inverse->items = calloc(members->starts[count] + 1, sizeof *inverse->items);
    if (!inverse->starts || !inverse->items)
        return false;
    /* Each list's start is kept one place on, where filling the list moves it to its end. */
    for (uint32_t at = 0; at < members->starts[count]; at++)
        inverse->starts[members->items[at] + 2]++;
    for (uint32_t i = 0; i < count; i++)
        inverse->starts[i + 2] += inverse->starts[i + 1];
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t at = members->starts[i]; at < members->starts[i + 1]; at++)
            inverse->items[inverse->starts[members->items[at] + 1]++] = i;
    return true;
}

/* Finds the neighbourhood of each cell that is stale, and keeps the others. */
static bool renew_neighbourhoods(cell_density *self, const floor_cells *floor,
                                 const bool *is_stale) {
    neighbour_search search = {floor, self->is_shut,
                               (uint32_t)fmax(furthest_metres / floor->grid.side, 1),
                               .seen_by = calloc(floor->count + 1, sizeof *search.seen_by)};
    uint32_t *starts = calloc(floor->count + 1, sizeof *starts);
    index_list *list = &search.members;
    const index_lists old = self->members;
    bool has_room = starts && search.seen_by;
    for (uint32_t i = 0; has_room && i < floor->count; i++) {
        if (!(has_room = make_room_for(list, MOST_FOUND)))
            break;
        if (!is_stale || is_stale[i])
            self->square_metres[i] = find_neighbourhood(&search, i);
        else
            for (uint32_t at = old.starts[i]; at < old.starts[i + 1]; at++)
                list->items[list->count++] = old.items[at];
        starts[i + 1] = (uint32_t)list->count;
    }
    free(search.seen_by);
    free_lists(old);
    self->members = (index_lists){starts, list->items};
    return has_room && invert_members(self, floor->count);
}

bool open_cell_density(cell_density *self, const floor_cells *floor) {
    for (const cell *each = floor->cells; each < floor->cells + floor->count; each++)
        if (each->door != THRONG_NONE && each->door >= self->ground_count)
            self->ground_count = each->door + 1;
    size_t room = floor->count + 1;
    self->is_shut = calloc(self->ground_count + 1, sizeof *self->is_shut);
    self->square_metres = calloc(room, sizeof *self->square_metres);
    self->people = calloc(room, sizeof *self->people);
    self->people_near = calloc(room, sizeof *self->people_near);
    self->occupied = calloc(room, sizeof *self->occupied);
    self->reached = calloc(room, sizeof *self->reached);
    return self->is_shut && self->square_metres && self->people && self->people_near &&
           self->occupied && self->reached && renew_neighbourhoods(self, floor, NULL);
}

/* A door matters to the neighbourhoods that have one of its cells, or a cell beside one. */
static void mark_near_door(const cell_density *self, const floor_cells *floor, uint32_t in_door,
                           bool *is_stale) {
    const index_lists *adjacent = &floor->adjacent, *member_of = &self->member_of;
    for (uint32_t at = adjacent->starts[in_door]; at < adjacent->starts[in_door + 1]; at++) {
        uint32_t beside = adjacent->items[at];
        for (uint32_t i = member_of->starts[beside]; i < member_of->starts[beside + 1]; i++)
            is_stale[member_of->items[i]] = true;
    }
    is_stale[in_door] = true;
}

/* A crossing at a red light is still open floor to those who are on it. */
static bool is_shut_now(const scene *viewed, uint32_t ground) {
    return throng_ground_of(viewed->scenario, ground)->use != THRONG_CROSSING &&
           ground_state_of(viewed->world, ground).closed;
}

bool follow_doors(cell_density *self, const floor_cells *floor, const scene *viewed) {
    uint32_t same = 0;
    while (same < self->ground_count && self->is_shut[same] == is_shut_now(viewed, same))
        same++;
    if (same == self->ground_count)
        return true;
    bool *is_stale = calloc(floor->count + 1, sizeof *is_stale);
    if (!is_stale)
        return false;
    for (uint32_t i = 0; i < floor->count; i++) {
        uint32_t door = floor->cells[i].door;
        if (door != THRONG_NONE && self->is_shut[door] != is_shut_now(viewed, door))
            mark_near_door(self, floor, i, is_stale);
    }
    for (uint32_t i = same; i < self->ground_count; i++)
        self->is_shut[i] = is_shut_now(viewed, i);
    bool is_renewed = renew_neighbourhoods(self, floor, is_stale);
    free(is_stale);
    return is_renewed;
}

void close_cell_density(cell_density *self) {
    free_lists(self->members);
    free_lists(self->member_of);
    free(self->square_metres);
    free(self->is_shut);
    free(self->people);
    free(self->people_near);
    free(self->occupied);
    free(self->reached);
}

void forget_people(cell_density *self) {
    while (self->occupied_count > 0)
        self->people[self->occupied[--self->occupied_count]] = 0;
    while (self->reached_count > 0)
        self->people_near[self->reached[--self->reached_count]] = 0;
}

void add_up_neighbourhoods(cell_density *self) {
    const index_lists *member_of = &self->member_of;
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->occupied_count; i++) {
        uint32_t index = self->occupied[i], people = self->people[index];
        const uint32_t *end = member_of->items + member_of->starts[index + 1];
        for (const uint32_t *other = member_of->items + member_of->starts[index]; other < end;
             other++) {
            self->reached[count] = *other;
            count += self->people_near[*other] == 0;
            self->people_near[*other] += people;
        }
    }
    self->reached_count = count;
}
