/* The questions that agents put to the host. An open question is a part of its agent's cursor, so
 * these lists are only reports, and no edit or snapshot keeps them. */
#ifndef SYSTEMS_QUESTIONS_H
#define SYSTEMS_QUESTIONS_H

#include "base/memory.h"
#include "throng/questions.h"

typedef struct questions {
    VECTOR(throng_question) asked; /* In the last tick. */
    VECTOR(throng_question) open;  /* The last answer of throng_get_questions. */
} questions;

/* Fills in the agent's question, or returns false if it has none. */
bool find_question(const throng_world *world, uint32_t row, throng_question *question);

/* A phase of the tick, which also starts the askers' patience. False if memory ran out. */
bool list_questions(throng_world *world);

#endif
