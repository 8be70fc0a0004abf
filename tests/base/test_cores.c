/* The default number of threads, on control groups made up in a scratch folder. */
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/cores.h"
#include "support/check.h"

static char scratch[] = "/tmp/throng-cores-XXXXXX";
static const char *const folders[] = {"a", "a/b", "cpu", "cpu/a"};
static const char *const files[] = {"cgroup",
                                    "cpu.max",
                                    "a/cpu.max",
                                    "a/b/cpu.max",
                                    "cpu/cpu.cfs_quota_us",
                                    "cpu/cpu.cfs_period_us",
                                    "cpu/a/cpu.cfs_quota_us",
                                    "cpu/a/cpu.cfs_period_us"};

static int make_folders(void **state) {
    (void)state;
    int failed = !mkdtemp(scratch) || chdir(scratch) != 0;
    for (size_t i = 0; i < COUNT_OF(folders) && !failed; i++)
        failed = mkdir(folders[i], 0700) != 0;
    return failed;
}

static int remove_folders(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(files); i++)
        remove(files[i]);
    for (size_t i = COUNT_OF(folders); i-- > 0;)
        remove(folders[i]);
    return remove(scratch);
}

static void put(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static uint32_t quota_in(const char *membership) {
    put("cgroup", membership);
    return cgroup_quota("cgroup", scratch);
}

TEST(version_2_gives_the_tightest_quota_up_to_the_root) {
    put("a/b/cpu.max", "max 100000\n");
    assert_int_equal(quota_in("0::/a/b\n"), UINT32_MAX);
    put("a/b/cpu.max", "400000 50000\n");
    assert_int_equal(quota_in("0::/a/b\n"), 8);
    put("a/cpu.max", "250000 100000\n");
    assert_int_equal(quota_in("0::/a/b\n"), 3);
    assert_int_equal(quota_in("0::/\n"), UINT32_MAX);
    put("cpu.max", "1000 100000\n");
    assert_int_equal(quota_in("0::/\n"), 1);
}

TEST(version_1_reads_only_the_cpu_controller) {
    put("cpu/cpu.cfs_quota_us", "-1\n");
    put("cpu/cpu.cfs_period_us", "100000\n");
    put("cpu/a/cpu.cfs_quota_us", "200000\n");
    put("cpu/a/cpu.cfs_period_us", "100000\n");
    assert_int_equal(quota_in("3:cpuset:/a\n2:cpu,cpuacct:/\n"), UINT32_MAX);
    assert_int_equal(quota_in("3:cpuset:/\n2:cpuacct,cpu:/a\n"), 2);
    /* A container sees its own group at the mount, under a path that is only outside it. */
    put("cpu/cpu.cfs_quota_us", "600000\n");
    assert_int_equal(quota_in("2:cpu:/docker/0123\n"), 6);
}

TEST(files_that_make_no_sense_are_no_quota) {
    assert_int_equal(cgroup_quota("missing", scratch), UINT32_MAX);
    assert_int_equal(quota_in("\nnonsense\n0:\n"), UINT32_MAX);
    put("cpu.max", "100000 0\n");
    assert_int_equal(quota_in("0::/"), UINT32_MAX);
}

TEST(the_default_follows_the_affinity) {
    cpu_set_t all, one = {0};
    assert_int_equal(sched_getaffinity(0, sizeof all, &all), 0);
    assert_in_range(throng_usable_cores(), 1, CPU_COUNT(&all));
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    assert_int_equal(throng_usable_cores(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_2_gives_the_tightest_quota_up_to_the_root),
        cmocka_unit_test(version_1_reads_only_the_cpu_controller),
        cmocka_unit_test(files_that_make_no_sense_are_no_quota),
        cmocka_unit_test(the_default_follows_the_affinity),
    };
    return cmocka_run_group_tests(tests, make_folders, remove_folders);
}
