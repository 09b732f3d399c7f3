/* The curves' colours are those of M. Okabe and K. Ito's Color Universal Design. */
#include "plot/export/curves.h"

#include "base/memory.h"
#include "plot/export/gnuplot.h"

#include <math.h>
#include <string.h>

static const char DOUBTFUL_LABEL[] = "verdict not ok";

unsigned printed_colour(enum colour colour)
{
    static const unsigned colours[COLOUR_COUNT] = {
        [COLOUR_PLAIN] = 0x000000,   [COLOUR_FAINT] = 0x777777,    [COLOUR_ACCENT] = 0x0072b2,
        [COLOUR_EXACT] = 0x000000,   [COLOUR_GOOD] = 0x009e73,     [COLOUR_CAUTION] = 0xe69f00,
        [COLOUR_BAD] = 0xd55e00,     [COLOUR_FIRST] = 0x0072b2,    [COLOUR_SECOND] = 0xd55e00,
        [COLOUR_THIRD] = 0x009e73,   [COLOUR_FOURTH] = 0xcc79a7,   [COLOUR_FIFTH] = 0xe69f00,
        [COLOUR_SIXTH] = 0x56b4e9,   [COLOUR_SPIN_UP] = 0x000000,  [COLOUR_SPIN_DOWN] = 0xffffff,
        [COLOUR_CLUSTER] = 0xe69f00, [COLOUR_UNDECIDED] = 0x999999};
    return colours[colour];
}

static size_t drawn_count(const struct plot *plot)
{
    return LESSER(plot->curve_count, MAX_DRAWN_CURVES);
}

static bool has_marks(const struct curve *curve)
{
    return curve->style == CURVE_POINTS || curve->style == CURVE_JOINED;
}

static bool has_doubts(const struct curve *curve)
{
    for (size_t i = 0; has_marks(curve) && i < curve->count; i++)
        if (curve->points[i].doubtful)
            return true;
    return false;
}

static bool is_listed(const struct curve *curve)
{
    return curve->count > 0 && curve->label.chars[0];
}

static void add_entry(struct size *legend, const char *label)
{
    wchar_t characters[sizeof(struct text)];
    const int length = (int)text_decode(label, characters, COUNT_OF(characters));
    *legend = (struct size){GREATER(legend->width, length), legend->height + 1};
}

static bool any_doubts(const struct plot *plot)
{
    for (size_t i = 0; i < drawn_count(plot); i++)
        if (has_doubts(&plot->curves[i]))
            return true;
    return false;
}

struct size curves_legend_size(const struct plot *plot)
{
    struct size legend = {0};
    for (size_t i = 0; i < drawn_count(plot); i++)
        if (is_listed(&plot->curves[i]))
            add_entry(&legend, plot->curves[i].label.chars);
    if (any_doubts(plot))
        add_entry(&legend, DOUBTFUL_LABEL);
    return legend.height <= MAX_LEGEND_ENTRIES ? legend : (struct size){0};
}

/* One curve on its way into the script. */
struct drawing {
    FILE *script;
    const struct curve *curve;
    size_t first_row;
    int mark; /* gnuplot's filled point type; the hollow one comes just before it */
};

static void put_clause(const struct drawing *drawing, const char *columns, const char *style,
                       unsigned colour, bool titled)
{
    fprintf(drawing->script,
            ", \\\n    data skip %zu every ::0::%zu using %s with %s lc rgb '#%06x' ",
            drawing->first_row + 1, drawing->curve->count - 1, columns, style, colour);
    fputs(titled ? "title " : "notitle", drawing->script);
    if (titled)
        gnuplot_put_string(drawing->script, drawing->curve->label.chars);
}

static void put_marks(const struct drawing *drawing, unsigned colour)
{
    const struct curve *curve = drawing->curve;
    const double size = curve->count > 100 ? 0.5 : curve->count > 30 ? 0.8 : 1;
    if (curve->style == CURVE_JOINED)
        put_clause(drawing, "3:(y(0))", "lines lw 1", colour, false);
    put_clause(drawing, "3:(y(0)):(max(y(-1), bottom)):(y(1))", "yerrorbars pt 0", colour, false);
    put_clause(drawing, "3:($6 == 1 ? NaN : y(0))",
               text_of("points pt %d ps %g", drawing->mark, size).chars, colour, is_listed(curve));
    if (!has_doubts(curve))
        return;
    const char *doubtful = "3:($6 == 1 ? y(0) : NaN)";
    put_clause(drawing, doubtful, text_of("points pt %d ps %g", drawing->mark, size).chars,
               0xffffff, false);
    put_clause(drawing, doubtful, text_of("points pt %d ps %g", drawing->mark - 1, size).chars,
               colour, false);
}

static void put_curve(const struct drawing *drawing)
{
    const struct curve *curve = drawing->curve;
    const unsigned colour = printed_colour(curve->colour);
    const bool titled = is_listed(curve);
    switch (curve->style) {
    case CURVE_BAND:
        put_clause(drawing, "3:(max(y(-1), bottom)):(y(1))",
                   "filledcurves fs transparent solid 0.2 noborder", colour, false);
        /* fall through */
    case CURVE_LINE:
        put_clause(drawing, "3:(y(0))", curve->count > 300 ? "lines lw 0.8" : "lines lw 1.5",
                   colour, titled);
        break;
    case CURVE_DASHED:
        put_clause(drawing, "3:(y(0))", "lines lw 1.2 dt (14, 8)", colour, titled);
        break;
    case CURVE_BARS:
        put_clause(drawing, text_of("3:(y(0)):(%.15g)", curve_bar_width(curve)).chars,
                   "boxes fs transparent solid 0.45 border lw 0.5", colour, titled);
        break;
    case CURVE_POINTS:
    case CURVE_JOINED:
        put_marks(drawing, colour);
        break;
    }
}

void curves_write(FILE *script, const struct plot *plot, struct frame frame, size_t first_row)
{
    /* Circle, square, triangle, diamond and inverted triangle: one fewer than there are colours, so
     * that a colour comes round again with another mark. */
    static const int marks[] = {7, 5, 9, 13, 11};
    fprintf(script, "bottom = %s\n", text_exact(frame.y.low).chars);
    fputs("plot NaN notitle", script);
    size_t marked = 0;
    for (size_t i = 0; i < drawn_count(plot); i++) {
        const struct curve *curve = &plot->curves[i];
        if (curve->count > 0)
            put_curve(&(struct drawing){script, curve, first_row, marks[marked % COUNT_OF(marks)]});
        marked += has_marks(curve);
        first_row += curve->count;
    }
    if (any_doubts(plot))
        fprintf(script, ", \\\n    NaN with points pt 6 lc rgb '#%06x' title '%s'",
                printed_colour(COLOUR_FAINT), DOUBTFUL_LABEL);
    fputs("\n", script);
}
