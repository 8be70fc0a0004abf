/* Why agents are stuck. A tick keeps no reasons, so each distinct question is asked again here. */
#include "systems/area_objects.h"
#include "systems/floor_parts.h"
#include "walk/queues/ticket_gates.h"
#include "world/bar_reasons.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* These two limits keep a report on millions of unlike agents to about a second. */
enum { MOST_QUESTIONS = 1 << 14, MOST_REPORT_WORK = 200000000 };

typedef struct question {
    table_key key; /* Its label is the number of the reason. */
    uint64_t unused[2];
} question;

typedef struct diagnosis {
    throng_world *world;
    table questions;
    names reasons;
    uint64_t work;
} diagnosis;

static throng_status ask_again(diagnosis *diagnosis, uint32_t row, throng_error *why) {
    crowd *crowd = &diagnosis->world->crowd;
    planner *planner = &crowd->planner;
    const frame *stuck = frame_of_row(crowd, row);
    if (frame_index(stuck) == THRONG_LIMIT)
        return FAIL(why, THRONG_LIMIT, "the limit on work or on recursion was reached");
    if (diagnosis->work > MOST_REPORT_WORK)
        return FAIL(why, THRONG_NO_PLAN, "no plan exists, for too many different reasons to list");

    solver *solver = planner->workers[0].solver;
    situation situation = crowd_situation(crowd, 0, row, crowd->tick);
    position remaining = position_of(frame_get(&planner->frames, frame_parent(stuck)));
    horizon horizon = planner->approach == THRONG_MIN_HORIZON ? HORIZON_GREEDY : HORIZON_NEXT;
    solver->explains = true;
    outcome outcome = planner_solve_one(planner, &situation, THRONG_NONE, remaining, horizon);
    solver->explains = false;
    diagnosis->work += solver->work + 100;

    if (outcome == NEEDS_ROOM)
        return OUT_OF_MEMORY(why);
    if (outcome == SOLVED && will_be_woken(diagnosis->world, row))
        return FAIL(why, THRONG_NO_PLAN, "others have waited longer for what has been freed");
    if (outcome == SOLVED)
        return FAIL(why, THRONG_NO_PLAN, "there was no plan, but things have changed since");
    bar_explainer bars = bar_explainer_for(diagnosis->world, row);
    throng_status status = solver_explain(solver, outcome, planner->work_limit, &bars, why);
    diagnosis->work += bars.work;
    return status;
}

/* THRONG_NONE if memory ran out. */
static uint32_t find_reason(diagnosis *diagnosis, uint32_t row) {
    throng_world *world = diagnosis->world;
    question asked = {
        .key = {crowd_question(&world->crowd, row) ^ hash_own_bar_reasons(world, row),
                2 * frame_index(frame_of_row(&world->crowd, row)) + will_be_woken(world, row), 0}};
    uint32_t number = table_find(&diagnosis->questions, asked.key.owner, asked.key.bits);
    if (number != 0)
        return table_record(&diagnosis->questions, number)->label;

    throng_error why;
    if (ask_again(diagnosis, row, &why) == THRONG_NO_MEMORY)
        return THRONG_NONE;
    uint32_t reason = names_add(&diagnosis->reasons, &world->stuck_arena, text_of(why.message));
    if (reason == THRONG_NONE ||
        (reason == world->stuck_reasons.count &&
         !VECTOR_PUSH(&world->memory, &world->stuck_reasons,
                      (throng_stuck){.status = why.status,
                                     .reason = diagnosis->reasons.spellings.items[reason].start})))
        return THRONG_NONE;
    asked.key.label = reason;
    table_insert(&diagnosis->questions, &asked);
    return reason;
}

static bool count_reasons(diagnosis *diagnosis) {
    throng_world *world = diagnosis->world;
    for (uint32_t row = 0; row < world->crowd.columns.used; row++) {
        if (frame_mode_of(frame_of_row(&world->crowd, row)) != FRAME_STUCK)
            continue;
        if (!diagnosis->questions.records &&
            !table_resize(&diagnosis->questions, &world->memory, MOST_QUESTIONS))
            return false;
        uint32_t reason = find_reason(diagnosis, row);
        if (reason == THRONG_NONE)
            return false;
        world->stuck_reasons.items[reason].agents++;
    }
    return true;
}

/* Whether the walker has no way only because it avoids steps. */
static bool is_kept_by_steps(const throng_world *world, uint32_t row, hindrance hindrance) {
    const throng_walk *walk = world->floor.walk;
    return hindrance == NO_WAY && walk->walkers.rows[row].habits & AVOIDS_STEPS &&
           walk_can_reach(walk, walk_point(walk, row), site_of(world, row));
}

/* The gate line whose gate the agent has no way to, since it stands at its exit; or THRONG_NONE. */
static uint32_t opposing_line(const throng_world *world, uint32_t row) {
    const throng_walk *walk = world->floor.walk;
    const stations *stations = &world->scenario->stations;
    if (!walk_is_on_level(walk, row))
        return THRONG_NONE;
    const site *gate = &walk->sites.items[site_of(world, row)];
    if (!is_ticket_gate(gate) || is_before_gate(walk, &gate->passage, walk_point(walk, row)) ||
        terrain_position(&walk->terrain, gate->middle).level != walk_position(walk, row).level)
        return THRONG_NONE;
    for (uint32_t line = 0; line < stations->line_names.spellings.count; line++)
        if (list_contains(stations->line_areas[line], visitor_at(&world->places, row)->area))
            return line;
    return THRONG_NONE;
}

static const char *describe_hindrance(throng_world *world, uint32_t row, hindrance hindrance,
                                      uint32_t line) {
    const char *area = name_of_area(world, visitor_at(&world->places, row)->area);
    throng_position at = position_on_floor(world, row);
    char level[32] = "", minutes[32];
    if (world->scenario->floor.levels.count > 1 && at.level != THRONG_NONE)
        snprintf(level, sizeof level, " on level %u", at.level);
    snprintf(minutes, sizeof minutes, " for %d minutes", NO_PROGRESS_MINUTES);
    const char *lack =
        hindrance == NO_WAY ? "there is no way to" : "there has been no progress towards";
    char who[THRONG_MAX_NAME_BYTES + 32] = "";
    if (is_kept_by_steps(world, row, hindrance)) {
        const walking_kind *kind =
            walking_kind_of(world->scenario, world->crowd.columns.words, row);
        lack = "there is no step-free way to";
        if (kind && kind->habits & AVOIDS_STEPS)
            snprintf(who, sizeof who, " of the kind '%s'",
                     world->scenario->kind_names.spellings.items[kind->kind].start);
    }
    const throng_error *why =
        line != THRONG_NONE
            ? WARNING((source_location){0},
                      "there is no way into the gate line '%s', whose gates lead the other way; "
                      "one stands at (%.2f %.2f)%s",
                      throng_gate_line_name(world->scenario, line), at.x, at.y, level)
            : WARNING((source_location){0}, "%s the area '%s'%s; one%s stands at (%.2f %.2f)%s",
                      lack, area, hindrance == NO_WAY ? "" : minutes, who, at.x, at.y, level);
    return arena_text(&world->stuck_arena, why->message, strlen(why->message));
}

/* Walkers share a reason if they are kept from the same area, or gate line, in the same way. */
static bool count_hindrances(throng_world *world) {
    if (!world->floor.walk || !has_areas(world))
        return true;
    size_t first_line = (size_t)3 * venue_of(world)->area_count;
    uint32_t *reasons_plus_one =
        ARENA_NEW(&world->stuck_arena, uint32_t,
                  first_line + world->scenario->stations.line_names.spellings.count);
    for (uint32_t row = 0; reasons_plus_one && row < world->crowd.columns.used; row++) {
        hindrance hindrance = hindrance_of(world, row);
        if (hindrance == UNHINDERED)
            continue;
        uint32_t line = hindrance == NO_WAY ? opposing_line(world, row) : THRONG_NONE;
        size_t by_area = (size_t)3 * visitor_at(&world->places, row)->area + (hindrance == NO_WAY) +
                         is_kept_by_steps(world, row, hindrance);
        uint32_t *reason = &reasons_plus_one[line == THRONG_NONE ? by_area : first_line + line];
        if (*reason == 0) {
            throng_stuck first = {.status = THRONG_NO_PLAN,
                                  .reason = describe_hindrance(world, row, hindrance, line)};
            if (!first.reason || !VECTOR_PUSH(&world->memory, &world->stuck_reasons, first))
                return false;
            *reason = (uint32_t)world->stuck_reasons.count;
        }
        world->stuck_reasons.items[*reason - 1].agents++;
    }
    return reasons_plus_one;
}

static int commonest_first(const void *a, const void *b) {
    const throng_stuck *left = a, *right = b;
    if (left->agents != right->agents)
        return left->agents > right->agents ? -1 : 1;
    return strcmp(left->reason, right->reason);
}

throng_status throng_why_stuck(throng_world *world, const throng_stuck **reasons, size_t *count,
                               throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, reasons && count);
    arena_release(&world->stuck_arena);
    world->stuck_arena.memory = &world->memory;
    world->stuck_reasons.count = 0;
    diagnosis diagnosis = {.world = world};
    bool counted = count_reasons(&diagnosis) && count_hindrances(world);
    table_release(&diagnosis.questions, &world->memory);
    names_release(&diagnosis.reasons, &world->memory);
    TRY_MEMORY(error, counted);

    *reasons = world->stuck_reasons.items;
    *count = world->stuck_reasons.count;
    if (*count > 1)
        qsort(world->stuck_reasons.items, *count, sizeof **reasons, commonest_first);
    return THRONG_OK;
}
