/* Switches that are set by hand, and the record of when. */
#include "state.h"
#include "throng/venue.h"

#include <math.h>

/* Turns a global on or off, or opens or closes an area or a piece of ground. */
typedef struct toggle {
    enum { OF_GLOBAL, OF_AREA, OF_GROUND } kind;
    uint32_t index;
    bool on;
} toggle;

static bool find_ground(const throng_viewer *self, const char *name, uint32_t *index) {
    const throng_ground_def *each;
    for (*index = 0; (each = throng_ground_of(self->scene.scenario, *index)); ++*index)
        if (each->name && strcmp(each->name, name) == 0)
            return true;
    return false;
}

/* False if there is no such switch. */
static bool read_toggle(const throng_viewer *self, json_t *written, toggle *result) {
    const char *name;
    int is_global, on;
    if (json_unpack(written, "{s:s, s:b, s:b}", "name", &name, "global", &is_global, "on", &on) !=
        0)
        return false;
    *result = (toggle){is_global ? OF_GLOBAL : OF_AREA, 0, on};
    if (is_global ? throng_find(self->scene.scenario, THRONG_GLOBAL, name, &result->index, NULL) ==
                        THRONG_OK
                  : find_labelled_area(self->scene.world, name, &result->index))
        return true;
    result->kind = OF_GROUND;
    return !is_global && throng_is_walking(self->scene.world) &&
           find_ground(self, name, &result->index);
}

static bool is_on(const throng_viewer *self, toggle which) {
    if (which.kind == OF_GLOBAL)
        return throng_get_global(self->scene.world, which.index);
    if (which.kind == OF_GROUND)
        return !ground_state_of(self->scene.world, which.index).closed;
    return area_stats_of(self->scene.world, which.index).open;
}

static throng_status set_switch(throng_viewer *self, toggle which, throng_error *error) {
    throng_world *world = self->scene.world;
    if (which.kind == OF_GLOBAL)
        return throng_set_global(world, which.index, which.on, error);
    if (which.kind == OF_AREA)
        return throng_set_open(world, THRONG_AREA, which.index, which.on, error);
    throng_ground_state state = ground_state_of(self->scene.world, which.index);
    state.closed = !which.on;
    return throng_set_ground(world, which.index, &state, error);
}

/* The ticks that are to run before the switch is set; negative if its time is past. */
static double ticks_until(const throng_viewer *self, const json_t *record) {
    return round(json_number_value(json_object_get(record, "seconds")) /
                 throng_tick_seconds(self->scene.scenario)) -
           (double)ticks_run(self);
}

void replay_switches(throng_viewer *self) {
    toggle each;
    throng_error error;
    for (size_t i = 0; !has_failed(self) && i < json_array_size(self->switches); i++) {
        json_t *record = json_array_get(self->switches, i);
        if (ticks_until(self, record) == 0 && read_toggle(self, record, &each) &&
            set_switch(self, each, &error) != THRONG_OK)
            self->failure = error;
    }
}

/* Setting a switch back before the next tick cancels the record of it. Returns false if memory ran
 * out. */
static bool record_switch(throng_viewer *self, json_t *written, toggle changed) {
    toggle each;
    size_t index = 0;
    for (json_t *record;
         (record = json_array_get(self->switches, index)) && ticks_until(self, record) <= 0;
         index++)
        if (ticks_until(self, record) == 0 && read_toggle(self, record, &each) &&
            each.kind == changed.kind && each.index == changed.index)
            return json_array_remove(self->switches, index) == 0;
    return json_array_insert_new(
               self->switches, index,
               with_real(json_deep_copy(written), "seconds", seconds_run(self))) == 0;
}

json_t *answer_switch(throng_viewer *self, json_t *question) {
    toggle changed;
    throng_error error;
    if (!read_toggle(self, question, &changed))
        return refusal("there is no such global, area or door");
    if (is_on(self, changed) == changed.on)
        return json_object();
    if (set_switch(self, changed, &error) != THRONG_OK)
        return refusal_for(&error);
    /* No scenario's event can name an area that a host has created. */
    if (!self->has_text || (changed.kind == OF_AREA && !name_of(self, THRONG_AREA, changed.index)))
        return json_object();
    self->has_unsaved_edits = true;
    return record_switch(self, question, changed) ? json_object() : NULL;
}

json_t *switch_states(const throng_viewer *self) {
    json_t *states = json_array();
    toggle each;
    for (size_t i = 0; i < json_array_size(self->switches); i++)
        states = with_item(states, read_toggle(self, json_array_get(self->switches, i), &each)
                                       ? json_boolean(is_on(self, each))
                                       : json_null());
    return states;
}
