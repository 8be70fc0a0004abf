#include "rounds.h"

#include "common/wording.h"

#include <unistd.h>

/* Sets `seed_count` to that of the next round, or to 0 if there is none. */
static exit_status review_round(findings *found, size_t *seed_count) {
    exit_status status = gather_statistics(&found->statistics, found->results, *seed_count);
    if (status != EXIT_DONE)
        return status;
    found->is_whole = count_missing_runs(found->results, *seed_count) == 0;
    found->margins = check_margins(&found->statistics);
    *seed_count = found->is_whole ? found->margins.next_seed_count : 0;
    if (*seed_count > 0 && isatty(STDERR_FILENO) &&
        count_missing_runs(found->results, *seed_count) > 0) {
        fprintf(stderr, "throng: going on to %s, as ", counted(*seed_count, "seed").text);
        print_shortfall(stderr, &found->statistics, &found->margins);
        fputc('\n', stderr);
    }
    return EXIT_DONE;
}

static void tell_shares(const rank_work *own) {
    uint64_t most = greatest_number(own->runs_done);
    uint64_t fewest = most - greatest_number(most - own->runs_done);
    if (own->all->leads && own->all->count > 1 && most > 0)
        tell("each of %zu ranks did from %zu to %zu runs", own->all->count, (size_t)fewest,
             (size_t)most);
}

exit_status perform_rounds(rank_work *own, findings *found) {
    exit_status status = EXIT_DONE;
    for (size_t seed_count = own->study->grid.first_seed_count; seed_count > 0;) {
        status = perform_runs(own, seed_count);
        if (status == EXIT_DONE && own->all->leads)
            status = review_round(found, &seed_count);
        seed_count = sum_of_numbers(status == EXIT_DONE && own->all->leads ? seed_count : 0);
    }
    tell_shares(own);
    return status;
}
