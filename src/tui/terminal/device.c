#include "tui/terminal/device.h"

#include "base/memory.h"

#include <curses.h>
#include <fnmatch.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>

#define ADVICE "; 'ergodic run' works without one"

/* For a TERM that this machine has never heard of, which is most often a new emulator's. */
static const char *const fallbacks[] = {"xterm-256color", "xterm", "vt100"};

/* Terminals whose fonts are known to lack braille, or to lack blocks too. */
static const struct {
    const char *pattern;
    enum glyph_set glyphs;
} plain_fonts[] = {
    {"linux*", GLYPHS_BLOCKS},  {"putty*", GLYPHS_BLOCKS},  {"cons25*", GLYPHS_BLOCKS},
    {"*.linux", GLYPHS_BLOCKS}, {"vt[0-9]*", GLYPHS_ASCII}, {"ansi*", GLYPHS_ASCII},
};

static void choose_glyphs(struct device *device, const char *name)
{
    /* Only this category: numbers keep their decimal point. */
    device->unicode = setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    device->best_glyphs = device->unicode ? GLYPHS_BRAILLE : GLYPHS_ASCII;
    for (size_t i = 0; device->unicode && i < COUNT_OF(plain_fonts); i++)
        if (fnmatch(plain_fonts[i].pattern, name, 0) == 0)
            device->best_glyphs = plain_fonts[i].glyphs;
}

/* newterm would tell too, but leaks when it fails. */
static bool is_described(const char *name)
{
    int cause;
    return setupterm(name, STDOUT_FILENO, &cause) == OK && del_curterm(cur_term) == OK;
}

static bool start_curses(struct device *device, const char *name, FILE *output, struct error *error)
{
    unsetenv("LINES"); /* they go stale, and the window knows better */
    unsetenv("COLUMNS");
    const char *known = name;
    for (size_t i = 0; i < COUNT_OF(fallbacks) && !is_described(known); i++)
        known = fallbacks[i];
    device->screen = newterm(known, output, device->keyboard);
    if (!device->screen)
        return fail(error, "terminfo describes neither TERM=%s nor any common terminal", name);
    if (!tigetstr("cup"))
        return refuse(error, "TERM=%s is not a terminal that can show the live screen" ADVICE,
                      name);
    typeahead(-1);
    /* Until it has once been resumed, curses makes a system call for every move of the cursor. */
    endwin();
    refresh();
    return true;
}

bool device_open(struct device *device, FILE *output, struct error *error)
{
    if (isatty(STDOUT_FILENO))
        device->keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");
    if (!device->keyboard)
        return refuse(error, "the live screen needs a terminal" ADVICE);
    const char *name = getenv("TERM");
    if (!name || !*name)
        return refuse(error, "TERM is not set, and the live screen needs a terminal" ADVICE);
    choose_glyphs(device, name);
    return start_curses(device, name, output, error);
}

void device_close(struct device *device)
{
    if (device->screen) {
        endwin();
        delscreen(device->screen);
    }
    if (device->keyboard && device->keyboard != stdin)
        fclose(device->keyboard);
}

struct rect device_area(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || !size.ws_col || !size.ws_row)
        return (struct rect){.width = COLS, .height = LINES};
    return (struct rect){.width = size.ws_col, .height = size.ws_row};
}
