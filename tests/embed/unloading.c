/* A host that loads the shared library as a plug-in, again and again. It links nothing of Throng's,
 * since that would keep the code in memory and hide a crash. */
#include <dlfcn.h>
#include <time.h>

#include "support/check.h"
#include "support/threads.h"
#include "throng/formats.h"

#define CALL(library, function, ...)                                                               \
    ((__typeof__(&(function)))dlsym(library, #function))(__VA_ARGS__)

static uint64_t load_run_and_unload(void) {
    void *library = dlopen(FORMATS_LIBRARY, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        fail_msg("%s", dlerror());
    throng_scenario *scenario;
    assert_ok(CALL(library, throng_load, THRONG_EXAMPLES "/station.yaml", &scenario, NULL));
    throng_world_def def = throng_default_world();
    def.agents = 60000;
    def.threads = 4;
    throng_world *world;
    assert_ok(CALL(library, throng_world_create, scenario, &def, &world, NULL));
    for (int tick = 0; tick < 20; tick++)
        assert_ok(CALL(library, throng_tick, world, NULL, NULL));
    throng_stats stats;
    CALL(library, throng_get_stats, world, &stats);
    CALL(library, throng_world_destroy, world);
    CALL(library, throng_scenario_release, scenario);
    assert_null(dlsym(library, "omp_get_max_threads"));
    assert_int_equal(dlclose(library), 0);
    assert_null(dlopen(CORE_LIBRARY, RTLD_NOW | RTLD_NOLOAD));
    return stats.digest;
}

TEST(the_library_can_be_unloaded_and_loaded_again) {
    uint64_t first = load_run_and_unload();
    for (int round = 0; round < 5; round++) {
        /* Lets any thread that is left run on. */
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        assert_int_equal(load_run_and_unload(), first);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_library_can_be_unloaded_and_loaded_again),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
