#include "serial_share.h"

#include "basics.h"
#include "tick_times.h"

#include <stdio.h>
#include <string.h>

enum { NAMED_PHASES = 3 };

static void add_span(time_split *split, const throng_span *span) {
    split->serial += span->serial_nanoseconds;
    split->shareable += span->shareable_nanoseconds;
}

static time_split *split_named(phase_splits *splits, const char *name) {
    size_t index = 0;
    while (index < splits->count && strcmp(splits->names[index], name) != 0)
        index++;
    if (index == MOST_PHASES)
        return NULL;
    if (index == splits->count)
        splits->names[splits->count++] = name;
    return &splits->phases[index];
}

time_split add_tick_spans(serial_share *self, const throng_span *spans, size_t count) {
    phase_splits *splits = self->first.count == 0 ? &self->first : &self->later;
    time_split tick = {0};
    for (const throng_span *span = spans; span < spans + count; span++) {
        time_split *phase = span->worker == THRONG_NONE ? split_named(splits, span->phase) : NULL;
        if (!phase)
            continue;
        add_span(phase, span);
        add_span(&splits->all, span);
        add_span(&tick, span);
    }
    return tick;
}

static double part_of(uint64_t nanoseconds, time_split whole) {
    return nanoseconds > 0 ? (double)nanoseconds / (double)(whole.serial + whole.shareable) : 0;
}

double serial_part(time_split split) {
    return part_of(split.serial, split);
}

phrase most_serial_phases(const phase_splits *splits) {
    phrase list = {""};
    phase_splits rest = *splits;
    for (size_t named = 0; named < NAMED_PHASES; named++) {
        size_t most = 0, used = strlen(list.text);
        for (size_t i = 1; i < rest.count; i++)
            most = rest.phases[i].serial > rest.phases[most].serial ? i : most;
        if (rest.phases[most].serial == 0)
            break;
        snprintf(list.text + used, sizeof list.text - used, "%s%s %.2f%%", named > 0 ? ", " : "",
                 rest.names[most], 100 * part_of(rest.phases[most].serial, rest.all));
        rest.phases[most].serial = 0;
    }
    return list;
}

static json_t *split_json(time_split split, time_split whole) {
    return json_pack("{s:f, s:f, s:f}", "share", part_of(split.serial, whole), "serial_ms",
                     milliseconds(split.serial), "shareable_ms", milliseconds(split.shareable));
}

static json_t *splits_json(const phase_splits *splits) {
    json_t *phases = json_object();
    for (size_t i = 0; i < splits->count; i++)
        phases = with_member(phases, splits->names[i], split_json(splits->phases[i], splits->all));
    return with_member(split_json(splits->all, splits->all), "phases", phases);
}

json_t *serial_share_json(const serial_share *self) {
    json_t *both = with_member(json_object(), "first", splits_json(&self->first));
    return with_member(both, "later", splits_json(&self->later));
}
