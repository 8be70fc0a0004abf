#include "support/scene.h"

#include <stdio.h>
#include <stdlib.h>

/* Tries twice, so that a test may make one allocation fail. */
#define MUST(function, ...)                                                                        \
    do {                                                                                           \
        throng_error error;                                                                        \
        throng_status status = function(__VA_ARGS__, &error);                                      \
        if ((status == THRONG_NO_MEMORY ? function(__VA_ARGS__, &error) : status) != THRONG_OK)    \
            fail_msg("%s", error.message);                                                         \
    } while (0)

scene open_scene(void) {
    scene s = {.def = throng_default_world()};
    s.def.times_journeys = true;
    MUST(throng_builder_create, NULL, &s.builder);
    MUST(throng_set_tick, s.builder, 1);
    return s;
}

void close_scene(scene *s) {
    throng_world_destroy(s->stage.world);
    throng_builder_destroy(s->builder);
    free(s->diary);
}

static double one_unless_set(double value) {
    return value == 0 ? 1 : value;
}

void define_fact(throng_builder *builder, throng_fact_def def) {
    def.size = sizeof def;
    def.most = def.most ? def.most : 1;
    MUST(throng_add_fact, builder, &def);
}

void define_global(throng_builder *builder, throng_global_def def) {
    def.size = sizeof def;
    MUST(throng_add_global, builder, &def);
}

void define_action(throng_builder *builder, throng_action_def def) {
    def.size = sizeof def;
    def.cost = one_unless_set(def.cost);
    MUST(throng_add_action, builder, &def);
}

void define_task(throng_builder *builder, throng_task_def def) {
    def.size = sizeof def;
    MUST(throng_add_task, builder, &def);
}

void define_kind(throng_builder *builder, throng_kind_def def) {
    def.size = sizeof def;
    MUST(throng_add_kind, builder, &def);
}

void define_entry(throng_builder *builder, throng_entry_def def) {
    def.size = sizeof def;
    MUST(throng_add_entry, builder, &def);
}

void define_area(throng_builder *builder, throng_area_def def) {
    def.size = sizeof def;
    def.weight = one_unless_set(def.weight);
    MUST(throng_add_area, builder, &def);
}

void define_event(throng_builder *builder, throng_event_def def) {
    def.size = sizeof def;
    def.at = def.when || def.count_in || def.enters ? -1 : def.at;
    def.count_most = def.count_least > def.count_most ? UINT32_MAX : def.count_most;
    def.count_most = def.count_in ? def.count_most : UINT32_MAX;
    def.share = one_unless_set(def.share);
    def.speed_factor = one_unless_set(def.speed_factor);
    MUST(throng_add_event, builder, &def);
}

void drop(scene *s, throng_kind kind, const char *name) {
    MUST(throng_drop, s->builder, kind, name);
}

void edit(scene *s) {
    MUST(throng_edit, s->stage.world, s->builder);
    s->stage.scenario = throng_world_scenario(s->stage.world);
}

void set_open(scene *s, throng_kind kind, const char *name, bool open) {
    MUST(throng_set_open, s->stage.world, kind, index_of(s->stage.scenario, kind, name), open);
}

static void note(scene *s, throng_agent agent, const char *word, throng_kind kind, uint32_t index) {
    if (s->diary_lines == s->diary_room) {
        s->diary_room = 2 * s->diary_room + 64;
        diary_line *longer = realloc(s->diary, s->diary_room * sizeof *longer);
        assert_non_null(longer);
        s->diary = longer;
    }
    diary_line *line = &s->diary[s->diary_lines++];
    *line =
        (diary_line){(uint32_t)s->stage.events.tick, info_of(&s->stage, agent).number, agent, ""};
    const char *name = kind == THRONG_AREA ? throng_area_name(s->stage.world, index)
                                           : throng_name(s->stage.scenario, kind, index);
    snprintf(line->words, sizeof line->words, "%s %s", word, name ? name : "");
}

typedef struct flag_word {
    unsigned flag;
    const char *word;
} flag_word;

static void note_spawn(scene *s, throng_agent agent) {
    const throng_events *events = &s->stage.events;
    uint32_t number = info_of(&s->stage, agent).number;
    for (size_t i = 0; i < events->arrival_count; i++)
        if (number - events->arrivals[i].first < events->arrivals[i].count)
            note(s, agent, "spawn", THRONG_ENTRY, events->arrivals[i].entry);
}

static void note_event(scene *s, size_t place) {
    static const flag_word words[] = {
        {THRONG_COMPLETED, "end"},   {THRONG_BROKEN, "broken"},
        {THRONG_FAILED, "failed"},   {THRONG_REDIRECTED, "redirected"},
        {THRONG_GAVE_UP, "gave up"}, {THRONG_DISPLACED, "displaced"},
        {THRONG_STICKS, "stuck"},    {THRONG_RESUMED, "resume"},
        {THRONG_FINISHED, "finish"}, {THRONG_LEFT, "left"}};
    const throng_events *events = &s->stage.events;
    throng_agent agent = events->agents[place];
    if (events->flags[place] & THRONG_SPAWNED)
        note_spawn(s, agent);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (events->flags[place] & words[i].flag)
            note(s, agent, words[i].word, THRONG_ACTION, events->ended[place]);
    if (events->flags[place] & THRONG_BEGAN)
        note(s, agent, "begin", THRONG_ACTION, events->begun[place]);
    if (events->areas && events->areas[place] != THRONG_NONE)
        note(s, agent, "head", THRONG_AREA, events->areas[place]);
}

static void note_visit(scene *s, const throng_visit *visit) {
    static const flag_word words[] = {{THRONG_ENTERED, "enter"},
                                      {THRONG_QUEUED, "queue"},
                                      {THRONG_SERVED, "serve"},
                                      {THRONG_DIVERTED, "divert"}};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (visit->flags & words[i].flag)
            note(s, visit->agent, words[i].word, THRONG_AREA, visit->area);
}

static int by_number(const void *left, const void *right) {
    const diary_line *a = left, *b = right;
    return (a->number > b->number) - (a->number < b->number);
}

static void play_tick(scene *s) {
    size_t first = s->diary_lines;
    MUST(throng_tick, s->stage.world, &s->stage.events);
    for (size_t place = 0; place < s->stage.events.count; place++)
        note_event(s, place);
    for (size_t i = 0; i < s->stage.events.visit_count; i++)
        note_visit(s, &s->stage.events.visits[i]);
    if (s->diary_lines > first)
        qsort(s->diary + first, s->diary_lines - first, sizeof *s->diary, by_number);
}

void describe(scene *s, const char *yaml) {
    throng_builder_destroy(s->builder);
    s->builder = builder_from(yaml);
}

void play_until(scene *s, uint64_t tick) {
    if (!s->stage.world) {
        throng_scenario *scenario = NULL;
        MUST(throng_compile, s->builder, &scenario);
        s->stage = open_stage(scenario, &s->def);
        throng_scenario_release(scenario);
    }
    for (uint64_t next = stats_of(&s->stage).ticks; next < tick; next++)
        play_tick(s);
}

bool tells_of(const diary_line *line, const char *query) {
    return strncmp(line->words, query, strlen(query)) == 0;
}

text who_and_when(const scene *s, const char *query) {
    text told = {""};
    for (size_t i = 0; i < s->diary_lines; i++)
        if (tells_of(&s->diary[i], query))
            text_join(&told, " ",
                      text_format("%u%c", s->diary[i].tick, 'a' + s->diary[i].number).chars);
    return told;
}

size_t how_often(const scene *s, const char *query) {
    size_t count = 0;
    for (size_t i = 0; i < s->diary_lines; i++)
        count += tells_of(&s->diary[i], query);
    return count;
}

const throng_agent *agent_called(const scene *s, char letter) {
    for (size_t i = 0; i < s->diary_lines; i++)
        if (s->diary[i].number == (uint32_t)(letter - 'a'))
            return &s->diary[i].agent;
    fail_msg("there is no agent %c", letter);
    return NULL;
}

uint32_t fact_of(const scene *s, char letter, const char *fact) {
    stage spotlit = s->stage;
    spotlit.hero = *agent_called(s, letter);
    return hero_fact(&spotlit, fact);
}

throng_area_stats area_stats(const scene *s, const char *area) {
    throng_area_stats stats;
    uint32_t id;
    MUST(throng_find_area, s->stage.world, area, &id);
    MUST(throng_get_area_stats, s->stage.world, id, &stats);
    return stats;
}

throng_journey_stats journey_stats(const scene *s, const char *goal) {
    throng_journey_stats stats;
    MUST(throng_get_journey_stats, s->stage.world, index_of(s->stage.scenario, THRONG_GOAL, goal),
         &stats);
    return stats;
}
