/* Changing the world from the page: a new text for its scenario. */
#include "state.h"

#include <stdlib.h>

/* An edit that drops a global or an area, or changes how it starts, overrules its switch. */
static throng_status edit_world(throng_viewer *self, throng_builder *builder, throng_error *error) {
    json_t *before = switch_states(self);
    throng_status status = throng_edit(self->scene.world, builder, error);
    if (status == THRONG_OK)
        sync_with_world(self, self->scene.world, false);
    json_t *after = switch_states(self);
    for (size_t i = json_array_size(before); after && i-- > 0;)
        if (!json_equal(json_array_get(before, i), json_array_get(after, i)))
            json_array_remove(self->switches, i);
    json_decref(before);
    json_decref(after);
    return status;
}

static json_t *refuse_without_text(void) {
    return refusal("the viewer does not have the text of this world's scenario");
}

/* The text holds every edit so far, so one that is made in the past takes the place of later ones.
 */
static void record_edit(throng_viewer *self, reading *read, bool is_hidden) {
    change version = self->owns_world ? version_from(read, ticks_run(self)) : (change){0};
    version.is_hidden = is_hidden;
    note_change(self, version);
    if (self->owns_world)
        schedule_switches(self);
}

json_t *answer_edit(throng_viewer *self, json_t *question) {
    const char *text;
    json_int_t edition;
    if (json_unpack(question, "{s:s, s:I}", "text", &text, "edition", &edition) != 0)
        return refusal("an edit is a `text`, and the `edition` that it was made from");
    if (!self->has_text)
        return refuse_without_text();
    if (is_seeking(self))
        return refuse_while_seeking();
    if (edition != self->edition)
        return refusal("the scenario has just been changed elsewhere; try again");
    if (strlen(text) > MOST_EDITABLE_BYTES)
        return refusal("a scenario can be edited here only up to 1 MiB");
    if (!reserve_change(&self->history.changes))
        return NULL;
    bool only_fills_in =
        !self->source.is_edited && json_is_true(json_object_get(question, "fillsInSettings"));
    source edited = self->source;
    edited.bytes = strdup(text);
    edited.size = strlen(text);
    edited.is_edited = true;
    if (!edited.bytes)
        return NULL;
    reading read;
    throng_error error;
    throng_status status = read_source(&edited, &self->def, &read, &error);
    if (status == THRONG_OK)
        status = edit_world(self, read.builder, &error);
    if (status == THRONG_OK)
        record_edit(self, &read, only_fills_in);
    release_reading(&read);
    free(status == THRONG_OK ? self->source.bytes : edited.bytes);
    if (status != THRONG_OK)
        return refusal_for(&error);
    self->source = edited;
    self->has_unsaved_edits = true;
    return json_object();
}

json_t *answer_saved(throng_viewer *self, json_t *question) {
    (void)question;
    self->has_unsaved_edits = false;
    return json_object();
}

static json_t *settings_json(const throng_viewer *self) {
    json_t *settings = json_array();
    for (char **each = self->source.settings; !self->source.is_edited && *each; each++)
        settings = with_item(settings, json_string(*each));
    return settings;
}

static json_t *warnings_json(const throng_viewer *self) {
    json_t *warnings = json_array();
    throng_error each;
    for (size_t i = 0; i < MOST_LISTED && throng_warning(self->scene.scenario, i, &each); i++)
        warnings = with_item(
            warnings, json_pack("{s:s, s:i}", "message", each.message, "line", (int)each.line));
    return warnings;
}

json_t *answer_source(throng_viewer *self, json_t *question) {
    (void)question;
    if (!self->has_text)
        return refuse_without_text();
    if (self->source.size > MOST_EDITABLE_BYTES)
        return refusal("this scenario is over 1 MiB, so it can be watched here but not edited");
    json_t *result = yaml_nodes_json(&self->source);
    result = with_member(result, "edition", json_integer(self->edition));
    result = with_member(result, "bytes", base64_json(self->source.bytes, self->source.size));
    result = with_member(result, "settings", settings_json(self));
    result = with_member(result, "warnings", warnings_json(self));
    result = with_member(result, "unsaved", json_boolean(self->has_unsaved_edits));
    return with_member(result, "switches", json_deep_copy(self->switches));
}
