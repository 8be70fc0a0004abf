#include "source.h"

#include "common/files.h"
#include "dxf_tags.h"
#include "notes.h"
#include "texts.h"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_string.h>
#include <errno.h>
#include <ogr_srs_api.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

enum { MOST_DRAWING_MIB = 2000, FIRST_BYTES = 4096 };

static const char *const drivers_in_use[] = {"DXF", "GeoJSON", "GPKG", "ESRI Shapefile",
                                             "OSM", "Memory",  "MEM",  NULL};
static const char *const extensions[] = {"dxf",     "dwg", "shp", "gpkg",
                                         "geojson", "osm", "pbf", NULL};
static const char *first_error;

static void note_error(CPLErr severity, CPLErrorNum number, const char *message) {
    (void)number;
    if (severity >= CE_Failure && !first_error)
        first_error = lasting_text("%s", message);
}

const char *take_gdal_error(void) {
    const char *message = first_error;
    first_error = NULL;
    return message ? printable_text(message) : "";
}

/* A GeoJSON file can give its coordinate system as a link, which GDAL would follow. */
static CPLHTTPResult *refuse_to_fetch(const char *address, CSLConstList options,
                                      GDALProgressFunc progress, void *progress_context,
                                      CPLHTTPFetchWriteFunc write, void *write_context,
                                      void *context) {
    (void)progress, (void)progress_context, (void)write, (void)write_context, (void)context;
    CPLHTTPResult *result = CPLCalloc(1, sizeof *result);
    result->nStatus = 1;
    if (!CSLFetchNameValue(options, "CLOSE_PERSISTENT"))
        note("warning: the file refers to %.200s, which was not fetched", printable_text(address));
    return result;
}

void start_gdal(void) {
    CPLSetErrorHandler(note_error);
    CPLSetConfigOption("GDAL_DRIVER_PATH", "disable");
    CPLSetConfigOption("GDAL_PYTHON_DRIVER_PATH", "disable");
    CPLSetConfigOption("CPL_TMPDIR", getenv("TMPDIR") ? getenv("TMPDIR") : P_tmpdir);
    CPLHTTPSetFetchCallback(refuse_to_fetch, NULL);
    OSRSetPROJEnableNetwork(false);
    GDALAllRegister();
    for (int i = GDALGetDriverCount() - 1; i >= 0; i--) {
        GDALDriverH driver = GDALGetDriver(i);
        if (!drivers_in_use[index_of_word(drivers_in_use, GDALGetDriverShortName(driver))]) {
            GDALDeregisterDriver(driver);
            GDALDestroyDriver(driver);
        }
    }
}

static bool has_extension(const char *path, const char *extension) {
    return strcasecmp(CPLGetExtension(path), extension) == 0;
}

typedef struct file_start {
    char bytes[FIRST_BYTES + 1];
    size_t size;
} file_start;

static file_start start_of(const char *path) {
    file_start start = {0};
    VSILFILE *file = VSIFOpenL(path, "rb");
    if (file) {
        start.size = VSIFReadL(start.bytes, 1, FIRST_BYTES, file);
        VSIFCloseL(file);
    }
    return start;
}

static bool is_drawing(const char *path) {
    file_start start = start_of(path);
    if (strncmp(start.bytes, "AC1", 3) == 0 || has_extension(path, "dwg"))
        stop(EXIT_BAD_INPUT,
             "%s is a DWG file, which cannot be read. Save it as DXF from the CAD program, or "
             "convert it with LibreDWG's dwg2dxf or the ODA File Converter",
             file_name_of(path));
    return has_extension(path, "dxf") || looks_like_dxf(start.bytes, start.size);
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Takes over `names`, which are those of the files in a folder or an archive. */
static void add_members(source *self, const char *folder, char **names) {
    for (char **name = names; name && *name; name++)
        if (file_name_of(*name)[0] != '.' && !strstr(*name, "..") &&
            CSLFindString((char **)extensions, CPLGetExtension(*name)) >= 0)
            PUSH(&self->paths, lasting_text("%s/%s", folder, *name));
    CSLDestroy(names);
    if (self->paths.count > 0)
        qsort(self->paths.items, self->paths.count, sizeof(const char *), compare_texts);
}

source find_source(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0 || access(path, R_OK) != 0)
        stop(EXIT_BAD_INPUT, "cannot read %s: %s%s", path, strerror(errno),
             strstr(path, "://") || strstr(path, "/vsi") ? "; only local files are read" : "");
    if (!S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode))
        stop(EXIT_BAD_INPUT, "%s is a pipe or a device; save it as a file first", path);
    if (S_ISREG(info.st_mode) && info.st_size == 0)
        stop(EXIT_BAD_INPUT, "%s is empty", path);
    /* GDAL gives a meaning to names that start with /vsi, a driver's name or a brace. */
    const char *local = lasting_text(path[0] == '/' ? "/.%s" : "./%s", path);
    source self = {0};
    if (S_ISDIR(info.st_mode)) {
        add_members(&self, local, VSIReadDir(local));
    } else if (strncmp(start_of(local).bytes, "PK\3\4", 4) == 0) {
        const char *archive = lasting_text("/vsizip/{%s}", local);
        add_members(&self, archive, VSIReadDirRecursive(archive));
    } else {
        PUSH(&self.paths, local);
    }
    if (self.paths.count == 0)
        stop(EXIT_BAD_INPUT, "%s holds no drawing or map that can be read", path);
    FOR_EACH(member, &self.paths)
        self.is_drawing = self.is_drawing || is_drawing(*member);
    if (self.is_drawing && self.paths.count > 1)
        stop(EXIT_BAD_INPUT, "%s holds a drawing among other drawings or maps; name one file",
             path);
    return self;
}

char *read_whole_file(const char *path, size_t *size) {
    VSIStatBufL info;
    VSILFILE *file = VSIStatL(path, &info) == 0 ? VSIFOpenL(path, "rb") : NULL;
    if (!file)
        stop(EXIT_BAD_INPUT, "cannot read %s", path);
    *size = (size_t)info.st_size;
    if (*size >> 20 >= MOST_DRAWING_MIB)
        stop(EXIT_LIMIT, "%s is larger than the limit of %d MiB", path, MOST_DRAWING_MIB);
    char *bytes = lasting_array(*size + 1, 1);
    if (VSIFReadL(bytes, 1, *size, file) != *size)
        stop(EXIT_BAD_INPUT, "cannot read all of %s", path);
    VSIFCloseL(file);
    return bytes;
}

void put_in_memory(const char *name, const char *bytes, size_t size) {
    VSIFCloseL(allocated(VSIFileFromMemBuffer(name, (GByte *)bytes, size, false)));
}

GDALDatasetH open_dataset(const char *path, const char *const *drivers,
                          const char *const *options) {
    first_error = NULL;
    return GDALOpenEx(path, GDAL_OF_VECTOR | GDAL_OF_READONLY, drivers, options, NULL);
}
