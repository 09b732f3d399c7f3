/* Colours by role. A role means the same in every scene and in exported figures. */
#ifndef PLOT_COLOUR_H
#define PLOT_COLOUR_H

enum colour {
    COLOUR_PLAIN,  /* the terminal's own ink, or its own paper */
    COLOUR_FAINT,  /* frames, axes, hints, what was discarded */
    COLOUR_ACCENT, /* the chosen tab or control; keys */
    COLOUR_EXACT,
    COLOUR_GOOD,    /* ok; accepted */
    COLOUR_CAUTION, /* short, drifting */
    COLOUR_BAD,     /* stuck, frozen; rejected; refusals */
    COLOUR_FIRST,   /* the first curve or chain; the next ones follow */
    COLOUR_SECOND,
    COLOUR_THIRD,
    COLOUR_FOURTH,
    COLOUR_FIFTH,
    COLOUR_SIXTH,
    COLOUR_SPIN_UP, /* these four fill areas, as ink and as paper */
    COLOUR_SPIN_DOWN,
    COLOUR_CLUSTER,
    COLOUR_UNDECIDED,
    COLOUR_COUNT
};

enum { CURVE_COLOURS = COLOUR_SIXTH - COLOUR_FIRST + 1 };

#endif
