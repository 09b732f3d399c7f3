#include "support/remote.h"

#include "base/clock.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SLOW_PACKET = 256, FAST_PACKET = 16384, PATIENCE_SECONDS = 60 };

struct packet {
    struct packet *next;
    double due;
    size_t size, taken;
    char bytes[];
};

static void require(bool condition, const char *what)
{
    if (!condition) {
        perror(what);
        exit(EXIT_FAILURE);
    }
}

/* The packet occupies the link for `seconds`, after those before it. */
static void enqueue(struct packet_queue *queue, const char *bytes, size_t size, double seconds,
                    double delay)
{
    struct packet *packet = allocate(1, sizeof *packet + size);
    queue->free_at = fmax(queue->free_at, clock_now()) + seconds;
    packet->due = queue->free_at + delay;
    packet->size = size;
    memcpy(packet->bytes, bytes, size);
    *(queue->first ? &queue->last->next : &queue->first) = packet;
    queue->last = packet;
}

static void dequeue(struct packet_queue *queue)
{
    struct packet *first = queue->first;
    queue->first = first->next;
    free(first);
}

static double next_due(const struct packet_queue *queue)
{
    return queue->first ? queue->first->due : INFINITY;
}

static void adopt(int terminal)
{
    require(setsid() >= 0 && ioctl(terminal, TIOCSCTTY, 0) == 0, "taking the terminal");
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++)
        dup2(terminal, descriptor);
    setenv("TERM", "xterm-256color", 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    unsetenv("NO_COLOR");
}

struct remote *remote_fork(int width, int height, struct connection connection)
{
    struct remote *remote = allocate(1, sizeof *remote);
    remote->connection = connection;
    const int master = remote->master = posix_openpt(O_RDWR | O_NOCTTY);
    require(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0, "posix_openpt");
    fcntl(master, F_SETFD, FD_CLOEXEC);
    fcntl(master, F_SETFL, O_NONBLOCK);
    const int terminal = open(ptsname(master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    remote_resize(remote, width, height);
    fflush(NULL);
    remote->process = fork();
    require(terminal >= 0 && remote->process >= 0, "starting on a pseudo-terminal");
    if (remote->process == 0)
        adopt(terminal);
    close(terminal);
    if (remote->process > 0)
        return remote;
    close(master);
    free(remote);
    return NULL;
}

struct remote *remote_start(int width, int height, struct connection connection,
                            const char *commands)
{
    struct remote *remote = remote_fork(width, height, connection);
    if (remote)
        return remote;
    execlp("sh", "sh", "-c", commands, (char *)NULL);
    _exit(EXIT_FAILURE);
}

void remote_send(struct remote *remote, const char *bytes, size_t count)
{
    const struct connection link = remote->connection;
    const size_t piece = link.stutter > 0 ? 1 : count;
    for (size_t at = 0; at < count; at += piece)
        enqueue(&remote->up, bytes + at, piece, link.stutter, link.delay);
}

void remote_type(struct remote *remote, const char *text)
{
    remote_send(remote, text, strlen(text));
}

void remote_resize(struct remote *remote, int width, int height)
{
    emulator_resize(&remote->emulator, width, height);
    const struct winsize size = {.ws_row = (unsigned short)height, .ws_col = (unsigned short)width};
    require(ioctl(remote->master, TIOCSWINSZ, &size) == 0, "resizing");
}

static void take_output(struct remote *remote)
{
    const struct connection link = remote->connection;
    char bytes[FAST_PACKET];
    const size_t packet = link.rate > 0 ? SLOW_PACKET : FAST_PACKET;
    const ssize_t count = read(remote->master, bytes, packet);
    if (count <= 0) {
        remote->ended = count == 0 || errno != EAGAIN;
        return;
    }
    enqueue(&remote->down, bytes, count, link.rate > 0 ? (double)count / link.rate : 0, link.delay);
    remote->written += count;
    remote->queued += count;
    remote->most_queued = GREATER(remote->most_queued, remote->queued);
}

static void note_last_words(struct remote *remote, const struct packet *packet)
{
    char *words = remote->last_words;
    const size_t room = sizeof remote->last_words - 1, length = strlen(words);
    const size_t added = LESSER(packet->size, room), kept = LESSER(length, room - added);
    memmove(words, words + length - kept, kept);
    memcpy(words + kept, packet->bytes + packet->size - added, added);
    words[kept + added] = '\0';
}

static void deliver_output(struct remote *remote)
{
    const struct packet *packet = remote->down.first;
    for (size_t i = 0; i < packet->size; i++) {
        if (!emulator_feed(&remote->emulator, packet->bytes[i]))
            continue;
        remote->queries++;
        if (!remote->connection.mute)
            remote_type(remote, "\033[0n");
    }
    note_last_words(remote, packet);
    remote->queued -= packet->size;
    dequeue(&remote->down);
}

static void deliver_input(struct remote *remote)
{
    struct packet *packet = remote->up.first;
    const ssize_t count =
        write(remote->master, packet->bytes + packet->taken, packet->size - packet->taken);
    packet->taken += GREATER(count, 0);
    if (packet->taken == packet->size)
        dequeue(&remote->up);
}

void remote_step(struct remote *remote, double seconds)
{
    const double now = clock_now();
    const bool typing = next_due(&remote->up) <= now;
    const double due = fmin(next_due(&remote->down), typing ? INFINITY : next_due(&remote->up));
    struct pollfd watch = {.fd = remote->ended ? -1 : remote->master,
                           .events = typing ? POLLIN | POLLOUT : POLLIN};
    poll(&watch, 1, (int)ceil(1000 * fmax(fmin(seconds, due - now), 0)));
    if (watch.revents & ~POLLOUT)
        take_output(remote);
    if (typing && watch.revents & POLLOUT)
        deliver_input(remote);
    if (next_due(&remote->down) <= clock_now())
        deliver_output(remote);
}

void remote_run(struct remote *remote, double seconds)
{
    for (const double end = clock_now() + seconds; clock_now() < end;)
        remote_step(remote, end - clock_now());
}

static bool worth_waiting(const struct remote *remote, double start)
{
    return (!remote->ended || remote->down.first) && clock_now() < start + PATIENCE_SECONDS;
}

double remote_await(struct remote *remote, const char *text, bool shown)
{
    const double start = clock_now();
    for (long frame = -1;; remote_step(remote, 1)) {
        if (frame != remote->emulator.frames && !strstr(remote->emulator.screen, text) == !shown)
            return clock_now() - start;
        if (!worth_waiting(remote, start))
            return INFINITY;
        frame = remote->emulator.frames;
    }
}

static int reap(struct remote *remote)
{
    int status = 0;
    for (const double start = clock_now(); waitpid(remote->process, &status, WNOHANG) == 0;) {
        if (clock_now() > start + PATIENCE_SECONDS)
            kill(-remote->process, SIGKILL);
        poll(NULL, 0, 2);
    }
    while (remote->down.first)
        dequeue(&remote->down);
    while (remote->up.first)
        dequeue(&remote->up);
    free(remote);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void remote_drain(struct remote *remote)
{
    for (const double start = clock_now(); worth_waiting(remote, start);)
        remote_step(remote, 1);
}

int remote_finish(struct remote *remote)
{
    remote_drain(remote);
    if (!remote->ended)
        kill(-remote->process, SIGKILL);
    const int master = remote->master, status = reap(remote);
    close(master);
    return status;
}

int remote_hang_up(struct remote *remote)
{
    close(remote->master);
    return reap(remote);
}
