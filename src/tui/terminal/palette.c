/* The hues follow Okabe and Ito, "Color Universal Design" (2008). The background is unknown, so
 * inks are of middling luminance, and blue, yellow, black and white serve only to fill areas. */
#include "tui/terminal/palette.h"

#include <curses.h>
#include <stdlib.h>

enum { DEFAULT = -1, GREY = 8, BRIGHT = 8 };

static const struct {
    short of_256, of_16, of_8;
} numbers[COLOUR_COUNT] = {
    [COLOUR_PLAIN] = {DEFAULT, DEFAULT, DEFAULT},
    [COLOUR_FAINT] = {244, GREY, DEFAULT},
    [COLOUR_ACCENT] = {33, BRIGHT + COLOR_BLUE, COLOR_MAGENTA},
    [COLOUR_EXACT] = {169, COLOR_MAGENTA, COLOR_MAGENTA},
    [COLOUR_GOOD] = {29, COLOR_GREEN, COLOR_GREEN},
    [COLOUR_CAUTION] = {136, COLOR_MAGENTA, COLOR_MAGENTA},
    [COLOUR_BAD] = {196, BRIGHT + COLOR_RED, COLOR_RED},
    [COLOUR_FIRST] = {32, BRIGHT + COLOR_BLUE, DEFAULT},
    [COLOUR_SECOND] = {166, BRIGHT + COLOR_RED, COLOR_RED},
    [COLOUR_THIRD] = {29, COLOR_GREEN, COLOR_GREEN},
    [COLOUR_FOURTH] = {135, DEFAULT, COLOR_CYAN},
    [COLOUR_FIFTH] = {136, COLOR_CYAN, COLOR_MAGENTA},
    [COLOUR_SIXTH] = {66, GREY, DEFAULT},
    [COLOUR_SPIN_UP] = {221, COLOR_YELLOW, COLOR_YELLOW},
    [COLOUR_SPIN_DOWN] = {24, COLOR_BLUE, COLOR_BLUE},
    [COLOUR_CLUSTER] = {202, COLOR_RED, COLOR_RED},
    [COLOUR_UNDECIDED] = {246, GREY, COLOR_WHITE},
};

/* Of 256 colours, those from 16 are a cube of side 6 and then 24 greys. */
static int red_green_blue(int number)
{
    static const int levels[] = {0, 95, 135, 175, 215, 255};
    if (number >= 232)
        return 0x010101 * (8 + 10 * (number - 232));
    const int cube = number - 16;
    /* Some entries keep the lowest numbers for a palette: a trace of red avoids them. */
    return (levels[cube / 36] | 1) << 16 | levels[cube / 6 % 6] << 8 | levels[cube % 6];
}

int palette_number(enum colour_depth depth, enum colour colour)
{
    if (colour == COLOUR_PLAIN || depth == DEPTH_NONE)
        return DEFAULT;
    if (depth == DEPTH_DIRECT)
        return red_green_blue(numbers[colour].of_256);
    if (depth == DEPTH_256)
        return numbers[colour].of_256;
    return depth == DEPTH_16 ? numbers[colour].of_16 : numbers[colour].of_8;
}

static enum colour_depth start_colours(void)
{
    const char *no_colour = getenv("NO_COLOR");
    if ((no_colour && *no_colour) || !has_colors() || start_color() == ERR || COLORS < 8 ||
        use_default_colors() == ERR)
        return DEPTH_NONE;
    if (COLORS >= 1 << 24)
        return DEPTH_DIRECT;
    return COLORS >= 256 ? DEPTH_256 : COLORS >= 16 ? DEPTH_16 : DEPTH_8;
}

struct palette palette_create(void)
{
    return (struct palette){.depth = start_colours()};
}

short palette_pair(struct palette *palette, enum colour ink, enum colour paper)
{
    short *pair = &palette->pairs[ink][paper];
    if (*pair)
        return *pair;
    const int foreground = palette_number(palette->depth, ink);
    const int background = palette_number(palette->depth, paper);
    if (foreground != DEFAULT || background != DEFAULT) {
        const int allocated = alloc_pair(foreground, background);
        *pair = (short)(allocated < 0 ? 0 : allocated);
    }
    return *pair;
}
