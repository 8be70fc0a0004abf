/* A venue that a test builds in code and then plays, keeping a diary of all that happens. Its ticks
 * last a second, and its agents are called a, b, c and so on, in order of spawning. */
#ifndef SUPPORT_SCENE_H
#define SUPPORT_SCENE_H

#include "support/stage.h"

typedef struct diary_line {
    uint32_t tick, number;
    throng_agent agent;
    char words[48];
} diary_line;

typedef struct scene {
    throng_builder *builder;
    throng_world_def def; /* Read when the scene is first played. */
    stage stage;
    diary_line *diary;
    size_t diary_lines, diary_room;
} scene;

scene open_scene(void);
void close_scene(scene *s);
/* Gives the scene these definitions in place of those that it has. `yaml` is as for builder_from.
 */
void describe(scene *s, const char *yaml);

/* Defines a test that is given a new scene, `s`. */
#define SCENE_TEST(name)                                                                           \
    static void name##_in(scene *s);                                                               \
    TEST(name) {                                                                                   \
        scene fresh = open_scene();                                                                \
        name##_in(&fresh);                                                                         \
        close_scene(&fresh);                                                                       \
    }                                                                                              \
    static void name##_in(scene *s)

/* Each takes a name and then designated fields. A field left at zero gets its default. */
#define FACT(s, ...) define_fact((s)->builder, (throng_fact_def){.name = __VA_ARGS__})
#define GLOBAL(s, ...) define_global((s)->builder, (throng_global_def){.name = __VA_ARGS__})
#define ACTION(s, ...) define_action((s)->builder, (throng_action_def){.name = __VA_ARGS__})
#define TASK(s, ...) define_task((s)->builder, (throng_task_def){.name = __VA_ARGS__})
#define KIND(s, ...) define_kind((s)->builder, (throng_kind_def){.name = __VA_ARGS__})
#define ENTRY(s, ...) define_entry((s)->builder, (throng_entry_def){.name = __VA_ARGS__})
#define AREA(s, ...) define_area((s)->builder, (throng_area_def){.name = __VA_ARGS__})
#define EVENT(s, ...) define_event((s)->builder, (throng_event_def){.name = __VA_ARGS__})

/* Sets a list and the count that follows it. */
#define LIST(type, ...) (const type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}) / sizeof(type)
#define STEPS(text) .methods = LIST(throng_method_def, {.steps = (text), .weight = 1})
#define FIXED(value)                                                                               \
    { .distribution = THRONG_FIXED, .a = (value) }
#define UNIFORM(least, most)                                                                       \
    { .distribution = THRONG_UNIFORM, .a = (least), .b = (most) }
#define POINT(x, y)                                                                                \
    { (const double[]){x, y}, 1 }

void define_fact(throng_builder *builder, throng_fact_def def);
void define_global(throng_builder *builder, throng_global_def def);
void define_action(throng_builder *builder, throng_action_def def);
void define_task(throng_builder *builder, throng_task_def def);
void define_kind(throng_builder *builder, throng_kind_def def);
void define_entry(throng_builder *builder, throng_entry_def def);
void define_area(throng_builder *builder, throng_area_def def);
void define_event(throng_builder *builder, throng_event_def def);
void drop(scene *s, throng_kind kind, const char *name);

/* Runs until this tick is next. */
void play_until(scene *s, uint64_t tick);
/* Gives the world the builder's definitions. */
void edit(scene *s);
void set_open(scene *s, throng_kind kind, const char *name, bool open);

/* The diary's words are "spawn ENTRY"; "begin", "end", "broken", "failed", "redirected", "gave up"
 * or "displaced", and then the action; "head", "enter", "queue", "serve" or "divert", and then the
 * area; and "stuck", "resume", "finish" and "left". A query matches the lines that it starts. */
text who_and_when(const scene *s, const char *query); /* "0a 0b 3c" */
size_t how_often(const scene *s, const char *query);
bool tells_of(const diary_line *line, const char *query);

#define assert_diary(s, query, expected) assert_string_equal(who_and_when(s, query).chars, expected)
#define assert_near(value, expected, tolerance)                                                    \
    assert_float_equal((double)(value), expected, tolerance)

const throng_agent *agent_called(const scene *s, char letter);
uint32_t fact_of(const scene *s, char letter, const char *fact);
throng_area_stats area_stats(const scene *s, const char *area);
throng_journey_stats journey_stats(const scene *s, const char *goal);

#endif
