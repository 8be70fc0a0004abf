/* Keeping the record for the page's maps, and handing it over a few periods at a time. */
#include "state.h"

static void follow_scene(throng_viewer *self) {
    if (self->mapped_edition != self->edition && !update_maps(&self->maps, &self->scene))
        lack_memory(&self->failure);
    self->mapped_edition = self->edition;
}

void record_maps(throng_viewer *self, const throng_events *events) {
    if (has_failed(self) || !(self->owns_world || self->wants_maps))
        return;
    follow_scene(self);
    if (!note_maps(&self->maps, &self->scene, events))
        lack_memory(&self->failure);
}

json_t *answer_maps(throng_viewer *self, json_t *question) {
    json_int_t edition = 0, changes = 0, periods = 0;
    int wants_present = false;
    if (json_unpack(question, "{s?I, s?I, s?I, s?b}", "edition", &edition, "changes", &changes,
                    "closed", &periods, "present", &wants_present) != 0)
        return refusal("maps are asked for with the `edition`, `changes` and `closed` of the last "
                       "answer, and a flag `present`");
    self->wants_maps = true;
    follow_scene(self);
    known_maps known = {(uint64_t)edition, (uint64_t)changes, (size_t)periods};
    json_t *found = maps_json(&self->maps, &self->scene, known);
    if (wants_present && self->maps.record)
        found = with_member(found, "present", present_map_json(&self->maps, &self->scene));
    return json_pack("{s:o}", "maps", found);
}
