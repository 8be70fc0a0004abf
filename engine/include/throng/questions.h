/* Choices that a scenario leaves to the host.
 *
 * An agent that comes to such a choice has a THRONG_THINKS event, and the tick's events list its
 * question. It is thinking until the host answers, which may be any number of ticks later, and it
 * acts on the answer in the next tick. One that asks for an action's area begins the action
 * instead, with no area, and waits where it is. These calls on batches work like those of agents.h.
 */
#ifndef THRONG_QUESTIONS_H
#define THRONG_QUESTIONS_H

#include "throng/world.h"

/* True if agents ask the host about this thing: a THRONG_TASK that has THRONG_BY_HOST, or a
 * THRONG_ACTION that has THRONG_ASK_HOST. */
THRONG_API bool throng_asks_host(const throng_scenario *scenario, throng_kind kind,
                                 uint32_t subject);

/* For a task, each of `options` is one of its methods, numbered from 0 as written. If that leads to
 * no plan, the rest are tried in order. For an action it is the id of one of its areas. If that
 * cannot take the agent, it plans and asks again. THRONG_NONE leaves the choice to the agent. An
 * item is stale if its question has been answered or withdrawn. An option that does not exist fails
 * the call. */
THRONG_API throng_status throng_answer(throng_world *world, const throng_agent *agents,
                                       const uint32_t *serials, const uint32_t *options,
                                       size_t count, uint8_t *statuses, throng_error *error);

/* Neighbouring items with the same agent and serial score some options of one question. Its answer
 * is the first of those with the highest score, leaving out areas that cannot take the agent. Each
 * score must be a number. */
THRONG_API throng_status throng_answer_by_score(throng_world *world, const throng_agent *agents,
                                                const uint32_t *serials, const uint32_t *options,
                                                const double *scores, size_t count,
                                                uint8_t *statuses, throng_error *error);

/* Every question that waits for an answer, as a host needs after it restores a snapshot. It takes
 * time in proportion to the crowd. The list lasts until the next such call, or an edit. */
THRONG_API throng_status throng_get_questions(throng_world *world,
                                              const throng_question **questions, size_t *count,
                                              throng_error *error);

#endif
