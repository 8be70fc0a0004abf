#include "server.h"

#include "failures.h"

#include <civetweb.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/random.h>
#include <time.h>

/* Made from web/ by the build. */
extern const unsigned char viewer_page[];
extern const size_t viewer_page_size;

/* JSON may spell each byte of a scenario with six. */
enum { MOST_QUESTION_BYTES = 6 * MOST_EDITABLE_BYTES + 1024, ADDRESS_BYTES = 40 };

/* Every path starts with "/" and the secret in hexadecimal. */
enum { SECRET_BYTES = 16, PREFIX_LENGTH = 1 + 2 * SECRET_BYTES };

/* A request lives on the stack of the thread that waits for its answer. */
typedef struct request {
    const char *topic;
    json_t *question, *answer;
    bool is_answered;
    struct request *next;
} request;

struct server {
    struct mg_context *listener;
    char prefix[PREFIX_LENGTH + 1], address[ADDRESS_BYTES + PREFIX_LENGTH];
    pthread_mutex_t lock;
    pthread_cond_t changed;
    request *waiting;
    atomic_bool is_asked; /* Some request is waiting. */
    bool is_closed;
};

static int reply(struct mg_connection *client, int code, const char *type, const void *body,
                 size_t size) {
    mg_printf(client,
              "HTTP/1.1 %d %s\r\n"
              "Content-Type: %s; charset=utf-8\r\n"
              "Content-Length: %zu\r\n"
              "Connection: close\r\n"
              "Cache-Control: no-store\r\n"
              "Referrer-Policy: no-referrer\r\n"
              "X-Content-Type-Options: nosniff\r\n"
              "Content-Security-Policy: frame-ancestors 'none'\r\n\r\n",
              code, mg_get_response_code_text(client, code), type, size);
    mg_write(client, body, size);
    return code;
}

static int refuse(struct mg_connection *client, int code, const char *reason) {
    return reply(client, code, "text/plain", reason, strlen(reason));
}

/* A browser leaves out port 80. */
static bool names_this_server(const char *header, const char *scheme, int port) {
    static const char *const hosts[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; header && i < COUNT_OF(hosts); i++) {
        char address[ADDRESS_BYTES];
        snprintf(address, sizeof address, port == 80 ? "%s%s" : "%s%s:%d", scheme, hosts[i], port);
        if (mg_strcasecmp(header, address) == 0)
            return true;
    }
    return false;
}

/* Another site can make a browser send requests here, and can point a name of its own at loopback.
 * The Origin gives away the first, and the Host the second. */
static bool is_from_own_page(struct mg_connection *client) {
    int port = mg_get_request_info(client)->server_port;
    const char *origin = mg_get_header(client, "Origin");
    return names_this_server(mg_get_header(client, "Host"), "", port) &&
           (!origin || names_this_server(origin, "http://", port));
}

static json_t *await_answer(server *self, const char *topic, json_t *question) {
    request sent = {.topic = topic, .question = question};
    pthread_mutex_lock(&self->lock);
    request **last = &self->waiting;
    while (!self->is_closed && *last)
        last = &(*last)->next;
    *last = &sent;
    atomic_store_explicit(&self->is_asked, true, memory_order_relaxed);
    pthread_cond_broadcast(&self->changed);
    while (!sent.is_answered && !self->is_closed)
        pthread_cond_wait(&self->changed, &self->lock);
    pthread_mutex_unlock(&self->lock);
    return sent.answer;
}

static size_t read_body(void *buffer, size_t size, void *client) {
    int count = mg_read(client, buffer, size);
    return count < 0 ? (size_t)-1 : (size_t)count;
}

static int pass_on_question(struct mg_connection *client, const struct mg_request_info *request) {
    const char *type = mg_get_header(client, "Content-Type");
    if (!type || mg_strncasecmp(type, "application/json", strlen("application/json")) != 0)
        return refuse(client, 415, "A question is sent as application/json.\n");
    if (request->content_length < 0 || request->content_length > MOST_QUESTION_BYTES)
        return refuse(client, 413, "The question is too long, or does not say how long it is.\n");
    json_t *question = json_load_callback(read_body, client, 0, NULL);
    if (!question)
        return refuse(client, 400, "The question is not JSON.\n");
    json_t *answer = await_answer(request->user_data, request->local_uri + PREFIX_LENGTH, question);
    char *text = json_dumps(answer, JSON_COMPACT | JSON_REAL_PRECISION(12));
    int code = text ? reply(client, 200, "application/json", text, strlen(text))
                    : refuse(client, 503, "The viewer is out of memory, or is stopping.\n");
    free(text);
    json_decref(answer);
    json_decref(question);
    return code;
}

/* Every character is compared, so that the time taken tells nothing of the secret. */
static bool has_secret(const server *self, const char *path) {
    if (!path || strlen(path) < PREFIX_LENGTH)
        return false;
    volatile int difference = 0;
    for (size_t i = 0; i < PREFIX_LENGTH; i++)
        difference |= path[i] ^ self->prefix[i];
    return difference == 0;
}

static int serve(struct mg_connection *client) {
    const struct mg_request_info *request = mg_get_request_info(client);
    if (!is_from_own_page(client))
        return refuse(client, 403, "The viewer serves only its own page, at its own address.\n");
    if (!has_secret(request->user_data, request->local_uri))
        return refuse(client, 403,
                      "Open the whole address that the viewer printed as it started.\n");
    if (strcmp(request->request_method, "POST") == 0)
        return pass_on_question(client, request);
    const char *rest = request->local_uri + PREFIX_LENGTH;
    if (strcmp(request->request_method, "GET") == 0 && (!rest[0] || strcmp(rest, "/") == 0))
        return reply(client, 200, "text/html", viewer_page, viewer_page_size);
    return refuse(client, 404, "There is no such page.\n");
}

static bool make_secret(server *self) {
    unsigned char secret[SECRET_BYTES];
    if (getentropy(secret, sizeof secret) != 0)
        return false;
    self->prefix[0] = '/';
    for (size_t i = 0; i < SECRET_BYTES; i++)
        snprintf(self->prefix + 1 + 2 * i, sizeof "ff", "%02x", secret[i]);
    return true;
}

/* civetweb counts those who use it, but not safely between threads. */
static void use_civetweb(bool begins) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (begins)
        mg_init_library(0);
    else
        mg_exit_library();
    pthread_mutex_unlock(&lock);
}

throng_status start_server(uint16_t port, uint32_t connections, server **started,
                           throng_error *error) {
    server *self = *started = malloc(sizeof *self);
    if (!self)
        return lack_memory(error);
    *self = (server){.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    use_civetweb(true);
    if (!make_secret(self))
        return VIEWER_FAILURE(error, THRONG_LIMIT, "cannot make a secret for the address: %s",
                              strerror(errno));
    char address[ADDRESS_BYTES], threads[16];
    snprintf(threads, sizeof threads, "%u", (unsigned)connections);
    snprintf(address, sizeof address, "127.0.0.1:%u", (unsigned)port);
    const char *options[] = {"listening_ports", address, "num_threads", threads,
                             "tcp_nodelay",     "1",     NULL};
    self->listener = mg_start(&(struct mg_callbacks){.begin_request = serve}, self, options);
    if (!self->listener)
        return VIEWER_FAILURE(error, THRONG_FILE_ERROR,
                              "cannot listen on %s; that port is taken, or is not allowed",
                              address);
    struct mg_server_port opened = {0};
    mg_get_server_ports(self->listener, 1, &opened);
    snprintf(self->address, sizeof self->address, "http://127.0.0.1:%u%s/", (uint16_t)opened.port,
             self->prefix);
    return THRONG_OK;
}

void stop_server(server *self, bool waits) {
    if (!self)
        return;
    pthread_mutex_lock(&self->lock);
    self->is_closed = true;
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
    if (self->listener && !waits)
        return;
    if (self->listener)
        mg_stop(self->listener);
    use_civetweb(false);
    free(self);
}

const char *server_address(const server *self) {
    return self->address;
}

static struct timespec time_after(double seconds) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    int64_t nanoseconds = now.tv_nsec + (int64_t)(seconds * 1e9);
    return (struct timespec){now.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
}

bool has_questions(const server *self) {
    return atomic_load_explicit(&self->is_asked, memory_order_relaxed);
}

void answer_questions(server *self, double seconds, answerer *answer, void *context) {
    pthread_mutex_lock(&self->lock);
    if (!self->waiting && seconds > 0) {
        struct timespec deadline = time_after(seconds);
        pthread_cond_timedwait(&self->changed, &self->lock, &deadline);
    }
    for (request *each = self->waiting; each; each = each->next) {
        each->answer = answer(context, each->topic, each->question);
        each->is_answered = true;
        pthread_cond_broadcast(&self->changed);
    }
    self->waiting = NULL;
    atomic_store_explicit(&self->is_asked, false, memory_order_relaxed);
    pthread_mutex_unlock(&self->lock);
}
