/* Checks a plan in the IPC 2020 format against the text of its domain and problem. It shares no
 * code with the engine, and takes the two files to be well formed. */
#ifndef SUPPORT_HDDL_VERIFIER_H
#define SUPPORT_HDDL_VERIFIER_H

/* Null if the plan is a solution; otherwise its first fault. */
const char *hddl_fault(const char *domain, const char *problem, const char *plan);

#endif
