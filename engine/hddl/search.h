/* Decomposition with tables, in the manner of Earley's parser.
 *
 * A task is worked out once for each state in which it is called. The call collects its answers,
 * each a ground task and a final state, and hands every one to every caller, early or late. A task
 * that calls itself first is thus just one more caller of itself. Calls, answers and callers are
 * all finite in number, so the search ends, and it has then seen every plan. */
#ifndef HIERARCHY_SEARCH_H
#define HIERARCHY_SEARCH_H

#include "hddl/agenda.h"
#include "hddl/guide.h"
#include "hddl/program.h"
#include "hddl/trace.h"

typedef struct search {
    programs *programs;
    situation *situation;
    const grammar *grammar;
    traces *traces;
    guide guide;
    uint32_t breadth; /* What new calls pass to agenda_begin_call. */
    agenda agenda;
    tuples call_keys, caller_keys, answer_keys;
    tuples tail_calls;
    VECTOR(struct call) calls;
    VECTOR(struct caller) callers;
    VECTOR(struct answer) answers;
    uint32_t binding[PDDL_MAX_VARIABLES];
    uint32_t solution; /* The last event of the plan's trace, or 0. */
} search;

void search_open(search *s, programs *programs, traces *traces, guide guide);
void search_close(search *s);

/* Does about this much work, and adds the number of rules it tried to `*tried`. Returns false once
 * there is a solution, or nothing left to try. */
bool search_advance(search *s, uint64_t work, uint64_t *tried);

#endif
