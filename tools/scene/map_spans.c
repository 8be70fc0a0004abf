/* Each edge of the floor is cut with the lines that it crosses. Going along a line, the crossings
 * then say how many polygons of each sort cover it. */
#include "map_spans.h"

#include <string.h>

enum { MOST_NESTED_DOORS = 16 };

/* Rooms that were drawn to touch may be this far apart, and walkers still pass. */
static const double touching_metres = 0.002;

/* An obstacle is closed and has no name, and so never opens. A door is any ground with a name. */
typedef enum cover { FLOOR, OBSTACLE, DOOR } cover;

typedef struct ring {
    const throng_point *points;
    size_t count;
    throng_point shift;
    bool is_hole;
    cover cover;
    uint32_t ground;
} ring;

typedef void ring_visitor(void *context, const ring *each);

static void visit_shape(const throng_polygons *shape, ring each, ring_visitor *visit,
                        void *context) {
    each.points = shape->points;
    for (size_t i = 0; each.points < shape->points + shape->point_count; i++) {
        each.count = shape->ring_count ? shape->rings[i].point_count : shape->point_count;
        each.is_hole = shape->ring_count && shape->rings[i].is_hole;
        visit(context, &each);
        each.points += each.count;
    }
}

static void visit_rings(const scene *viewed, ring_visitor *visit, void *context) {
    const throng_polygons *shape;
    for (uint32_t i = 0; (shape = throng_level_of(viewed->scenario, i)); i++)
        visit_shape(shape, (ring){.shift = on_map(&viewed->layout, i, 0, 0)}, visit, context);
    const throng_ground_def *def;
    for (uint32_t i = 0; (def = throng_ground_of(viewed->scenario, i)); i++) {
        bool is_door = def->name && *def->name;
        ring each = {.shift = on_map(&viewed->layout, def->level, 0, 0),
                     .cover = is_door ? DOOR : OBSTACLE,
                     .ground = is_door ? i : 0};
        if (is_door || def->state.closed)
            visit_shape(&def->shape, each, visit, context);
    }
}

static uint64_t hash_point(uint64_t hash, throng_point point) {
    uint64_t bits[2];
    memcpy(bits, &point, sizeof bits);
    return hash_number(hash_number(hash, bits[0]), bits[1]);
}

static void measure_ring(void *context, const ring *each) {
    floor_size *size = context;
    if (each->cover == FLOOR)
        size->square_metres +=
            fabs(signed_area(each->points, each->count)) * (each->is_hole ? -1 : 1);
    size->hash = hash_number(hash_point(size->hash, each->shift),
                             (uint64_t)each->ground << 3 | each->cover << 1 | each->is_hole);
    for (size_t i = 0; i < each->count; i++) {
        throng_point a = each->points[i], b = each->points[(i + 1) % each->count];
        size->wall_metres += hypot(b.x - a.x, b.y - a.y);
        size->hash = hash_point(size->hash, a);
    }
}

floor_size measure_floor(const scene *viewed) {
    floor_size size = {0};
    visit_rings(viewed, measure_ring, &size);
    return size;
}

typedef struct crossing {
    double at;
    uint32_t line, ground;
    cover cover;
    int change; /* 1 where the line enters the cover, and -1 where it leaves. */
} crossing;

typedef struct cutter {
    lattice points;
    bool along_columns;
    crossing *crossings; /* Null while they are only being counted. */
    size_t count;
} cutter;

/* Its x runs along the lines, and its y counts them. */
static throng_point in_lattice(const cutter *self, const ring *each, size_t index) {
    throng_point at = each->points[index % each->count];
    double x = (at.x + each->shift.x - self->points.origin.x) / self->points.pitch - 0.5;
    double y = (at.y + each->shift.y - self->points.origin.y) / self->points.pitch - 0.5;
    return self->along_columns ? (throng_point){y, x} : (throng_point){x, y};
}

static void cut_ring(void *context, const ring *each) {
    /* Ground may reach far beyond the floor, and so beyond any lattice. */
    static const double most_lines = 1 << 17;
    cutter *self = context;
    bool is_clockwise = signed_area(each->points, each->count) < 0;
    bool enters_upwards = (is_clockwise != each->is_hole) != self->along_columns;
    for (size_t i = 0; i < each->count; i++) {
        throng_point a = in_lattice(self, each, i), b = in_lattice(self, each, i + 1);
        uint32_t first = (uint32_t)fmin(fmax(ceil(fmin(a.y, b.y)), 0), most_lines);
        uint32_t end = (uint32_t)fmin(fmax(ceil(fmax(a.y, b.y)), 0), most_lines);
        for (uint32_t line = first; self->crossings && line < end; line++)
            self->crossings[self->count + line - first] =
                (crossing){a.x + (line - a.y) * (b.x - a.x) / (b.y - a.y), line, each->ground,
                           each->cover, (b.y > a.y) == enters_upwards ? 1 : -1};
        self->count += end - first;
    }
}

static int along_lines(const void *a, const void *b) {
    const crossing *left = a, *right = b;
    if (left->line != right->line)
        return left->line < right->line ? -1 : 1;
    if (left->at != right->at)
        return left->at < right->at ? -1 : 1;
    return (left->ground > right->ground) - (left->ground < right->ground);
}

static void add_span(span_list *spans, span next, double touching) {
    span *last = spans->count > 0 ? &spans->items[spans->count - 1] : NULL;
    next.is_joined = last && last->line == next.line && next.from - last->to <= touching;
    next.from = next.is_joined ? last->to : next.from;
    if (next.is_joined && last->door == next.door && last->has_odd_doors == next.has_odd_doors)
        last->to = next.to;
    else
        spans->items[spans->count++] = next;
}

/* The doors that a line is in. */
typedef struct door_set {
    struct {
        uint32_t ground;
        int depth;
    } doors[MOST_NESTED_DOORS];
    size_t count;
} door_set;

static void cross_door(door_set *self, const crossing *here) {
    size_t found = 0;
    while (found < self->count && self->doors[found].ground != here->ground)
        found++;
    if (found == MOST_NESTED_DOORS)
        return;
    if (found == self->count) {
        self->doors[self->count].ground = here->ground;
        self->doors[self->count++].depth = here->change;
    } else if ((self->doors[found].depth += here->change) == 0) {
        self->doors[found] = self->doors[--self->count];
    }
}

/* Later ground covers earlier. */
static uint32_t uppermost_door(const door_set *self) {
    uint32_t door = self->count > 0 ? 0 : THRONG_NONE;
    for (size_t i = 0; i < self->count; i++)
        door = self->doors[i].ground > door ? self->doors[i].ground : door;
    return door;
}

static void sweep(const cutter *self, span_list *spans) {
    door_set in = {0};
    int depths[DOOR] = {0};
    double touching = touching_metres / self->points.pitch;
    for (size_t i = 0; i + 1 < self->count; i++) {
        const crossing *here = &self->crossings[i], *next = here + 1;
        if (here->cover == DOOR)
            cross_door(&in, here);
        else
            depths[here->cover] += here->change;
        in.count = next->line == here->line ? in.count : 0;
        if (depths[FLOOR] > 0 && depths[OBSTACLE] <= 0 && next->at > here->at)
            add_span(spans,
                     (span){here->line, here->at, next->at, .door = uppermost_door(&in),
                            .has_odd_doors = in.count % 2},
                     touching);
    }
}

span_list find_spans(const scene *viewed, lattice points, bool along_columns) {
    cutter self = {points, .along_columns = along_columns};
    visit_rings(viewed, cut_ring, &self);
    self.crossings = malloc((self.count + 1) * sizeof *self.crossings);
    span_list spans = {self.crossings ? malloc((self.count + 1) * sizeof *spans.items) : NULL, 0};
    if (spans.items) {
        self.count = 0;
        visit_rings(viewed, cut_ring, &self);
        qsort(self.crossings, self.count, sizeof *self.crossings, along_lines);
        sweep(&self, &spans);
    }
    free(self.crossings);
    return spans;
}
