/* The event loop. One thread simulates in short turns, and looks at the keys between them. */
#include "tui/live.h"

#include "base/clock.h"
#include "tui/chrome.h"
#include "tui/respond.h"
#include "tui/saving.h"
#include "tui/scenes/series.h"

#include <math.h>

static const double TURN_SECONDS = 0.004;

/* Pictures move at the frame rate. Numbers that changed as fast could not be read. */
static const double NUMBERS_SECONDS = 0.16;

struct loop {
    struct terminal *terminal;
    struct screen screen;
    struct progress progress;
    double last_run, next_frame, next_numbers;
    bool urgent;        /* the user is waiting for an answer */
    bool stale;         /* the pictures are behind the scene */
    bool stale_numbers; /* the rest is */
    bool unsent;        /* the terminal is behind the canvas */
};

static void run_scene(struct loop *loop)
{
    struct scene *scene = screen_scene(&loop->screen);
    const double now = clock_now(), seconds = loop->progress.waiting ? 0 : now - loop->last_run;
    struct error error = {.fault = FAULT_NONE};
    loop->last_run = now;
    loop->progress = scene->type->run
                         ? scene->type->run(scene, fmin(seconds, 1), now + TURN_SECONDS, &error)
                         : (struct progress){.waiting = true, .watched = NO_DESCRIPTOR};
    if (error.fault != FAULT_NONE) {
        scene->pace.paused = true;
        screen_notify(&loop->screen, COLOUR_BAD, error.message);
    }
    const bool limited = terminal_link_limited(loop->terminal) && !loop->progress.waiting;
    if (loop->progress.changed || limited != loop->screen.link_limited)
        loop->stale = loop->stale_numbers = true;
    loop->screen.link_limited = limited;
    loop->urgent |= saving_finish(&loop->screen, false) || error.fault != FAULT_NONE;
}

static void show_frame(struct loop *loop)
{
    const double now = clock_now();
    if (!loop->urgent && now < loop->next_frame)
        return;
    const double period = 1 / loop->screen.request->display.fps;
    if (now >= loop->next_frame)
        loop->next_frame = fmax(loop->next_frame + period, now + period / 2);
    if (!terminal_ready(loop->terminal, loop->urgent))
        return;

    const bool numbers = loop->urgent || (loop->stale_numbers && now >= loop->next_numbers);
    const bool drawn = numbers || loop->stale;
    if (drawn)
        chrome_draw(&loop->screen, !numbers);
    if (numbers) {
        loop->next_numbers = now + NUMBERS_SECONDS;
        loop->stale_numbers = false;
    }
    if (drawn || loop->unsent)
        loop->unsent = !terminal_show(loop->terminal, loop->screen.canvas, loop->urgent);
    loop->stale = loop->urgent = false;
}

static double seconds_to_wait(const struct loop *loop)
{
    if (loop->progress.busy)
        return 0;
    const bool behind = loop->urgent || loop->stale || loop->stale_numbers || loop->unsent;
    if (loop->progress.waiting && !behind && !saving_under_way(&loop->screen))
        return INFINITY;
    return fmax(loop->next_frame - clock_now(), 0);
}

/* Takes the events that are there, for one turn at most. */
static void take_events(struct loop *loop)
{
    struct screen *screen = &loop->screen;
    struct event event =
        terminal_wait(loop->terminal, seconds_to_wait(loop), loop->progress.watched);
    const double deadline = clock_now() + TURN_SECONDS;
    for (; event.kind != EVENT_NONE && event.kind != EVENT_READABLE;
         event = terminal_wait(loop->terminal, 0, NO_DESCRIPTOR)) {
        /* A click must meet the screen as the events before it have left it. */
        if (loop->urgent && event.kind >= EVENT_CLICK && event.kind <= EVENT_WHEEL_DOWN &&
            event.kind != EVENT_DRAG)
            chrome_draw(screen, false);
        if (event.kind == EVENT_CLOSED)
            screen->quit = true;
        else if (event.kind == EVENT_REDRAW)
            screen_resize(screen, terminal_traits(loop->terminal), screen->canvas.glyphs);
        else
            respond(screen, event);
        loop->urgent = true;
        if (screen->quit || clock_now() >= deadline)
            break;
    }
}

bool live_run(const struct live_request *request, struct error *error)
{
    struct loop loop = {.terminal = terminal_open(request->display.mouse, error),
                        .progress = {.waiting = true},
                        .urgent = true};
    if (!loop.terminal)
        return false;
    bool fine = screen_open(&loop.screen, request, terminal_traits(loop.terminal), error);
    while (fine && !loop.screen.quit) {
        run_scene(&loop);
        show_frame(&loop);
        take_events(&loop);
    }
    terminal_close(loop.terminal);
    saving_finish(&loop.screen, true);
    if (fine && request->reader)
        fine = series_intact(screen_scene(&loop.screen), error);
    screen_close(&loop.screen);
    return fine;
}
