/* Changing the world from the page: a new text for its scenario, or a switch thrown by hand. */
#include "scene/base64.h"
#include "server.h"
#include "show.h"
#include "throng/results.h"
#include "throng/venue.h"

#include <stdlib.h>

/* Turns a global on or off, or opens or closes an area or a piece of ground. */
typedef struct toggle {
    enum { OF_GLOBAL, OF_AREA, OF_GROUND } kind;
    uint32_t index;
    bool on;
} toggle;

static bool find_ground(const show *self, const char *name, uint32_t *index) {
    const throng_ground_def *each;
    for (*index = 0; (each = throng_ground_of(self->scene.scenario, *index)); ++*index)
        if (each->name && strcmp(each->name, name) == 0)
            return true;
    return false;
}

/* False if there is no such switch. */
static bool read_toggle(const show *self, json_t *written, toggle *result) {
    const char *name;
    int is_global, on;
    if (json_unpack(written, "{s:s, s:b, s:b}", "name", &name, "global", &is_global, "on", &on) !=
        0)
        return false;
    *result = (toggle){is_global ? OF_GLOBAL : OF_AREA, 0, on};
    if (throng_find(self->scene.scenario, is_global ? THRONG_GLOBAL : THRONG_AREA, name,
                    &result->index, NULL) == THRONG_OK)
        return true;
    result->kind = OF_GROUND;
    return !is_global && throng_is_walking(self->scene.world) &&
           find_ground(self, name, &result->index);
}

static throng_ground_state ground_state(const show *self, uint32_t ground) {
    throng_ground_state state = {0};
    (void)throng_get_ground(self->scene.world, ground, &state, NULL);
    return state;
}

static bool is_on(const show *self, toggle which) {
    if (which.kind == OF_GLOBAL)
        return throng_get_global(self->scene.world, which.index);
    if (which.kind == OF_GROUND)
        return !ground_state(self, which.index).closed;
    throng_area_stats area = {0};
    (void)throng_get_area_stats(self->scene.world, which.index, &area, NULL);
    return area.open;
}

static throng_status throw_switch(show *self, toggle which, throng_error *error) {
    throng_world *world = self->scene.world;
    if (which.kind == OF_GLOBAL)
        return throng_set_global(world, which.index, which.on, error);
    if (which.kind == OF_AREA)
        return throng_set_open(world, THRONG_AREA, which.index, which.on, error);
    throng_ground_state state = ground_state(self, which.index);
    state.closed = !which.on;
    return throng_set_ground(world, which.index, &state, error);
}

void restore_switches(show *self) {
    toggle each;
    throng_error error;
    for (size_t i = 0; self->status == EXIT_DONE && i < json_array_size(self->switches); i++)
        if (read_toggle(self, json_array_get(self->switches, i), &each) &&
            throw_switch(self, each, &error) != THRONG_OK)
            self->status = fail_with(&error);
}

/* Throwing a switch back cancels the record of it. Returns false if memory ran out. */
static bool record_switch(show *self, json_t *written, toggle thrown) {
    toggle each;
    for (size_t i = 0; i < json_array_size(self->switches); i++)
        if (read_toggle(self, json_array_get(self->switches, i), &each) &&
            each.kind == thrown.kind && each.index == thrown.index)
            return each.on == thrown.on || json_array_remove(self->switches, i) == 0;
    return json_array_append_new(self->switches, json_deep_copy(written)) == 0;
}

json_t *answer_switch(show *self, json_t *question) {
    toggle thrown;
    throng_error error;
    if (!read_toggle(self, question, &thrown))
        return refusal("there is no such global, area or door");
    if (is_on(self, thrown) == thrown.on)
        return json_object();
    if (throw_switch(self, thrown, &error) != THRONG_OK)
        return refusal_for(&error);
    return record_switch(self, question, thrown) ? json_object() : NULL;
}

/* The switches that are recorded, each with the way that it stands now. */
static json_t *switch_states(const show *self) {
    json_t *states = json_array();
    toggle each;
    for (size_t i = 0; i < json_array_size(self->switches); i++)
        states = with_item(states, read_toggle(self, json_array_get(self->switches, i), &each)
                                       ? json_boolean(is_on(self, each))
                                       : json_null());
    return states;
}

/* An edit that drops a global or an area, or changes how it starts, overrules its switch. */
static throng_status edit_world(show *self, throng_builder *builder, throng_error *error) {
    json_t *before = switch_states(self);
    throng_status status = throng_edit(self->scene.world, builder, error);
    if (status == THRONG_OK)
        adopt_world(self, self->scene.world, false);
    json_t *after = switch_states(self);
    for (size_t i = json_array_size(before); after && i-- > 0;)
        if (!json_equal(json_array_get(before, i), json_array_get(after, i)))
            json_array_remove(self->switches, i);
    json_decref(before);
    json_decref(after);
    return status;
}

json_t *answer_edit(show *self, json_t *question) {
    const char *text;
    json_int_t edition;
    if (json_unpack(question, "{s:s, s:I}", "text", &text, "edition", &edition) != 0)
        return refusal("an edit is a `text`, and the `edition` that it was made from");
    if (edition != self->edition)
        return refusal("the scenario has just been changed elsewhere; try again");
    if (strlen(text) > MOST_EDITABLE_BYTES)
        return refusal("a scenario can be edited here only up to 1 MiB");
    source edited = {strdup(text), strlen(text), true, self->source.side_files};
    if (!edited.bytes)
        return NULL;
    reading read;
    throng_error error;
    throng_status status = read_source(&edited, self->def, &read, &error);
    if (status == THRONG_OK)
        status = edit_world(self, read.builder, &error);
    release_reading(&read);
    free(status == THRONG_OK ? self->source.bytes : edited.bytes);
    if (status != THRONG_OK)
        return refusal_for(&error);
    self->source = edited;
    return json_object();
}

static json_t *settings_json(const show *self) {
    json_t *settings = json_array();
    for (char **each = self->def->parameters; !self->source.is_edited && each && *each; each++)
        settings = with_item(settings, json_string(*each));
    return settings;
}

static json_t *warnings_json(const show *self) {
    json_t *warnings = json_array();
    throng_error each;
    for (size_t i = 0; i < MOST_LISTED && throng_warning(self->scene.scenario, i, &each); i++)
        warnings = with_item(
            warnings, json_pack("{s:s, s:i}", "message", each.message, "line", (int)each.line));
    return warnings;
}

json_t *answer_source(show *self, json_t *question) {
    (void)question;
    if (self->source.size > MOST_EDITABLE_BYTES)
        return refusal("this scenario is over 1 MiB, so it can be watched here but not edited");
    json_t *result = outline_json(&self->source);
    result = with_member(result, "edition", json_integer(self->edition));
    result = with_member(result, "bytes", base64_json(self->source.bytes, self->source.size));
    result = with_member(result, "settings", settings_json(self));
    result = with_member(result, "warnings", warnings_json(self));
    return with_member(result, "switches", json_deep_copy(self->switches));
}
