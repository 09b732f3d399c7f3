#include "plot/export/script.h"

#include "base/csv.h"
#include "base/memory.h"
#include "plot/export/axes.h"
#include "plot/export/curves.h"
#include "plot/export/gnuplot.h"

#include <math.h>
#include <string.h>

/* In pixels. The type is set at twice the usual size, so that a figure prints sharply. */
enum { CHARACTER_WIDTH = 15, LINE_HEIGHT = 35, TITLE_HEIGHT = 64, COMMAND_HEIGHT = 36 };
static const struct size LONE_PANEL = {1500, 1000}, PANEL = {1080, 760}, AXES_MARGINS = {220, 210};

static void put_point(FILE *csv, struct point point)
{
    const double numbers[] = {point.x, point.y, point.error > 0 ? point.error : NAN};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        fprintf(csv, ",%s", isfinite(numbers[i]) ? text_exact(numbers[i]).chars : "");
    fprintf(csv, ",%d", point.doubtful);
}

void script_write_data(FILE *csv, const struct figure *figure)
{
    fputs("panel,curve,x,y,error,doubtful,label,x_axis,y_axis,title\n", csv);
    for (size_t panel = 0; panel < figure->plot_count; panel++) {
        const struct plot *plot = &figure->plots[panel];
        for (size_t i = 0; i < plot->curve_count; i++) {
            const struct curve *curve = &plot->curves[i];
            const struct text texts[] = {curve->label, plot->x.label, plot->y.label, plot->title};
            for (size_t j = 0; j < curve->count; j++) {
                fprintf(csv, "%zu,%zu", panel + 1, i + 1);
                put_point(csv, curve->points[j]);
                for (size_t k = 0; k < COUNT_OF(texts); k++) {
                    struct text printable = texts[k];
                    text_make_printable(printable.chars);
                    putc(',', csv);
                    csv_put_field(csv, printable.chars);
                }
                putc('\n', csv);
            }
        }
    }
}

static void put_rule(FILE *script, const struct plot *plot, struct rule rule, struct frame frame)
{
    const struct interval range = rule.vertical ? frame.x : frame.y;
    if (rule.at < range.low || rule.at > range.high)
        return;
    const struct text at = text_exact(rule.at);
    const unsigned colour = printed_colour(rule.colour);
    fprintf(script,
            rule.vertical ? "set arrow from first %s, graph 0 to first %s, graph 1"
                          : "set arrow from graph 0, first %s to graph 1, first %s",
            at.chars, at.chars);
    fprintf(script, " nohead dt (5, 8) lc rgb '#%06x'\n", colour);
    if (!rule.label)
        return;
    static const char *const places[2][2] = {
        {" at graph 0, first %s offset 1, 0.5", " at graph 1, first %s right offset -1, 0.5"},
        {" at first %s, graph 0 offset 0.5, 0.8", " at first %s, graph 1 offset 0.5, -0.8"}};
    struct text after =
        text_of(places[rule.vertical][!frame_rule_starts_free(plot, frame, rule)], at.chars);
    text_append(&after, " tc rgb '#%06x' front", colour);
    gnuplot_put_text(script, "set label", rule.label, after.chars);
}

static void put_shading(FILE *script, const struct plot *plot, struct frame frame)
{
    const double from = GREATER(frame.x.low, plot->discarded_from);
    const double to = LESSER(frame.x.high, plot->discarded_to);
    if (!(from < to))
        return;
    fprintf(script,
            "set object rectangle from first %s, graph 0 to first %s, graph 1 behind "
            "fc rgb '#e6e6e6' fs solid noborder\n",
            text_exact(from).chars, text_exact(to).chars);
    fprintf(script,
            "set label 'discarded' at first %s, graph 0 offset 0.5, 0.7 font ',10' front "
            "tc rgb '#%06x'\n",
            text_exact(from).chars, printed_colour(COLOUR_FAINT));
}

static void put_legend(FILE *script, const struct plot *plot, struct frame *frame,
                       struct size panel)
{
    enum { SAMPLE_CHARACTERS = 8 };
    const struct size legend = curves_legend_size(plot);
    if (legend.height == 0) {
        fputs("unset key\n", script);
        return;
    }
    const double width = (legend.width + SAMPLE_CHARACTERS) * CHARACTER_WIDTH;
    const double height = (legend.height + 1) * LINE_HEIGHT;
    const char *place = frame_place_legend(plot, frame, width / (panel.width - AXES_MARGINS.width),
                                           height / (panel.height - AXES_MARGINS.height));
    fprintf(script,
            "set key %s%s Left reverse samplen 2 noenhanced font ',11' box lw 0.5 lc rgb '#bbbbbb' "
            "height 0.3\n",
            place ? "inside " : "", place ? place : "outside right top vertical");
}

static void put_panel(FILE *script, const struct plot *plot, struct size panel, size_t first_row)
{
    struct frame frame = frame_around(plot);
    struct text title = plot->title;
    if (plot->curve_count > MAX_DRAWN_CURVES)
        text_append(&title, " (%d of %zu curves)", MAX_DRAWN_CURVES, plot->curve_count);
    gnuplot_put_text(script, "set title", title.chars, " offset 0, -0.5");
    put_legend(script, plot, &frame, panel);
    axes_write(script, plot, frame);
    put_shading(script, plot, frame);
    for (size_t i = 0; i < plot->rule_count; i++)
        put_rule(script, plot, plot->rules[i], frame);

    curves_write(script, plot, frame, first_row);
}

static const char PREAMBLE[] =
    "# The data and the picture are beside this script, wherever it is run from.\n"
    "here = './'\n"
    "do for [i = 1:strlen(ARG0)] {\n"
    "    if (ARG0[i:i] eq '/') { here = (ARG0[1:1] eq '/' ? '' : './') . ARG0[1:i] }\n"
    "}\n"
    "data = here . name . '.csv'\n"
    "set output here . name . '.png'\n"
    "set datafile separator ','\n"
    "\n"
    "# A point's y plus so many of its errors. An empty y breaks a line.\n"
    "field(n, otherwise) = strcol(n) eq '' ? otherwise : column(n)\n"
    "y(errors) = field(4, NaN) + errors * field(5, 0)\n"
    "max(a, b) = a < b ? b : a\n"
    "\n"
    "set grid back lt 1 lw 0.5 lc rgb '#e4e4e4'\n"
    "set errorbars 0.6\n"
    "set pointintervalbox 0\n"
    "set clip two\n"
    "fresh_panel = 'unset arrow; unset label; unset object; unset logscale; unset tics; ' . \\\n"
    "    'set xtics autofreq; set ytics autofreq; set mxtics default; set mytics default; ' . \\\n"
    "    'set format \"%h\"'\n";

static void put_command(FILE *script, const char *command, struct size canvas)
{
    const int room = canvas.width / (CHARACTER_WIDTH * 3 / 4);
    struct text shown = text_of("%.*s", LESSER(room, 240), command);
    text_append(&shown, "%s", strlen(shown.chars) < strlen(command) ? "..." : "");
    gnuplot_put_text(script, "set label", shown.chars,
                     " at screen 0, 0 offset 1, 0.5 font ',8' tc rgb '#777777'");
}

/* How the panels lie on the picture, between the title and the command. */
struct sheet {
    int columns, rows;
    struct size panel, whole;
};

static struct sheet sheet_for(const struct figure *figure)
{
    const size_t count = GREATER(figure->plot_count, 1);
    struct sheet sheet = {.columns = (int)CLAMP(figure->columns, 1, count)};
    sheet.rows = ((int)count + sheet.columns - 1) / sheet.columns;
    sheet.panel = (struct size){sheet.columns == 1 ? LONE_PANEL.width : PANEL.width,
                                count == 1 ? LONE_PANEL.height : PANEL.height};
    sheet.whole = (struct size){sheet.columns * sheet.panel.width,
                                sheet.rows * sheet.panel.height + COMMAND_HEIGHT +
                                    (figure->title ? TITLE_HEIGHT : 0)};
    return sheet;
}

static void place_panel(FILE *script, struct sheet sheet, int index)
{
    const double width = 1.0 / sheet.columns, pixel = 1.0 / sheet.whole.height;
    const int rows_below = sheet.rows - 1 - index / sheet.columns;
    fprintf(script, "\n# Panel %d\neval fresh_panel\nset size %g, %g\nset origin %g, %g\n",
            index + 1, width, sheet.panel.height * pixel, index % sheet.columns * width,
            (rows_below * sheet.panel.height + COMMAND_HEIGHT) * pixel);
}

void script_write(FILE *script, const struct figure *figure, const char *name)
{
    const struct sheet sheet = sheet_for(figure);
    fputs("# To draw this again, give this file to gnuplot. To repeat the run:\n", script);
    gnuplot_put_comment(script, figure->command);
    fprintf(script,
            "\nname = '%s'\n"
            "set encoding utf8\n"
            "set terminal pngcairo size %d, %d font 'sans,12' fontscale 1.6 linewidth 2 pointscale "
            "1.9\n"
            "\n%s\n"
            "set multiplot\n",
            name, sheet.whole.width, sheet.whole.height, PREAMBLE);

    size_t first_row = 0;
    for (size_t i = 0; i < figure->plot_count; i++) {
        const struct plot *plot = &figure->plots[i];
        place_panel(script, sheet, (int)i);
        if (i == 0 && figure->title)
            gnuplot_put_text(script, "set label", figure->title,
                             " at screen 0.5, 1 center offset 0, -1.2 font ',15'");
        if (i == 0)
            put_command(script, figure->command, sheet.whole);
        put_panel(script, plot, sheet.panel, first_row);
        for (size_t j = 0; j < plot->curve_count; j++)
            first_row += plot->curves[j].count;
    }
    fputs("\nunset multiplot\n", script);
}
