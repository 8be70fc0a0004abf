#include "output_file.h"

#include "files.h"
#include "pipe.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static bool is_unread(const output_file *file) {
    return file->is_pipe && file->failure == ETIMEDOUT;
}

/* Calls `adapt` for standard output and standard error, if they lead to this output's file. */
static void adapt_shared_streams(const output_file *file, void (*adapt)(int stream)) {
    struct stat own, other;
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        if (fstat(fileno(file->stream), &own) == 0 && fstat(stream, &other) == 0 &&
            is_same_inode(&own, &other))
            adapt(stream);
}

static void append_to_stream(int stream) {
    fcntl(stream, F_SETFL, fcntl(stream, F_GETFL) | O_APPEND);
}

static void discard_stream(int stream) {
    int nothing = open("/dev/null", O_WRONLY);
    if (nothing < 0)
        return;
    dup2(nothing, stream);
    close(nothing);
}

static exit_status fail_to_write(exit_status status, const output_file *file) {
    return fail(status, "cannot write %s: %s", file->path,
                is_unread(file) ? "its reader has stopped reading" : strerror(file->failure));
}

static void start_output(output_file *file, const char *path) {
    /* A closed pipe or a limit on file size then fails the write, and not the process. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    file->path = path;
    file->is_pipe = false;
    file->used = 0;
}

exit_status open_output(output_file *file, const char *path) {
    start_output(file, path);
    exit_status status = open_replacement(&file->replacement, path, &file->stream);
    file->failure = status == EXIT_DONE ? 0 : EBADF;
    file->is_pipe = status == EXIT_DONE && prepare_pipe(fileno(file->stream));
    if (status == EXIT_DONE) /* Appending keeps the summary off the start of the output. */
        adapt_shared_streams(file, append_to_stream);
    return status;
}

exit_status open_output_to_append(output_file *file, const char *path) {
    start_output(file, path);
    file->stream = fopen(path, "ab");
    file->failure = file->stream ? 0 : errno;
    if (!file->stream)
        return fail_to_write(EXIT_BAD_INPUT, file);
    /* A buffer could be written on closing, after a failed write, and leave a gap in the file. */
    setbuf(file->stream, NULL);
    return EXIT_DONE;
}

static void write_bytes(output_file *file, const char *bytes, size_t size) {
    if (file->failure)
        return;
    if (file->is_pipe)
        file->failure = write_to_pipe(fileno(file->stream), bytes, size);
    else if (fwrite(bytes, 1, size, file->stream) != size)
        file->failure = errno;
    if (is_unread(file)) /* Messages and the summary must not block on the same pipe. */
        adapt_shared_streams(file, discard_stream);
}

void flush_output_with(output_file *file, const char *bytes, size_t size) {
    write_bytes(file, file->buffer, file->used);
    write_bytes(file, bytes, size);
    file->used = 0;
}

void flush_output(output_file *file) {
    flush_output_with(file, "", 0);
    if (!file->failure && fflush(file->stream) != 0)
        file->failure = errno;
}

exit_status close_output(output_file *file) {
    if (!file->stream)
        return EXIT_DONE;
    write_bytes(file, file->buffer, file->used);
    if (fclose(file->stream) != 0 && !file->failure)
        file->failure = errno;
    return file->failure ? fail_to_write(EXIT_LIMIT, file) : EXIT_DONE;
}

void put_number(output_file *file, uint64_t number) {
    char digits[20];
    size_t start = sizeof digits;
    do {
        digits[--start] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    put_bytes(file, digits + start, sizeof digits - start);
}

void put_decimal(output_file *file, uint64_t units, size_t places) {
    char fraction[20] = ".";
    for (size_t place = places; place > 0; place--, units /= 10)
        fraction[place] = (char)('0' + units % 10);
    put_number(file, units);
    put_bytes(file, fraction, places > 0 ? places + 1 : 0);
}
