/* throng plan --dot: a plan's tree of tasks, in Graphviz's language. */
#include "plan.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char preamble[] =
    "digraph plan {\n"
    "  graph [ordering=out, nodesep=0.2, ranksep=0.35];\n"
    "  node [shape=box, style=\"rounded,filled\", color=\"#a3abba\", fillcolor=\"#f3f5f9\",\n"
    "        fontname=\"sans-serif\", fontsize=11, height=0.35];\n"
    "  edge [color=\"#a3abba\", arrowhead=none];\n";

/* Graphviz reads both backslash escapes and HTML entities within a quoted label. */
static void put_label(const char *text, size_t length) {
    for (const char *at = text; at < text + length; at++) {
        if (*at == '"' || *at == '\\')
            putchar('\\');
        putchar(*at);
        if (*at == '&')
            fputs("amp;", stdout);
    }
}

static void begin_node(size_t node, const char *label, size_t length) {
    printf("  n%zu [label=\"", node);
    put_label(label, length);
}

static void begin_step(size_t node, size_t index, const char *action) {
    printf("  n%zu [style=filled, color=\"#3563d6\", fillcolor=\"#e3ebfd\", label=\"%zu. ", node,
           index + 1);
    put_label(action, strlen(action));
}

static void add_line(const char *lead, const char *text, size_t length) {
    printf("\\n%s", lead);
    put_label(text, length);
}

static void end_node(void) {
    puts("\"];");
}

static void join(size_t parent, size_t child) {
    printf("  n%zu -> n%zu;\n", parent, child);
}

static void draw_step(const throng_scenario *scenario, const throng_plan *plan, size_t node,
                      size_t index) {
    const char *until = throng_name(scenario, THRONG_GOAL, plan->steps[index].until);
    begin_step(node, index, throng_name(scenario, THRONG_ACTION, plan->steps[index].action));
    if (until)
        add_line("until ", until, strlen(until));
    if (index + 1 == plan->count && plan->repeat_from < plan->count)
        printf("\\nthen again from step %zu", plan->repeat_from + 1);
}

void draw_plan(const throng_scenario *scenario, const throng_plan *plan,
               const throng_plan_node *nodes, size_t count) {
    fputs(preamble, stdout);
    for (size_t i = 0; i < count; i++) {
        const char *task = throng_name(scenario, THRONG_GOAL, nodes[i].task);
        if (task)
            begin_node(i, task, strlen(task));
        else
            draw_step(scenario, plan, i, nodes[i].step);
        end_node();
        if (nodes[i].parent != THRONG_NONE)
            join(nodes[i].parent, i);
    }
    puts("}");
}

/* The competitions' format numbers the steps from 0, and then the tasks. Here node 0 is the root,
 * so each has the next number. Returns the next line. */
static const char *join_subtasks(size_t node, const char *numbers) {
    for (char *end; numbers[0] == ' ' && isdigit((unsigned char)numbers[1]); numbers = end)
        join(node, strtoull(numbers, &end, 10) + 1);
    return strchr(numbers, '\n') + 1;
}

/* Reads "NUMBER TASK ARGUMENT... -> METHOD NUMBER...". Returns the next line. */
static const char *draw_hddl_task(const char *line) {
    static const char arrow[] = " -> ";
    char *task;
    size_t node = strtoull(line, &task, 10) + 1;
    const char *task_end = ++task;
    while (strncmp(task_end, arrow, strlen(arrow)) != 0)
        task_end++;
    const char *method = task_end + strlen(arrow);
    size_t method_length = strcspn(method, " \n");
    begin_node(node, task, (size_t)(task_end - task));
    add_line("method ", method, method_length);
    end_node();
    return join_subtasks(node, method + method_length);
}

void draw_pddl_plan(const throng_pddl_plan *plan) {
    static const char root[] = "\nroot";
    const char *tasks = strstr(plan->text, root);
    fputs(preamble, stdout);
    begin_node(0, "Plan", strlen("Plan"));
    end_node();
    for (size_t i = 0; i < plan->count; i++) {
        begin_step(i + 1, i, plan->steps[i]);
        end_node();
        if (!tasks)
            join(0, i + 1);
    }
    if (tasks)
        for (const char *line = join_subtasks(0, tasks + strlen(root)); *line != '<';)
            line = draw_hddl_task(line);
    puts("}");
}
