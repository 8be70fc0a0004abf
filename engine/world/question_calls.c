/* The public calls on the choices that are left to the host. */
#include "places/assignment.h"
#include "world/batch.h"

#include <math.h>

enum { FRAMES_AN_ANSWER = 2 };

bool throng_asks_host(const throng_scenario *scenario, throng_kind kind, uint32_t subject) {
    if (kind == THRONG_ACTION)
        return subject < throng_count(scenario, kind) &&
               scenario->domain.actions[subject].asks_host;
    return kind == THRONG_TASK && subject < throng_count(scenario, THRONG_TASK) &&
           scenario->domain.goals[scenario->domain.generated_count + subject].ask_step != NO_STEPS;
}

typedef struct replies {
    const throng_agent *agents;
    const uint32_t *serials, *options;
    const double *scores; /* If null, each item is an answer by itself. */
    size_t count;
} replies;

/* The row of the item's agent, or THRONG_NONE if its question is not open. */
static uint32_t find_asker(const throng_world *world, const replies *replies, size_t item,
                           throng_question *question) {
    uint32_t row = row_of(&world->crowd.columns, replies->agents[item]);
    return row != THRONG_NONE && find_question(world, row, question) &&
                   question->serial == replies->serials[item]
               ? row
               : THRONG_NONE;
}

static throng_status check_area(const throng_world *world, uint32_t action, uint32_t id,
                                throng_error *error) {
    uint32_t area = places_area_index(&world->places, id);
    if (id != THRONG_NONE &&
        (area == THRONG_NONE || !list_contains(world->places.venue->areas[area].actions, action)))
        return REFUSE(error, "%u is not the id of an area of '%s'", id,
                      action_name(world->domain, action));
    return THRONG_OK;
}

static throng_status check_option(const throng_world *world, const throng_question *question,
                                  uint32_t option, throng_error *error) {
    if (question->kind == THRONG_ACTION)
        return check_area(world, question->subject, option, error);
    const goal *task = &world->domain->goals[world->domain->generated_count + question->subject];
    if (option != THRONG_NONE && option >= written_method_count(task))
        return REFUSE(error, "the methods of '%s' run from 0 to %u, not %u", task->name,
                      written_method_count(task) - 1, option);
    return THRONG_OK;
}

/* The cursor of an agent that has this answer, or 0 if memory ran out. */
static uint32_t answered_cursor(crowd *crowd, uint32_t row, uint32_t option) {
    frames *frames = &crowd->planner.frames;
    if (!planner_reserve_frames(&crowd->planner, FRAMES_AN_ANSWER))
        return 0;
    return frames_interrupt(
        frames, frames_answer(frames, frame_of_row(crowd, row), option == THRONG_NONE ? 0 : option),
        0);
}

/* Returns the end of the items that answer one question together. */
static size_t end_of_answer(const replies *replies, size_t first) {
    size_t end = first + 1;
    while (replies->scores && end < replies->count &&
           replies->agents[end] == replies->agents[first] &&
           replies->serials[end] == replies->serials[first])
        end++;
    return end;
}

/* An area that cannot take the agent is passed over. */
static uint32_t best_option(const throng_world *world, const replies *replies, size_t first,
                            size_t end, const throng_question *question) {
    size_t best = end;
    for (size_t item = first; end > first + 1 && item < end; item++) {
        uint32_t option = replies->options[item];
        if ((best == end || replies->scores[item] > replies->scores[best]) &&
            (question->kind == THRONG_TASK || option == THRONG_NONE ||
             places_can_take(&world->places, (uint32_t)question->agent - 1, question->subject,
                             places_area_index(&world->places, option))))
            best = item;
    }
    return replies->options[best == end ? first : best];
}

/* Checks every item and makes its frames, so that giving the answers cannot fail. */
static throng_status prepare_answers(throng_world *world, const replies *replies,
                                     throng_error *error) {
    size_t areas = 0;
    for (size_t item = 0; item < replies->count; item++) {
        throng_question question;
        uint32_t row = find_asker(world, replies, item, &question);
        if (replies->scores && isnan(replies->scores[item]))
            return REFUSE(error, "score %zu is not a number", item);
        if (row == THRONG_NONE)
            continue;
        TRY(check_option(world, &question, replies->options[item], error));
        areas += question.kind == THRONG_ACTION;
        TRY_MEMORY(error, question.kind == THRONG_ACTION ||
                              answered_cursor(&world->crowd, row, replies->options[item]) != 0);
    }
    TRY_MEMORY(
        error,
        areas == 0 ||
            (update_floor_distances(world) && crowd_prepare_orders(&world->crowd, areas) &&
             places_reserve_crews(&world->places, world->places.venue->has_crews ? areas : 0)));
    return MEMORY_STATUS(error, planner_reserve_frames(&world->crowd.planner, FRAMES_AN_ANSWER));
}

static throng_status give_answers(throng_world *world, const replies *replies, uint8_t *statuses,
                                  throng_error *error) {
    TRY(prepare_answers(world, replies, error));
    batch batch = {.world = world};
    for (size_t item = 0; item < replies->count;) {
        throng_question question;
        uint32_t row = find_asker(world, replies, item, &question);
        size_t end = end_of_answer(replies, item);
        uint32_t option =
            row == THRONG_NONE ? 0 : best_option(world, replies, item, end, &question);
        if (row != THRONG_NONE && question.kind == THRONG_ACTION)
            follow_answer(world, row, places_area_index(&world->places, option));
        else if (row != THRONG_NONE)
            crowd_restart_at(&world->crowd, row, answered_cursor(&world->crowd, row, option));
        for (; item < end; item++) {
            batch.stale += row == THRONG_NONE;
            if (statuses)
                statuses[item] = row == THRONG_NONE ? THRONG_STALE : THRONG_OK;
        }
    }
    return batch_status(&batch, replies->count, error);
}

throng_status throng_answer(throng_world *world, const throng_agent *agents,
                            const uint32_t *serials, const uint32_t *options, size_t count,
                            uint8_t *statuses, throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, (agents && serials && options) || count == 0);
    return give_answers(world, &(replies){agents, serials, options, NULL, count}, statuses, error);
}

throng_status throng_answer_by_score(throng_world *world, const throng_agent *agents,
                                     const uint32_t *serials, const uint32_t *options,
                                     const double *scores, size_t count, uint8_t *statuses,
                                     throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, (agents && serials && options && scores) || count == 0);
    return give_answers(world, &(replies){agents, serials, options, scores, count}, statuses,
                        error);
}

throng_status throng_get_questions(throng_world *world, const throng_question **questions,
                                   size_t *count, throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, questions && count);
    world->questions.open.count = 0;
    FOR_AGENTS(row, &world->crowd.columns) {
        throng_question question;
        if (find_question(world, row, &question))
            TRY_MEMORY(error, VECTOR_PUSH(&world->memory, &world->questions.open, question));
    }
    *questions = world->questions.open.items;
    *count = world->questions.open.count;
    return THRONG_OK;
}
