/* A host for the browser tests: builder SCENARIO. It ticks with the viewer attached, and changes
 * its areas as each line of its input says: "create X Y", "move X Y" or "destroy", of the last one.
 * Its one kind of mark is named by the scenario's title. */
#include "throng/formats.h"
#include "throng/throng.h"
#include "throng/viewer.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>

static throng_error error;

static void check(throng_status status) {
    if (status != THRONG_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static void obey(throng_world *world, char *line, uint32_t *last) {
    char *rest = line + strcspn(line, " ");
    double x = strtod(rest, &rest), y = strtod(rest, NULL);
    const double corners[] = {x, y, x + 4, y, x + 4, y + 4, x, y + 4};
    throng_area_def def = throng_default_area();
    def.actions = "Dig";
    def.shape = (throng_shape){corners, 4};
    def.stock = &(throng_amount){"Ore", 50};
    def.stock_count = 1;
    check(line[0] == 'c'   ? throng_create_area(world, &def, last, &error)
          : line[0] == 'm' ? throng_move_area(world, *last, corners, 4, &error)
                           : throng_destroy_area(world, *last, &error));
}

static bool give_no_mark(void *context, size_t index, throng_viewer_mark *mark) {
    (void)context, (void)index, (void)mark;
    return false;
}

int main(int argc, char **argv) {
    throng_scenario *scenario;
    throng_world *world;
    throng_viewer *viewer;
    check(throng_load(argv[argc - 1], &scenario, &error));
    check(throng_world_create(scenario, NULL, &world, &error));
    throng_viewer_def def = throng_default_viewer();
    def.mark = give_no_mark;
    def.mark_kinds = &(throng_mark_kind){.name = throng_title(scenario)};
    def.mark_kind_count = 1;
    check(throng_viewer_attach(world, &def, &viewer, &error));
    puts(throng_viewer_address(viewer));
    fflush(stdout);
    setvbuf(stdin, NULL, _IONBF, 0);
    for (uint32_t last = THRONG_NONE;;) {
        char line[64];
        while (poll(&(struct pollfd){0, POLLIN, 0}, 1, 10) > 0 && fgets(line, sizeof line, stdin))
            obey(world, line, &last);
        check(throng_tick(world, NULL, &error));
        check(throng_viewer_update(viewer, NULL, &error));
    }
}
