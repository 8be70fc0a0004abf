/* How many threads the system lets this process run at once. */
#ifndef BASE_CORES_H
#define BASE_CORES_H

#include "throng/base.h"

/* As throng_usable_cores. */
uint32_t usable_cores(void);

/* The tightest CPU quota on the process's control groups and their parents, in cores, rounded up;
 * UINT32_MAX if there is none. `membership` is laid out as /proc/self/cgroup, and the folder
 * `mounts` as /sys/fs/cgroup. */
uint32_t cgroup_quota(const char *membership, const char *mounts);

#endif
