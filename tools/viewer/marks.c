/* The marks that a host draws on the map, and their kinds. */
#include "state.h"

#include <math.h>
#include <stdlib.h>

/* The first is in view, and is shared evenly among the kinds. The second is asked of the host. */
enum { MOST_DRAWN = 12000, MOST_MARKS = 1 << 22 };

/* For a host that names none. A mark's `is_danger` picks between them. */
static const throng_mark_kind plain_kinds[] = {
    {"Mark", THRONG_MARK_CIRCLE, .colour = 0x1A9A6C},
    {"Danger", THRONG_MARK_CIRCLE, .colour = 0xF2501E, .is_zone = true},
};

static const char *const shape_names[] = {
    [THRONG_MARK_CIRCLE] = "circle",     [THRONG_MARK_SQUARE] = "square",
    [THRONG_MARK_TRIANGLE] = "triangle", [THRONG_MARK_DIAMOND] = "diamond",
    [THRONG_MARK_STAR] = "star",         [THRONG_MARK_CROSS] = "cross",
    [THRONG_MARK_PLUS] = "plus",         [THRONG_MARK_HOUSE] = "house",
    [THRONG_MARK_FLAME] = "flame"};

throng_status take_mark_kinds(throng_viewer *self, throng_error *error) {
    size_t named = self->def.mark_kind_count, count = named ? named : COUNT_OF(plain_kinds);
    const throng_mark_kind *kinds = named ? self->def.mark_kinds : plain_kinds;
    if (!kinds || count > THRONG_MAX_MARK_KINDS)
        return refuse_call(error, "a viewer takes a list of up to 32 `mark_kinds`");
    self->mark_kinds = json_array();
    for (const throng_mark_kind *kind = kinds; self->def.mark && kind < kinds + count; kind++) {
        if (!kind->name || (size_t)kind->shape >= COUNT_OF(shape_names) || kind->colour > 0xFFFFFF)
            return refuse_call(error, "a kind of mark needs a `name`, a `shape` that is listed, "
                                      "and a `colour` up to 0xFFFFFF");
        json_error_t fault;
        json_t *copy = json_pack_ex(&fault, 0, "{s:s, s:s, s:i, s:b}", "name", kind->name, "shape",
                                    shape_names[kind->shape], "colour", (int)kind->colour, "isZone",
                                    kind->is_zone);
        if (!copy && json_error_code(&fault) == json_error_invalid_utf8)
            return refuse_call(error, "the `name` of a kind of mark must be UTF-8");
        self->mark_kinds = with_item(self->mark_kinds, copy);
    }
    return self->mark_kinds ? THRONG_OK : lack_memory(error);
}

typedef struct kept_mark {
    throng_point at;
    double radius;
    uint64_t hash; /* Of its index, so that the same marks are kept from one frame to the next. */
} kept_mark;

/* The marks of one kind. One in `every` of those in view is kept, and that is a power of two. */
typedef struct mark_sample {
    kept_mark *kept;
    size_t count, total;
    uint64_t every;
} mark_sample;

static void keep_mark(mark_sample *sample, size_t room, kept_mark mark) {
    while (sample->count == room) {
        sample->every *= 2;
        sample->count = 0;
        for (size_t i = 0; i < room; i++)
            if (sample->kept[i].hash % sample->every == 0)
                sample->kept[sample->count++] = sample->kept[i];
    }
    if (mark.hash % sample->every == 0)
        sample->kept[sample->count++] = mark;
}

static bool is_in_view(throng_point at, double radius, box window) {
    return isfinite(radius) && at.x + radius >= window.west && at.x - radius <= window.east &&
           at.y + radius >= window.south && at.y - radius <= window.north;
}

static void gather_marks(const throng_viewer *self, box window, mark_sample *samples, size_t room) {
    const throng_viewer_def *host = &self->def;
    size_t kinds = json_array_size(self->mark_kinds);
    throng_viewer_mark each = {0};
    for (size_t i = 0; i < MOST_MARKS && host->mark(host->context, i, &each); i++) {
        uint64_t kind = host->mark_kind_count > 0 ? each.kind : each.is_danger;
        if (kind >= kinds)
            continue;
        samples[kind].total++;
        throng_point at =
            on_map(&self->scene.layout, host->locate ? 0 : each.level, each.x, each.y);
        double radius = each.radius > 0 ? each.radius : 0;
        if (is_in_view(at, radius, window))
            keep_mark(&samples[kind], room, (kept_mark){at, radius, hash_number(i, 0) >> 32});
    }
}

static json_t *sample_json(const mark_sample *sample) {
    json_t *circles = json_array();
    for (const kept_mark *mark = sample->kept; mark < sample->kept + sample->count; mark++)
        circles = with_item(with_point(circles, mark->at), json_real(mark->radius));
    return json_pack("{s:I, s:I, s:o}", "total", (json_int_t)sample->total, "every",
                     (json_int_t)sample->every, "circles", circles);
}

json_t *with_marks(json_t *frame, const throng_viewer *self, box window) {
    size_t kinds = json_array_size(self->mark_kinds);
    if (kinds == 0)
        return frame;
    kept_mark *kept = malloc(MOST_DRAWN * sizeof *kept);
    if (!kept)
        return with_member(frame, "marks", NULL);
    size_t room = MOST_DRAWN / kinds;
    mark_sample samples[THRONG_MAX_MARK_KINDS];
    for (size_t i = 0; i < kinds; i++)
        samples[i] = (mark_sample){kept + i * room, .every = 1};
    gather_marks(self, window, samples, room);
    json_t *marks = json_array();
    for (size_t i = 0; i < kinds; i++)
        marks = with_item(marks, sample_json(&samples[i]));
    free(kept);
    return with_member(frame, "marks", marks);
}
