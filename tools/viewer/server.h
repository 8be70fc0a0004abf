/* The web server. It listens on loopback, hands out the page, and passes that page's questions to
 * the one thread that may touch the world. */
#ifndef VIEWER_SERVER_H
#define VIEWER_SERVER_H

#include "common/json.h"

enum { MOST_EDITABLE_BYTES = 1 << 20 };

typedef struct server server;

/* Returns a new value, or null if memory ran out. */
typedef json_t *answerer(void *context, const char *topic, json_t *question);

/* Stop the server even if this fails. */
throng_status start_server(uint16_t port, uint32_t connections, server **started,
                           throng_error *error);
/* The server may be null. Unless this `waits`, the port stays taken until the process ends. */
void stop_server(server *self, bool waits);
/* The page's address. It holds a secret, without which every request is refused. */
const char *server_address(const server *self);

/* Takes no lock. */
bool has_questions(const server *self);
/* Answers the questions that are waiting. With none, it waits up to `seconds` for some. */
void answer_questions(server *self, double seconds, answerer *answer, void *context);

#endif
