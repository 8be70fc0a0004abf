#include "base/cores.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <sched.h>
#include <unistd.h>
#endif

enum { PATH_BYTES = 1024 };

/* The number that is word `index` of a file. A missing file and the word "max" both give 0. */
static long long read_number(const char *folder, const char *name, int index) {
    char path[PATH_BYTES + 32], line[64], *rest = line;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    if (!file)
        return 0;
    long long number = 0;
    for (bool is_read = fgets(line, sizeof line, file); is_read && index-- >= 0;)
        number = strtoll(rest, &rest, 10);
    fclose(file);
    return number;
}

static uint32_t quota_of_group(const char *folder, bool is_v2) {
    long long quota = read_number(folder, is_v2 ? "cpu.max" : "cpu.cfs_quota_us", 0);
    long long period =
        quota > 0 ? read_number(folder, is_v2 ? "cpu.max" : "cpu.cfs_period_us", is_v2) : 0;
    return period > 0 ? (uint32_t)MIN((quota - 1) / period + 1, UINT32_MAX) : UINT32_MAX;
}

/* In a container the mount itself may be the process's group, and the longer paths missing. */
static uint32_t quota_of_hierarchy(const char *mounts, const char *group, bool is_v2) {
    char folder[PATH_BYTES];
    int mount_length = snprintf(folder, sizeof folder, "%s%s", mounts, is_v2 ? "" : "/cpu");
    strncat(folder, group, sizeof folder - strlen(folder) - 1);
    uint32_t tightest = quota_of_group(folder, is_v2);
    for (char *slash; (slash = strrchr(folder, '/')) && slash - folder >= mount_length;) {
        *slash = '\0';
        uint32_t quota = quota_of_group(folder, is_v2);
        tightest = MIN(tightest, quota);
    }
    return tightest;
}

/* Each line is ID:CONTROLLERS:PATH. Version 2 names no controllers. */
uint32_t cgroup_quota(const char *membership, const char *mounts) {
    uint32_t tightest = UINT32_MAX;
    FILE *file = fopen(membership, "r");
    if (!file)
        return tightest;
    for (char line[PATH_BYTES]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        char *controllers = strchr(line, ':');
        char *group = controllers ? strchr(controllers + 1, ':') : NULL;
        if (!group)
            continue;
        bool is_v2 = group == controllers + 1;
        *controllers = *group = ',';
        const char *cpu = strstr(controllers, ",cpu,");
        if (is_v2 || (cpu && cpu < group)) {
            uint32_t quota = quota_of_hierarchy(mounts, group + 1, is_v2);
            tightest = MIN(tightest, quota);
        }
    }
    fclose(file);
    return tightest;
}

static long allowed_processors(void) {
#ifdef _WIN32
    DWORD_PTR allowed, present;
    return GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed != present
               ? __builtin_popcountll(allowed)
               : (long)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
#else
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
#endif
}

uint32_t usable_cores(void) {
    long processors = allowed_processors();
    uint32_t cores = (uint32_t)MIN(MAX(processors, 1), THRONG_MAX_THREADS);
    uint32_t quota = cgroup_quota("/proc/self/cgroup", "/sys/fs/cgroup");
    return MIN(cores, quota);
}
