/* --report: one page that holds its own styles, scripts and data. web/data.d.ts describes the data.
 */
#include "common/host_needs.h"
#include "common/observer.h"
#include "common/page_file.h"
#include "inputs.h"
#include "scene/maps.h"
#include "scene/short_summary.h"
#include "scene/timeline.h"

#include <stdlib.h>

/* Made from web/ by the build. */
extern const unsigned char report_page[];
extern const size_t report_page_size;

/* These limits hold all but the replay and the maps to a few megabytes. Those have the room left:
 * the replay is thinned to one moment in FAIR_STRIDE, then the maps, and then the replay again. */
enum { MOST_BYTES = 9500000, MOST_POINTS = 40000, FAIR_STRIDE = 4 };

typedef struct report {
    output_file file;
    scene scene;
    timeline timeline;
    maps maps;
    inputs inputs;
    uint64_t nanoseconds_noted;
} report;

/* Takes over `data`. Returns null if memory ran out. */
static char *text_that_fits(json_t *data, report *self) {
    char *text = NULL;
    for (size_t stride = 1; stride <= MOST_MOMENTS;
         stride += stride < FAIR_STRIDE || !shrink_maps(&self->maps)) {
        free(text);
        data = with_member(data, "maps", maps_json(&self->maps, &self->scene, (known_maps){0}));
        data = with_member(data, "replay", replay_json(&self->timeline, stride));
        text = page_data_text(data);
        if (!text || report_page_size + size_in_page(text) <= MOST_BYTES)
            break;
    }
    json_decref(data);
    return text;
}

static exit_status write_report(void *state, run *current) {
    report *self = state;
    summary outcome;
    exit_status status = summarise(current, &outcome);
    if (status != EXIT_DONE)
        return status;
    json_t *data = json_pack("{s:o, s:o}", "file", file_name_json(current->path), "summary",
                             short_summary(&outcome));
    data = with_member(data, "inputs", inputs_json(&self->inputs, current));
    data = with_member(data, "missingHost",
                       host_needs_json(self->scene.scenario, outcome.stats.spawned > 0));
    json_t *scene = scene_json(&self->scene, MOST_PLACES, MOST_POINTS);
    area_list areas = areas_of(current->world);
    areas.count = areas.count < MOST_PLACES ? areas.count : MOST_PLACES;
    scene = with_member(scene, "areas", area_outlines_json(&self->scene, areas, MOST_POINTS));
    free(areas.ids);
    data = with_member(data, "scene", scene);
    bool is_ended = end_timeline(&self->timeline, &self->scene, current->ticks);
    data = with_members(data, is_ended ? timeline_json(&self->timeline, &self->scene) : NULL);
    end_maps(&self->maps, &self->scene);
    char *text = data ? text_that_fits(data, self) : NULL;
    if (!text)
        return fail_for_memory();
    put_page(&self->file, report_page, report_page_size, text);
    free(text);
    return EXIT_DONE;
}

static exit_status follow_tick(void *state, run *current, const throng_events *events) {
    report *self = state;
    uint64_t nanoseconds = current->times.total - self->nanoseconds_noted;
    self->nanoseconds_noted = current->times.total;
    return note_tick(&self->timeline, &self->scene, current->ticks, nanoseconds) &&
                   note_maps(&self->maps, &self->scene, events)
               ? EXIT_DONE
               : fail_for_memory();
}

static exit_status follow_edit(void *state, run *current) {
    report *self = state;
    return update_scene(&self->scene, current->world) && update_maps(&self->maps, &self->scene) &&
                   note_inputs(&self->inputs, current)
               ? EXIT_DONE
               : fail_for_memory();
}

static exit_status begin_report(void *state, run *current, const char *path) {
    report *self = state;
    if (!note_inputs(&self->inputs, current) || !update_scene(&self->scene, current->world) ||
        !update_maps(&self->maps, &self->scene) || !open_timeline(&self->timeline, &self->scene))
        return fail_for_memory();
    return open_output(&self->file, path);
}

static exit_status close_report(void *state) {
    report *self = state;
    close_timeline(&self->timeline);
    close_maps(&self->maps);
    free_inputs(&self->inputs);
    free_scene(&self->scene);
    return EXIT_DONE;
}

const observer report_observer = {.state_bytes = sizeof(report),
                                  .begin = begin_report,
                                  .after_tick = follow_tick,
                                  .after_edit = follow_edit,
                                  .end = write_report,
                                  .close = close_report};
