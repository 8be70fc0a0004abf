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

static uint64_t ticks_of(const throng_viewer *self, const json_t *record) {
    return (uint64_t)round(json_number_value(json_object_get(record, "seconds")) /
                           throng_tick_seconds(self->scene.scenario));
}

bool replay_switch(throng_viewer *self, json_t *record) {
    toggle thrown;
    throng_error error;
    if (read_toggle(self, record, &thrown) && is_on(self, thrown) != thrown.on) {
        if (set_switch(self, thrown, &error) != THRONG_OK)
            self->failure = error;
        return true;
    }
    for (size_t i = json_array_size(self->switches); i-- > 0;)
        if (json_array_get(self->switches, i) == record)
            json_array_remove(self->switches, i);
    return false;
}

void schedule_switches(throng_viewer *self) {
    change_list *changes = &self->history.changes;
    while (changes->count > changes->applied)
        remove_change(changes, changes->count - 1);
    for (size_t i = 0; !has_failed(self) && i < json_array_size(self->switches); i++) {
        json_t *record = json_array_get(self->switches, i);
        uint64_t ticks = ticks_of(self, record);
        if (ticks <= ticks_run(self))
            continue;
        if (reserve_change(changes))
            insert_change(changes, changes->count, (change){ticks, .toggle = json_incref(record)});
        else
            lack_memory(&self->failure);
    }
}

/* The index of a record of the same switch in this same tick, or else of the first later record. */
static size_t place_of_record(const throng_viewer *self, toggle changed, bool *is_same) {
    toggle each;
    size_t index = 0;
    uint64_t now = ticks_run(self);
    *is_same = false;
    for (json_t *record;
         (record = json_array_get(self->switches, index)) && ticks_of(self, record) <= now; index++)
        if ((*is_same = ticks_of(self, record) == now && read_toggle(self, record, &each) &&
                        each.kind == changed.kind && each.index == changed.index))
            break;
    return index;
}

/* Setting a switch back before the next tick cancels the record of it. Returns false if memory ran
 * out. */
static bool record_switch(throng_viewer *self, json_t *added, toggle changed) {
    bool is_same;
    size_t index = place_of_record(self, changed, &is_same);
    return (is_same ? json_array_remove(self->switches, index)
                    : json_array_insert(self->switches, index, added)) == 0;
}

/* A door that is shut and opened again has still turned walkers aside. So the world comes to this
 * tick anew, without the switch. */
static json_t *undo_switch(throng_viewer *self, size_t index) {
    change_list *changes = &self->history.changes;
    for (size_t i = changes->applied; i-- > 0;) {
        if (changes->items[i].toggle == json_array_get(self->switches, index)) {
            remove_change(changes, i);
            changes->applied--;
        }
    }
    json_array_remove(self->switches, index);
    self->has_unsaved_edits = true;
    forget_after(self, ticks_run(self));
    return replay_to_present(self, &self->failure) == THRONG_OK ? json_object() : NULL;
}

/* Returns null if memory ran out. */
static json_t *throw_switch(throng_viewer *self, json_t *record, toggle changed) {
    throng_error error;
    if (set_switch(self, changed, &error) != THRONG_OK)
        return refusal_for(&error);
    note_change(self,
                (change){ticks_run(self), .toggle = self->owns_world ? json_incref(record) : NULL});
    /* No scenario's event can name an area that a host has created. */
    if (!self->has_text || (changed.kind == OF_AREA && !name_of(self, THRONG_AREA, changed.index)))
        return json_object();
    self->has_unsaved_edits = true;
    return record_switch(self, record, changed) ? json_object() : NULL;
}

json_t *answer_switch(throng_viewer *self, json_t *question) {
    toggle changed;
    if (is_seeking(self))
        return refuse_while_seeking();
    if (!read_toggle(self, question, &changed))
        return refusal("there is no such global, area or door");
    if (is_on(self, changed) == changed.on)
        return json_object();
    bool is_undone;
    size_t index = place_of_record(self, changed, &is_undone);
    if (is_undone && can_rewind(self) && !self->is_over)
        return undo_switch(self, index);
    json_t *record = with_real(json_deep_copy(question), "seconds", seconds_run(self));
    json_t *answer = record && reserve_change(&self->history.changes)
                         ? throw_switch(self, record, changed)
                         : NULL;
    json_decref(record);
    return answer;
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
