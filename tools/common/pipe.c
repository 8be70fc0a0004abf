#include "pipe.h"

#include "interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

/* The patience outlasts a compressor's pause, and is less than a service manager gives a job. The
 * wait is in slices, since the signal may land on another thread. */
enum { PATIENCE_MILLISECONDS = 5000, SLICE_MILLISECONDS = 100 };

bool prepare_pipe(int file) {
    struct stat status;
    return fstat(file, &status) == 0 && S_ISFIFO(status.st_mode) &&
           fcntl(file, F_SETFL, O_NONBLOCK) == 0;
}

/* A pipe has room only once a whole page is read, so a slow reader shows in what is unread. */
static bool wait_for_reader(int pipe) {
    struct pollfd watched = {.fd = pipe, .events = POLLOUT};
    for (int waited = 0, unread = 0; waited < PATIENCE_MILLISECONDS;) {
        int ready = poll(&watched, 1, SLICE_MILLISECONDS), unread_before = unread;
        if (ready > 0)
            return true;
        if (ioctl(pipe, FIONREAD, &unread) == 0 && unread != unread_before)
            waited = 0;
        else if (ready == 0 && was_interrupted())
            waited += SLICE_MILLISECONDS;
    }
    return false;
}

/* The wait comes before the write, since ThreadSanitizer loses a signal that lands in a thread's
 * first poll, and a reader may send one as soon as it sees a byte. */
int write_to_pipe(int pipe, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        if (!wait_for_reader(pipe))
            return ETIMEDOUT;
        ssize_t written = write(pipe, bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EAGAIN)
            return errno;
    }
    return 0;
}
