/* Without MPI there is one rank, which has nobody to ask or to serve. */
#include "ranks.h"

exit_status join_ranks(ranks *self) {
    *self = (ranks){.leads = true, .count = 1, .on_this_machine = 1};
    return EXIT_DONE;
}

void leave_ranks(void) {
}

uint64_t greatest_number(uint64_t own) {
    return own;
}

uint64_t sum_of_numbers(uint64_t own) {
    return own;
}

size_t ask_leader(const outcome *last, size_t bytes) {
    (void)last, (void)bytes;
    return NO_RUN;
}

void serve_ranks(size_t workers, run_assigner *assign, void *context, outcome *room, size_t bytes) {
    (void)workers, (void)assign, (void)context, (void)room, (void)bytes;
}
