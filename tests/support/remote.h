/* A command on a pseudo-terminal at the far end of a simulated link. As with sshd, its output is
 * taken at once and queued. Nothing moves except during these calls. */
#ifndef SUPPORT_REMOTE_H
#define SUPPORT_REMOTE_H

#include "support/emulator.h"

#include <stddef.h>
#include <sys/types.h>

struct connection {
    double rate;    /* bytes a second; 0 for no limit */
    double delay;   /* seconds each way */
    bool mute;      /* the terminal answers no query */
    double stutter; /* seconds between the bytes that it sends */
};

struct packet_queue {
    struct packet *first, *last;
    double free_at;
};

struct remote {
    struct connection connection;
    struct emulator emulator;
    pid_t process;
    int master;
    bool ended; /* nothing more will be written */
    struct packet_queue down, up;
    size_t written, queued, most_queued;
    long queries;
    char last_words[512]; /* the end of what has arrived */
};

/* Runs shell commands with TERM=xterm-256color in a UTF-8 locale. Begin them with `exec` to make
 * `process` the program's own. */
struct remote *remote_start(int width, int height, struct connection connection,
                            const char *commands);

/* The same, as fork does it: returns NULL in the new process. */
struct remote *remote_fork(int width, int height, struct connection connection);

void remote_send(struct remote *remote, const char *bytes, size_t count);
void remote_type(struct remote *remote, const char *text);
void remote_resize(struct remote *remote, int width, int height);

/* Carries bytes until something happens or `seconds` have passed. */
void remote_step(struct remote *remote, double seconds);
void remote_run(struct remote *remote, double seconds);

/* Runs until the screen shows the text, or no longer does. Returns the seconds taken, or INFINITY
 * after a minute or if the commands end first. */
double remote_await(struct remote *remote, const char *text, bool shown);

/* Runs until the commands have ended and all that they wrote has arrived, or for a minute. */
void remote_drain(struct remote *remote);

/* Both free the remote and return the status as a shell gives it. The first lets the commands end
 * by themselves, or kills them after a minute; the second drops the connection. */
int remote_finish(struct remote *remote);
int remote_hang_up(struct remote *remote);

#endif
