/* Runs whose digests are fixed. A change to one changes users' runs too, so make it on purpose.
 * The `arm` step of .ci/run runs this program under qemu. */
#include <inttypes.h>

#include "support/stage.h"
#include "support/threads.h"

typedef struct golden_run {
    const char *fixture;
    int crowd, ticks;
    uint64_t digest;
} golden_run;

static void assert_digest(golden_run run, const throng_world_def *def) {
    text crowd = text_format("crowd=%d", run.crowd);
    const char *settings[] = {crowd.chars};
    stage s = open_stage(compile_and_destroy(fixture_builder(run.fixture, settings, 1)), def);
    run_ticks(&s, run.ticks);
    uint64_t digest = stats_of(&s).digest;
    close_stage(&s);
    if (digest != run.digest)
        fail_msg("%s with %s gives %016" PRIx64 " on %" PRIu32 " threads with %s, not %016" PRIx64,
                 run.fixture, crowd.chars, digest, def->threads, def->simd, run.digest);
}

static void assert_golden(golden_run run) {
    static const uint32_t thread_counts[] = {1, 2, 7};
    throng_world_def def = throng_default_world();
    for (size_t set = 0; (def.simd = throng_simd_name(set)); set++) {
        for (size_t i = 0; i < COUNT_OF(thread_counts); i++) {
            def.threads = thread_counts[i];
            assert_digest(run, &def);
        }
    }
}

TEST(areas_have_their_golden_digests) {
    assert_golden(
        (golden_run){"fair.yaml", .crowd = 24, .ticks = 400, .digest = 0x721c2bebd1205f31U});
    assert_golden(
        (golden_run){"fair.yaml", .crowd = 9000, .ticks = 60, .digest = 0x76c64619610c3090U});
}

TEST(walking_has_its_golden_digests) {
    assert_golden(
        (golden_run){"mall.yaml", .crowd = 20, .ticks = 800, .digest = 0x40a8069e94ad495cU});
    assert_golden((golden_run){"interchange.yaml", .crowd = 120, .ticks = 300,
                               .digest = 0xc5624a5334a4d795U});
}

TEST(formulas_have_their_golden_digests) {
    assert_golden(
        (golden_run){"minds.yaml", .crowd = 16, .ticks = 400, .digest = 0x6a028e19f5b35652U});
    assert_golden(
        (golden_run){"minds.yaml", .crowd = 9000, .ticks = 20, .digest = 0xf102363943659e42U});
    assert_golden(
        (golden_run){"formulas.yaml", .crowd = 600, .ticks = 60, .digest = 0x691cba30eee2e70dU});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(areas_have_their_golden_digests),
        cmocka_unit_test(walking_has_its_golden_digests),
        cmocka_unit_test(formulas_have_their_golden_digests),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
