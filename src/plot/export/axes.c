#include "plot/export/axes.h"

#include "plot/export/gnuplot.h"

#include <math.h>

static void put_named_ticks(FILE *script, char letter, const char *const *names)
{
    fprintf(script, "set %ctics noenhanced (", letter);
    for (size_t i = 0; names[i]; i++) {
        struct text format = {""};
        for (const char *at = names[i]; *at; at++)
            text_append(&format, *at == '%' ? "%%%%" : "%c", *at);
        fputs(i ? ", " : "", script);
        gnuplot_put_string(script, format.chars);
        fprintf(script, " %zu", i);
    }
    fputs(")\n", script);
}

/* As sizes and bins are. */
static bool at_powers_of_two(const struct plot *plot)
{
    size_t found = 0;
    for (size_t i = 0; i < plot->curve_count; i++)
        for (size_t j = 0; j < plot->curves[i].count; j++, found++)
            if (frexp(plot->curves[i].points[j].x, &(int){0}) != 0.5)
                return false;
    return found > 0;
}

/* Round and evenly spaced, on a logarithmic axis too. gnuplot's own run into each other when they
 * are long, and have too few figures for 10^9 + noise. */
static void put_even_ticks(FILE *script, char letter, struct interval range)
{
    const double size = fmax(fabs(range.low), fabs(range.high)), span = range.high - range.low;
    const bool offset = span < 1e-3 * size, wordy = offset || size > 2e4 || size < 1e-2;
    const double least = span / (wordy && letter == 'x' ? 5.5 : 9);
    const double unit = pow(10, floor(log10(least)));
    const double step = unit * (least <= 2 * unit ? 2 : least <= 5 * unit ? 5 : 10);
    if (offset)
        fprintf(script, "set format %c '%%.14g'\n", letter);
    fprintf(script, "set %ctics (", letter);
    const double first = ceil(range.low / step);
    for (int i = 0; (first + i) * step <= range.high + step / 1e6 && i < 12; i++)
        fprintf(script, "%s%.15g", i ? ", " : "", (first + i) * step + 0.0);
    fputs(")\n", script);
}

/* gnuplot marks only the decades, of which a short axis may have none. */
static void put_logarithmic_ticks(FILE *script, char letter, struct interval range, bool binary)
{
    const double decades = log10(range.high) - log10(range.low);
    if (binary && range.low > 0.5 && range.high < 1e9)
        fprintf(script, "set %ctics 1, %g format '%%.0f'\nunset m%ctics\n", letter,
                exp2(ceil(decades / 2.2)), letter);
    else if (decades < 0.8)
        put_even_ticks(script, letter, range);
    else if (decades < 2.2)
        fprintf(script, "set for [power = %.0f:%.0f] %ctics add (2 * 10.**power, 5 * 10.**power)\n",
                floor(log10(range.low)), floor(log10(range.high)), letter);
}

static void put_axis(FILE *script, char letter, const struct axis *axis, struct interval range,
                     bool binary)
{
    gnuplot_put_text(script, text_of("set %clabel", letter).chars, axis->label.chars, "");
    fprintf(script, "set %crange [%s:%s]\n", letter, text_exact(range.low).chars,
            text_exact(range.high).chars);
    if (axis->logarithmic)
        fprintf(script, "set logscale %c\n", letter);
    if (axis->names)
        put_named_ticks(script, letter, axis->names);
    else if (axis->logarithmic)
        put_logarithmic_ticks(script, letter, range, binary);
    else
        put_even_ticks(script, letter, range);
}

void axes_write(FILE *script, const struct plot *plot, struct frame frame)
{
    put_axis(script, 'x', &plot->x, frame.x, at_powers_of_two(plot));
    put_axis(script, 'y', &plot->y, frame.y, false);
}
