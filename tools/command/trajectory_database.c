#include "trajectory_database.h"

#include "scene/levels.h"

#include <stdarg.h>
#include <stdlib.h>

/* All is written in one transaction, to a new file, so a journal would have nothing to restore. */
static const char schema[] =
    "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;"
    "CREATE TABLE trajectory_data (frame INTEGER NOT NULL, id INTEGER NOT NULL,"
    " pos_x REAL NOT NULL, pos_y REAL NOT NULL, ori_x REAL NOT NULL, ori_y REAL NOT NULL,"
    " level INTEGER NOT NULL);"
    "CREATE TABLE metadata (key TEXT NOT NULL PRIMARY KEY, value TEXT NOT NULL);"
    "CREATE TABLE geometry (hash INTEGER NOT NULL UNIQUE, wkt TEXT NOT NULL);"
    "CREATE TABLE frame_data (frame INTEGER NOT NULL, geometry_hash INTEGER NOT NULL);";

static exit_status checked(trajectory_database *database, int code) {
    if (code == SQLITE_OK)
        return EXIT_DONE;
    database->has_failed = true;
    return fail(EXIT_LIMIT, "cannot write %s: %s", database->path, sqlite3_errstr(code));
}

/* The format is SQLite's own, whose %Q quotes text. */
static int execute(const trajectory_database *database, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *statements = sqlite3_vmprintf(format, arguments);
    va_end(arguments);
    int code = statements ? sqlite3_exec(database->connection, statements, NULL, NULL, NULL)
                          : SQLITE_NOMEM;
    sqlite3_free(statements);
    return code;
}

exit_status open_database(trajectory_database *database, const output_file *file,
                          const char *frame_rate) {
    database->path = file->path;
    const char *path = draft_or(&file->replacement, file->path);
    /* The prefix keeps SQLite from reading "file:" as a URI. */
    char *plain_path = sqlite3_mprintf("%s%s", path[0] == '/' ? "" : "./", path);
    /* The run holds a lock on the file, which on NFS would block SQLite's own. */
    int code = plain_path ? sqlite3_open_v2(plain_path, &database->connection,
                                            SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, "unix-none")
                          : SQLITE_NOMEM;
    sqlite3_free(plain_path);
    if (code == SQLITE_OK)
        code = execute(database, "%s INSERT INTO metadata VALUES ('version', '2'), ('fps', %Q)",
                       schema, frame_rate);
    if (code == SQLITE_OK)
        code = sqlite3_prepare_v2(database->connection,
                                  "INSERT INTO trajectory_data VALUES (?, ?, ?, ?, ?, ?, ?)", -1,
                                  &database->add_row, NULL);
    if (code == SQLITE_OK)
        code = sqlite3_prepare_v2(database->connection, "INSERT INTO frame_data VALUES (?, ?)", -1,
                                  &database->add_frame, NULL);
    return checked(database, code);
}

exit_status close_database(trajectory_database *database) {
    exit_status status = EXIT_DONE;
    if (database->connection && !database->has_failed)
        status = checked(
            database,
            execute(database, "CREATE INDEX frame_id_idx ON trajectory_data (frame, id); COMMIT"));
    sqlite3_finalize(database->add_row);
    sqlite3_finalize(database->add_frame);
    sqlite3_close(database->connection);
    return status;
}

static int store_bounds(const trajectory_database *database, const throng_scenario *scenario) {
    box all = EMPTY_BOX;
    const throng_polygons *shape;
    for (uint32_t i = 0; (shape = throng_level_of(scenario, i)); i++)
        all = box_with(all, shape->points, shape->point_count);
    return execute(database,
                   "REPLACE INTO metadata VALUES ('xmin', %.15g), ('ymin', %.15g), "
                   "('xmax', %.15g), ('ymax', %.15g)",
                   all.west, all.south, all.east, all.north);
}

/* A door that keeps opening and closing gives only two floors. */
static int find_or_add_floor(trajectory_database *database, const char *wkt) {
    int code = execute(database,
                       "INSERT INTO geometry SELECT (SELECT count(*) + 1 FROM geometry), %Q"
                       " WHERE %Q NOT IN (SELECT wkt FROM geometry)",
                       wkt, wkt);
    sqlite3_stmt *find = NULL;
    if (code == SQLITE_OK)
        code = sqlite3_prepare_v2(database->connection, "SELECT hash FROM geometry WHERE wkt = ?",
                                  -1, &find, NULL);
    if (code != SQLITE_OK)
        return code;
    sqlite3_bind_text(find, 1, wkt, -1, SQLITE_STATIC);
    sqlite3_step(find);
    database->floor = sqlite3_column_int(find, 0);
    return sqlite3_finalize(find);
}

exit_status store_floor(trajectory_database *database, const floor_state *floor) {
    if (!throng_level_of(floor->scenario, 0))
        return EXIT_DONE;
    char *wkt = NULL;
    exit_status status = walkable_area_wkt(floor, &wkt);
    if (status == EXIT_DONE)
        status = checked(database, find_or_add_floor(database, wkt));
    free(wkt);
    return status == EXIT_DONE ? checked(database, store_bounds(database, floor->scenario))
                               : status;
}

/* Columns of integers take whole numbers as such. */
static int insert(sqlite3_stmt *statement, const double *values, int count) {
    for (int i = 0; i < count; i++)
        sqlite3_bind_double(statement, i + 1, values[i]);
    sqlite3_step(statement);
    return sqlite3_reset(statement);
}

exit_status store_frame(trajectory_database *database, uint64_t frame, const throng_walker *walkers,
                        size_t count) {
    const double heading[] = {(double)frame, database->floor};
    int code = insert(database->add_frame, heading, COUNT_OF(heading));
    for (size_t i = 0; i < count && code == SQLITE_OK; i++) {
        const throng_walker *w = &walkers[i];
        const double row[] = {(double)frame, w->number,   w->at.x,    w->at.y,
                              w->facing.x,   w->facing.y, w->at.level};
        code = insert(database->add_row, row, COUNT_OF(row));
    }
    return checked(database, code);
}
