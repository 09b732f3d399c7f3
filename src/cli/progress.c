#include "cli/progress.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double QUIET_SECONDS = 0.3, SECONDS_BETWEEN_DRAWINGS = 0.1;

enum { LONGEST_BAR = 30, SHORTEST_BAR = 5 };

struct progress progress_start(const char *label)
{
    const char *terminal = getenv("TERM");
    const bool dumb = terminal && strcmp(terminal, "dumb") == 0;
    return (struct progress){
        .label = label, .wanted = isatty(STDERR_FILENO) && !dumb, .started = clock_now()};
}

static struct text duration(double seconds)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"years", 31557600}, {"days", 86400}, {"hours", 3600}, {"min", 60}};
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (seconds >= 2 * units[i].seconds)
            return text_of("%s %s", text_brief_count(seconds / units[i].seconds).chars,
                           units[i].name);
    return text_of("%.0f s", GREATER(seconds, 1));
}

static void draw(const char *label, double share, double elapsed)
{
    enum { FIGURES_WIDTH = 28 };
    const int width = output_width(stderr) - 1; /* writing in the last column wraps the line */
    const int length = LESSER(width - (int)strlen(label) - FIGURES_WIDTH, LONGEST_BAR);
    struct text line = text_of("%s ", label);
    if (length >= SHORTEST_BAR) {
        text_append(&line, "[");
        for (int i = 0; i < length; i++)
            text_append(&line, "%c", i + 0.5 < share * length ? '#' : '-');
        text_append(&line, "] ");
    }
    text_append(&line, "%3d%%", (int)(100 * share));
    if (share > 0)
        text_append(&line, "  %s left", duration(elapsed * (1 - share) / share).chars);
    fprintf(stderr, "\r%.*s\033[K", width, line.chars);
}

/* A job in the background must not write over what the user is typing. */
static bool in_background(void)
{
    const pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

void progress_show(struct progress *progress, double share)
{
    const double now = clock_now();
    if (!progress->wanted || now - progress->started < QUIET_SECONDS ||
        now - progress->drawn < SECONDS_BETWEEN_DRAWINGS || in_background())
        return;
    draw(progress->label, CLAMP(share, 0, 1), now - progress->started);
    progress->drawn = now;
    progress->visible = true;
}

void progress_hide(struct progress *progress)
{
    if (progress->visible)
        fputs("\r\033[K", stderr);
    progress->visible = false;
}
