#include "crowd/durations.h"
#include "places/assignment.h"
#include "systems/system.h"

bool find_question(const throng_world *world, uint32_t row, throng_question *question) {
    const crowd *crowd = &world->crowd;
    const domain *domain = world->domain;
    const goal *task = asked_task(&crowd->planner.frames, frame_of_row(crowd, row));
    uint32_t action = frame_of_row(crowd, row)->action;
    if (!task && (action == THRONG_NONE || !has_areas(world) || !awaits_host(&world->places, row)))
        return false;
    *question = (throng_question){
        .agent = agent_id(row, crowd->columns.numbers[row]),
        .serial = crowd->columns.serials[row],
        .kind = task ? THRONG_TASK : THRONG_ACTION,
        .subject = task ? (uint32_t)(task - domain->goals) - domain->generated_count : action};
    return true;
}

static void start_patience(crowd *crowd, uint32_t row) {
    const goal *task = asked_task(&crowd->planner.frames, frame_of_row(crowd, row));
    if (task && task->patience > 0)
        set_due(&crowd->columns, row,
                (crowd_now(crowd) + ticks_of_patience(task->patience, crowd->tick_seconds)) &
                    CLOCK_MASK,
                crowd_now(crowd));
}

bool list_questions(throng_world *world) {
    const news *news = &world->crowd.news;
    world->questions.asked.count = 0;
    for (size_t index = 0; index < news->count; index++) {
        throng_question question;
        uint32_t begun = news->begun[index];
        if (!(begun == THRONG_NONE ? news->flags[index] & THRONG_THINKS
                                   : world->domain->actions[begun].asks_host) ||
            !find_question(world, news_row(news, index), &question))
            continue;
        if (!VECTOR_PUSH(&world->memory, &world->questions.asked, question))
            return false;
        start_patience(&world->crowd, news_row(news, index));
    }
    return true;
}

static void release_questions(throng_world *world) {
    RELEASE_ALL(world->arena.memory, world->questions.asked.items, world->questions.open.items);
}

const system_def questions_system = {.release = release_questions};
