/* A failed MPI call ends the whole job, which can then be resumed like any killed sweep. */
#include "ranks.h"

#include <mpi.h>
#include <time.h>

enum { LEADER = 0, TAG = 0, NAP_NANOSECONDS = 200000 };

exit_status join_ranks(ranks *self) {
    int threading, rank, count, local_count;
    MPI_Comm machine;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &local_count);
    MPI_Comm_free(&machine);
    *self = (ranks){rank == LEADER, (size_t)count, (size_t)local_count};
    return threading >= MPI_THREAD_SERIALIZED
               ? EXIT_DONE
               : fail(EXIT_LIMIT, "this MPI library cannot be called from threads");
}

void leave_ranks(void) {
    MPI_Finalize();
}

static uint64_t combine(uint64_t own, MPI_Op operation) {
    uint64_t all;
    MPI_Allreduce(&own, &all, 1, MPI_UINT64_T, operation, MPI_COMM_WORLD);
    return all;
}

uint64_t greatest_number(uint64_t own) {
    return combine(own, MPI_MAX);
}

uint64_t sum_of_numbers(uint64_t own) {
    return combine(own, MPI_SUM);
}

/* Returns the sender. MPI's own waiting spins, and would take a core from the runs. */
static int receive(void *message, size_t bytes, int source) {
    MPI_Status status;
    for (int arrived = 0;; nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL)) {
        MPI_Iprobe(source, TAG, MPI_COMM_WORLD, &arrived, &status);
        if (arrived)
            break;
    }
    MPI_Recv(message, (int)bytes, MPI_BYTE, status.MPI_SOURCE, TAG, MPI_COMM_WORLD, &status);
    return status.MPI_SOURCE;
}

size_t ask_leader(const outcome *last, size_t bytes) {
    size_t next;
    MPI_Send(last, (int)bytes, MPI_BYTE, LEADER, TAG, MPI_COMM_WORLD);
    receive(&next, sizeof next, LEADER);
    return next;
}

void serve_ranks(size_t workers, run_assigner *assign, void *context, outcome *room, size_t bytes) {
    while (workers > 0) {
        int asker = receive(room, bytes, MPI_ANY_SOURCE);
        size_t next = assign(context, room);
        MPI_Send(&next, sizeof next, MPI_BYTE, asker, TAG, MPI_COMM_WORLD);
        workers -= next == NO_RUN;
    }
}
