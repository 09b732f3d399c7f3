#include "tui/terminal/modes.h"

#include "base/clock.h"
#include "base/text.h"
#include "tui/terminal/link.h"
#include "tui/terminal/outbox.h"

#include <curses.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

/* Clicks, drags, and reports that work beyond column 223. Curses' own mouse code loses drags. */
#define MOUSE_ON "\033[?1000h\033[?1002h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1002l\033[?1000l"

/* Seconds to wait for a terminal that may have stalled, and for one that may never answer. */
static const double PATIENCE = 2, PATIENCE_IF_SILENT = 0.5;

static struct {
    int keyboard;
    pid_t owner;
    struct termios shell_settings;
    struct text greeting, farewell;
    volatile sig_atomic_t entered, replies, answering;
} modes;

static struct text expansion;

static int add_to_expansion(int byte)
{
    text_append(&expansion, "%c", byte);
    return byte;
}

/* The capability without its notes on padding, or nothing if the terminal lacks it. */
static struct text expand(const char *capability)
{
    expansion = (struct text){""};
    if (capability)
        tputs(capability, 1, add_to_expansion);
    return expansion;
}

bool modes_ansi(void)
{
    return strncmp(cursor_address, "\033[", 2) == 0;
}

void modes_prepare(int keyboard, bool mouse)
{
    const bool ansi = modes_ansi();
    modes.keyboard = keyboard;
    modes.owner = getpid();
    /* An ANSI keypad is left alone, so that it goes on typing digits. */
    modes.greeting =
        text_of("%s%s%s%s%s", expand(enter_ca_mode).chars, expand(exit_attribute_mode).chars,
                expand(cursor_invisible).chars, expand(ansi ? NULL : keypad_xmit).chars,
                ansi && mouse ? MOUSE_ON : "");
    modes.farewell =
        text_of("%s%s%s%s%s%s%s", ansi ? FRAME_END : "", ansi && mouse ? MOUSE_OFF : "",
                expand(ansi ? NULL : keypad_local).chars, expand(exit_attribute_mode).chars,
                expand(orig_pair).chars, expand(cursor_normal).chars,
                expand(exit_ca_mode ? exit_ca_mode : clear_screen).chars);
}

void modes_expect(int replies, bool answering)
{
    modes.replies = replies;
    modes.answering = answering;
}

static bool in_background(void)
{
    const pid_t foreground = tcgetpgrp(modes.keyboard);
    return foreground > 0 && foreground != getpgrp();
}

static bool await(int descriptor, short event, double deadline)
{
    for (double left; (left = deadline - clock_now()) > 0;) {
        struct pollfd watch = {.fd = descriptor, .events = event};
        if (poll(&watch, 1, (int)(1000 * left) + 1) > 0)
            return watch.revents == event;
    }
    return false;
}

static bool say(const char *bytes, double deadline)
{
    while (*bytes && await(STDOUT_FILENO, POLLOUT, deadline)) {
        const ssize_t written = write_at_once(bytes, strlen(bytes));
        if (written < 0)
            break;
        bytes += written;
    }
    return !*bytes;
}

static void read_replies(double deadline)
{
    /* Only a reply's end is looked for, since its start may have been read already. */
    const char reply_end = LINK_REPLY[sizeof LINK_REPLY - 2];
    char byte, previous = '0';
    while (modes.replies > 0 && await(modes.keyboard, POLLIN, deadline) &&
           read(modes.keyboard, &byte, 1) == 1) {
        modes.replies -= previous == '0' && byte == reply_end;
        previous = byte;
    }
    modes.replies = 0;
}

void modes_enter(void)
{
    if (in_background()) {
        raise(SIGSTOP);
        return;
    }
    if (!modes.entered)
        tcgetattr(modes.keyboard, &modes.shell_settings);
    struct termios settings = modes.shell_settings;
    settings.c_iflag &= ~(tcflag_t)(ICRNL | INLCR | IGNCR | IXON | ISTRIP);
    settings.c_oflag &= ~(tcflag_t)OPOST;
    settings.c_lflag &= ~(tcflag_t)(ICANON | ECHO | IEXTEN);
    settings.c_lflag |= ISIG | NOFLSH; /* Ctrl-Z must not throw away queries or replies */
    settings.c_cc[VMIN] = settings.c_cc[VTIME] = 0;
    modes.entered = true;
    tcsetattr(modes.keyboard, TCSANOW, &settings);
    say(modes.greeting.chars, clock_now() + PATIENCE);
}

void modes_leave(void)
{
    if (!modes.entered || modes.owner != getpid() || in_background())
        return;
    const double start = clock_now();
    /* The reply to one more query comes after the last report of the mouse. */
    if (say(modes.farewell.chars, start + PATIENCE) && modes.answering)
        modes.replies += say(LINK_QUERY, start + PATIENCE);
    read_replies(start + (modes.answering ? PATIENCE : PATIENCE_IF_SILENT));
    tcsetattr(modes.keyboard, TCSANOW, &modes.shell_settings);
    modes.entered = false;
}
