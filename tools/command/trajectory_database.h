/* Version 2 of JuPedSim's SQLite schema, with a column more for the level. */
#ifndef COMMAND_TRAJECTORY_DATABASE_H
#define COMMAND_TRAJECTORY_DATABASE_H

#include "common/output_file.h"
#include "walkable_area.h"

#include <sqlite3.h>

typedef struct trajectory_database {
    const char *path;
    sqlite3 *connection;
    sqlite3_stmt *add_row, *add_frame;
    int floor; /* The number of the geometry that is in force. */
    bool has_failed;
} trajectory_database;

/* The file must have been opened as an output, and left empty. On failure, too, the caller closes
 * the database. */
exit_status open_database(trajectory_database *database, const output_file *file,
                          const char *frame_rate);
/* The database may be all zeros. */
exit_status close_database(trajectory_database *database);

exit_status store_floor(trajectory_database *database, const floor_state *floor);
exit_status store_frame(trajectory_database *database, uint64_t frame, const throng_walker *walkers,
                        size_t count);

#endif
