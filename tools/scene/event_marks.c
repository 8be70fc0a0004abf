#include "event_marks.h"

#include "throng/firings.h"
#include "throng/stations.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Merging can always get down to one mark for each source, so there must be fewer of those. */
enum { MOST_SOURCES = 2000, MOST_MARKS = 4000, MERGED_MARKS = 3000, FEW_FIRINGS = 16 };
enum { SOURCE_ROOM = MOST_SOURCES + 2 }; /* With one each for other events and other vehicles. */

/* Returns THRONG_NONE if memory ran out. */
static uint32_t source_named(event_marks *self, const char *name, bool is_vehicle) {
    json_t *numbers = self->numbers[is_vehicle];
    size_t count = json_array_size(self->sources);
    if (count >= MOST_SOURCES && !json_object_get(numbers, name))
        name = is_vehicle ? "Other vehicles" : "Other events";
    const json_t *known = json_object_get(numbers, name);
    if (known)
        return (uint32_t)json_integer_value(known);
    json_t *source = json_pack("{s:s, s:b}", "name", name, "isVehicle", is_vehicle);
    return json_array_append_new(self->sources, source) == 0 &&
                   json_object_set_new(numbers, name, json_integer((json_int_t)count)) == 0
               ? (uint32_t)count
               : THRONG_NONE;
}

static uint32_t source_of(event_marks *self, const throng_scenario *scenario, throng_firing fired) {
    if (fired.event == THRONG_NONE)
        return source_named(self, throng_vehicle_name(scenario, fired.vehicle), true);
    const char *name = throng_name(scenario, THRONG_EVENT, fired.event);
    char numbered[32];
    snprintf(numbered, sizeof numbered, "event %" PRIu32, fired.event + 1);
    return source_named(self, name[0] ? name : numbered, false);
}

/* Joins the marks of one source that start within the same span of `merge_seconds`. */
static void merge_marks(event_marks *self) {
    event_mark *latest[SOURCE_ROOM] = {0};
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++) {
        event_mark mark = self->marks[i], *before = latest[mark.source];
        if (before &&
            floor(before->first / self->merge_seconds) == floor(mark.first / self->merge_seconds)) {
            before->last = mark.last;
            before->count += mark.count;
        } else {
            latest[mark.source] = &self->marks[kept];
            self->marks[kept++] = mark;
        }
    }
    self->count = kept;
}

static void make_room(event_marks *self, double tick_seconds) {
    self->merge_seconds = fmax(self->merge_seconds, tick_seconds);
    for (merge_marks(self); self->count > MERGED_MARKS; merge_marks(self))
        self->merge_seconds *= 2;
}

static bool add_mark(event_marks *self, const throng_scenario *scenario, throng_firing fired) {
    uint32_t source = source_of(self, scenario, fired);
    if (source == THRONG_NONE)
        return false;
    if (self->count == MOST_MARKS)
        make_room(self, throng_tick_seconds(scenario));
    double seconds = (double)fired.tick * throng_tick_seconds(scenario);
    self->marks[self->count++] = (event_mark){source, fired.tick, 1, seconds, seconds};
    self->next_tick = fired.tick + 1;
    return true;
}

static bool open_marks(event_marks *self) {
    if (!self->marks) {
        self->marks = calloc(MOST_MARKS, sizeof *self->marks);
        self->sources = json_array();
        self->numbers[0] = json_object();
        self->numbers[1] = json_object();
    }
    if (self->marks && self->sources && self->numbers[0] && self->numbers[1])
        return true;
    free_event_marks(self);
    return false;
}

bool note_event_marks(event_marks *self, const throng_world *world) {
    throng_firing few[FEW_FIRINGS], *firings = few;
    size_t count = throng_list_firings(world, self->next_tick, few, FEW_FIRINGS);
    if (count == 0)
        return true;
    if (count > FEW_FIRINGS && (firings = calloc(count, sizeof *firings)))
        throng_list_firings(world, self->next_tick, firings, count);
    bool is_noted = firings && open_marks(self);
    while (is_noted && count > 0)
        is_noted = add_mark(self, throng_world_scenario(world), firings[--count]);
    if (firings != few)
        free(firings);
    return is_noted;
}

/* Of a merged mark that the cut goes through, only the first firing is certain to come before. */
void cut_event_marks(event_marks *self, uint64_t ticks, double seconds) {
    while (self->count > 0 && self->marks[self->count - 1].first_tick >= ticks)
        self->count--;
    for (size_t i = 0; i < self->count; i++) {
        event_mark *mark = &self->marks[i];
        if (mark->last >= seconds)
            *mark = (event_mark){mark->source, mark->first_tick, 1, mark->first, mark->first};
    }
    self->next_tick = ticks < self->next_tick ? ticks : self->next_tick;
    self->merge_seconds = self->count > 0 ? self->merge_seconds : 0;
}

void free_event_marks(event_marks *self) {
    free(self->marks);
    json_decref(self->sources);
    json_decref(self->numbers[0]);
    json_decref(self->numbers[1]);
    *self = (event_marks){0};
}

json_t *event_marks_json(const event_marks *self) {
    json_t *list = json_array();
    for (size_t i = 0; i < self->count; i++) {
        const event_mark *mark = &self->marks[i];
        json_t *times = json_pack("{s:f, s:f, s:I}", "first", mark->first, "last", mark->last,
                                  "count", (json_int_t)mark->count);
        json_t *source = json_incref(json_array_get(self->sources, mark->source));
        list = with_item(list, with_members(times, source));
    }
    return list;
}
