/* Places a drawing's blocks, and applies the rules for layers to all that they hold. */
#include "sketch.h"

#include "choices.h"
#include "dxf.h"
#include "notes.h"
#include "texts.h"

enum { MOST_PLACED_POINTS = 50000000, MOST_NESTED_BLOCKS = 100 };

typedef struct transform {
    point3 x, y, z, origin;
} transform;

/* What an entity takes from the block references that it lies in. */
typedef struct context {
    transform place;
    size_t layer; /* Stands for layer 0. */
    const char *block;
    const char *left_out; /* Why all of it is, or null. */
    role kind;
    size_t door; /* As in a stroke. */
    bool is_wanted, is_areas;
} context;

typedef struct layer_use {
    layer_choice choice;
    role kind;
} layer_use;

typedef struct placer {
    const dxf *drawing;
    layer_use *layers;
    role *block_roles;
    double *block_points; /* How many each block comes to, or 0 if not yet counted. */
    box clip;
    sketch result;
} placer;

static point3 turned(const transform *by, point3 p) {
    return (point3){by->x.x * p.x + by->y.x * p.y + by->z.x * p.z,
                    by->x.y * p.x + by->y.y * p.y + by->z.y * p.z,
                    by->x.z * p.x + by->y.z * p.y + by->z.z * p.z};
}

static point3 placed(const transform *by, point3 p) {
    p = turned(by, p);
    return (point3){p.x + by->origin.x, p.y + by->origin.y, p.z + by->origin.z};
}

static transform combined(const transform *outer, const transform *inner) {
    return (transform){turned(outer, inner->x), turned(outer, inner->y), turned(outer, inner->z),
                       placed(outer, inner->origin)};
}

static point3 unit_vector(point3 v) {
    double length = sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
    return length > 0 ? (point3){v.x / length, v.y / length, v.z / length} : (point3){0, 0, 1};
}

static point3 unit_cross(point3 a, point3 b) {
    return unit_vector(
        (point3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x});
}

/* DXF's arbitrary axis algorithm. A normal that points down mirrors the block. */
static transform plane_of(point3 normal) {
    point3 z = unit_vector(normal);
    bool is_upright = fabs(z.x) < 1.0 / 64 && fabs(z.y) < 1.0 / 64;
    point3 x = unit_cross(is_upright ? (point3){0, 1, 0} : (point3){0, 0, 1}, z);
    return (transform){x, unit_cross(z, x), z, {0, 0, 0}};
}

/* An array's spacing turns with the block, but is not scaled. */
static transform transform_of(const dxf_insert *insert, point3 base, size_t column, size_t row) {
    double angle = insert->degrees * M_PI / 180;
    point3 scale = insert->scale;
    transform sizing = {{scale.x, 0, 0},
                        {0, scale.y, 0},
                        {0, 0, scale.z},
                        {(double)column * insert->spacing.x - base.x * scale.x,
                         (double)row * insert->spacing.y - base.y * scale.y, -base.z * scale.z}};
    transform turning = {
        {cos(angle), sin(angle), 0}, {-sin(angle), cos(angle), 0}, {0, 0, 1}, insert->at};
    transform plane = plane_of(insert->normal), in_plane = combined(&turning, &sizing);
    return combined(&plane, &in_plane);
}

/* Counts without placing, so that a small file of nested arrays is refused at once. */
static double count_points(placer *self, const dxf_entity *entity, int depth) {
    double count = 1;
    for (size_t i = 0; i < entity->path_count; i++)
        count += (double)self->drawing->paths.items[entity->first_path + i].count;
    if (!entity->insert)
        return count;
    const dxf_block *block = &self->drawing->blocks.items[entity->insert->block];
    if (depth == MOST_NESTED_BLOCKS)
        stop(EXIT_BAD_INPUT, "block %s holds itself, or blocks are nested over %d deep",
             block->name, MOST_NESTED_BLOCKS);
    double *known = &self->block_points[entity->insert->block];
    if (*known == 0) {
        for (size_t i = 0; i < block->count; i++)
            count +=
                count_points(self, &self->drawing->entities.items[block->first + i], depth + 1);
        *known = count;
    }
    return *known * (double)entity->insert->columns * (double)entity->insert->rows;
}

static void add_path(placer *self, const dxf_entity *entity, dxf_path path, const context *in) {
    const char *layer = self->drawing->layers.items[in->layer].name;
    stroke line = {.points = lasting_array(path.count, sizeof(point)),
                   .count = path.count,
                   .layer = layer,
                   .block = in->block,
                   .kind = in->is_areas ? ROLE_ZONE : in->kind,
                   .door = in->is_areas ? 0 : in->door,
                   .is_fill = entity->kind == ENTITY_FILL,
                   .is_named = self->layers[in->layer].choice.is_named,
                   .is_for_table = in->is_areas,
                   .height = INFINITY};
    bool is_inside = true;
    for (size_t i = 0; i < path.count; i++) {
        point3 p = placed(&in->place, self->drawing->points.items[path.first + i]);
        line.points[i] = (point){p.x, p.y};
        line.height = fmin(line.height, p.z);
        is_inside = is_inside && box_holds(self->clip, line.points[i]);
    }
    double scale = sqrt(fabs(in->place.x.x * in->place.y.y - in->place.x.y * in->place.y.x));
    line.width = entity->size * scale;
    if (!is_inside)
        tally("left out what is not wholly inside --clip", layer);
    else if (entity->kind == ENTITY_TEXT)
        PUSH(&self->result.labels, (label){line.points[0], entity->text, layer, line.width});
    else
        PUSH(&self->result.strokes, line);
}

/* A block reference on a layer that is merely off still shows what it holds on other layers. */
static const char *why_hidden(const placer *self, const dxf_entity *entity, size_t index) {
    const dxf_layer *layer = &self->drawing->layers.items[index];
    layer_choice choice = self->layers[index].choice;
    if (entity->is_on_paper)
        return "left out paper space";
    if (entity->is_invisible)
        return "left out invisible entities";
    if (choice.is_areas)
        return NULL;
    if (choice.is_refused)
        return "left out by --without";
    if (!choice.is_named && !choice.is_added &&
        (layer->is_frozen || (layer->is_off && !entity->insert)))
        return "left out layers that are off or frozen (--with LAYER takes one)";
    return NULL;
}

static const char *why_unused(const placer *self, const dxf_entity *entity, const context *in) {
    if (entity->kind == ENTITY_ANNOTATION)
        return "left out dimensions, leaders and other annotation";
    if (entity->kind != ENTITY_TEXT && !in->is_wanted && !in->is_areas)
        return "left out by --layers";
    if (entity->kind == ENTITY_UNKNOWN || entity->path_count == 0)
        return lasting_text("warning: left out %.30s entities that cannot be read (explode any "
                            "that are walls)",
                            printable_text(entity->type));
    bool is_broken = entity->style == STYLE_OF_LAYER
                         ? self->drawing->layers.items[in->layer].is_broken_line
                         : entity->style == STYLE_BROKEN;
    if (is_broken && entity->kind == ENTITY_CURVE && !in->is_areas && !is_area_role(in->kind) &&
        !self->layers[in->layer].choice.is_named)
        return "left out centre lines and hidden lines (--with LAYER takes them)";
    return NULL;
}

static void place_entity(placer *self, const dxf_entity *entity, context in);

static void place_block(placer *self, const dxf_insert *insert, context in) {
    const dxf_block *block = &self->drawing->blocks.items[insert->block];
    if (!block->is_defined && block->count == 0 && !in.left_out)
        tally(lasting_text("warning: left out block %s, which is not in the file (bind external "
                           "references before saving)",
                           block->name),
              self->drawing->layers.items[in.layer].name);
    if (block->name[0] != '*')
        in.block = block->name;
    transform outer = in.place;
    for (size_t copy = 0; copy < insert->rows * insert->columns; copy++) {
        transform own =
            transform_of(insert, block->base, copy % insert->columns, copy / insert->columns);
        in.place = combined(&outer, &own);
        if (self->block_roles[insert->block] == ROLE_DOOR)
            in.door = ++self->result.door_count;
        for (size_t i = 0; i < block->count; i++)
            place_entity(self, &self->drawing->entities.items[block->first + i], in);
    }
}

static void place_entity(placer *self, const dxf_entity *entity, context in) {
    if (entity->layer != LAYER_ZERO)
        in.layer = entity->layer;
    const layer_use *use = &self->layers[in.layer];
    if (!in.left_out)
        in.left_out = why_hidden(self, entity, in.layer);
    in.is_wanted = in.is_wanted || use->choice.is_wanted;
    in.is_areas = in.is_areas || use->choice.is_areas;
    if (in.kind != ROLE_DOOR && (use->kind != ROLE_PLAIN || use->choice.is_named))
        in.kind = use->kind;
    if (entity->insert) {
        place_block(self, entity->insert, in);
        return;
    }
    if (!in.left_out)
        in.left_out = why_unused(self, entity, &in);
    if (in.left_out)
        tally(in.left_out, self->drawing->layers.items[in.layer].name);
    for (size_t i = 0; !in.left_out && i < entity->path_count; i++)
        add_path(self, entity, self->drawing->paths.items[entity->first_path + i], &in);
}

sketch sketch_of(const dxf *drawing, const settings *asked) {
    placer self = {.drawing = drawing,
                   .layers = new_array(drawing->layers.count, sizeof(layer_use)),
                   .block_roles = new_array(drawing->blocks.count, sizeof(role)),
                   .block_points = new_array(drawing->blocks.count, sizeof(double)),
                   .clip = clip_box(asked)};
    for (size_t i = 0; i < drawing->layers.count; i++) {
        layer_use *use = &self.layers[i];
        use->choice = choice_of_layer(asked, drawing->layers.items[i].name);
        use->kind = role_of_name(drawing->layers.items[i].name);
        if ((use->choice.is_named || use->choice.is_added) && !shapes_the_floor(use->kind))
            use->kind = ROLE_PLAIN;
    }
    check_layer_options(asked);
    for (size_t i = 0; i < drawing->blocks.count; i++)
        self.block_roles[i] = role_of_name(drawing->blocks.items[i].name);
    double points = 0;
    FOR_EACH(index, &drawing->model)
        points += count_points(&self, &drawing->entities.items[*index], 0);
    if (points > MOST_PLACED_POINTS)
        stop(EXIT_LIMIT, "with its blocks in place the drawing has over %s points, the limit",
             grouped(MOST_PLACED_POINTS).text);
    const context model = {.place = plane_of((point3){0, 0, 1})};
    FOR_EACH(index, &drawing->model)
        place_entity(&self, &drawing->entities.items[*index], model);
    free(self.layers), free(self.block_roles), free(self.block_points);
    return self.result;
}
