/* A model's parts in the words of a scenario file. */
#ifndef SUPPORT_MODEL_TEXT_H
#define SUPPORT_MODEL_TEXT_H

#include "support/model.h"
#include "support/text.h"

text variable_text(int variable);
text tags_text(const tags *list);
text task_text(const task *t);
text subtasks_text(const method *way);
/* A tag list of what is set among the first `variables`. */
text situation_text(const situation *now, int variables);

/* Prints the actions and tasks, for whoever has to look into a failure. */
void print_model(const model *m);

#endif
