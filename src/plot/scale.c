#include "plot/scale.h"

#include "base/memory.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

static const double DUST = 1e-9;

double round_up_125(double value)
{
    const double decade = pow(10, floor(log10(value)));
    const double leading = value / decade * (1 - DUST);
    return decade * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

static void add_tick(struct scale *scale, double at, const char *label)
{
    if (scale->tick_count == MAX_TICKS)
        return;
    struct tick *tick = &scale->ticks[scale->tick_count++];
    tick->at = at;
    snprintf(tick->label, sizeof tick->label, "%.*s", (int)sizeof tick->label - 1, label);
}

/* Enough digits to tell the value from its neighbours, `step` away, in the notation that suits
 * the `largest` of them. */
static struct text tick_label(double value, double step, double largest)
{
    if (value == 0)
        return text_of("0");
    const int last_place = (int)floor(log10(step) + DUST);
    const int first_place = (int)floor(log10(fabs(value)) + DUST);
    const int digits = CLAMP(first_place - last_place, 0, DBL_DIG);
    if (first_place >= 3 && first_place < 15 && last_place >= 3 && digits < 3) {
        const int thousands = first_place / 3;
        return text_of("%g%c", value / pow(1000, thousands), "kMGT"[thousands - 1]);
    }
    if (largest < 1e-4 * (1 - DUST) || first_place >= 15)
        return text_of("%.*fe%d", digits, value / pow(10, first_place), first_place);
    return text_of("%.*f", CLAMP(-last_place, 0, DBL_DIG), value);
}

static void fit_names(struct scale *scale, const char *const *names)
{
    for (int i = 0; names[i]; i++)
        add_tick(scale, i, names[i]);
    scale->low = -0.5;
    scale->high = (double)scale->tick_count - 0.5;
}

static void add_even_ticks(struct scale *scale, double step)
{
    /* One tick alone gives no sense of scale. */
    const bool sparse = floor(scale->high / step + DUST) <= ceil(scale->low / step - DUST);
    const double spacing = sparse ? round_up_125(step * 0.39) : step;
    const double first = ceil(scale->low / spacing - DUST);
    const double largest = fmax(fabs(scale->low), fabs(scale->high));
    for (int i = 0; i < MAX_TICKS && first + i <= scale->high / spacing + DUST; i++)
        add_tick(scale, (first + i) * spacing,
                 tick_label((first + i) * spacing, spacing, largest).chars);
}

static void fit_linear(struct scale *scale, const struct axis *axis, int ticks)
{
    const double least_span = fmax(1e-13 * fmax(fabs(scale->low), fabs(scale->high)), 1e-305);
    if (scale->high - scale->low < least_span) {
        const double margin = fabs(scale->low) > 1e-300 ? fabs(scale->low) / 10 : 1;
        scale->low -= isnan(axis->low) ? margin : 0;
        scale->high += margin;
    }
    const double step = round_up_125(scale->high / ticks - scale->low / ticks);
    if (isnan(axis->low))
        scale->low = floor(2 * scale->low / step + DUST) * step / 2;
    if (isnan(axis->high))
        scale->high = ceil(2 * scale->high / step - DUST) * step / 2;
    add_even_ticks(scale, step);
}

static void fit_logarithmic(struct scale *scale, const struct axis *axis, int ticks)
{
    const double margin = fmax(pow(scale->high, 0.03) / pow(scale->low, 0.03), 1.05);
    scale->low /= isnan(axis->low) ? margin : 1;
    scale->high *= isnan(axis->high) || scale->high <= scale->low ? margin : 1;
    const double decades = log10(scale->high) - log10(scale->low);
    const int stride = (int)ceil(decades / ticks);
    const bool fine = 3 * decades <= ticks || decades < 1.5;
    static const double leads[] = {1, 2, 5};
    for (int power = (int)floor(log10(scale->low)); power <= log10(scale->high) + DUST; power++)
        for (size_t i = 0; power % stride == 0 && i < (fine ? COUNT_OF(leads) : 1); i++) {
            const double at = leads[i] * pow(10, power);
            if (at >= scale->low * (1 - DUST) && at <= scale->high * (1 + DUST))
                add_tick(scale, at, tick_label(at, pow(10, power), at).chars);
        }
    if (scale->tick_count < 2 && decades < 1) {
        scale->tick_count = 0;
        add_even_ticks(scale, round_up_125((scale->high - scale->low) / ticks));
    }
}

struct scale scale_fit(const struct axis *axis, struct interval data, int ticks)
{
    if (!(data.low <= data.high))
        data = axis->logarithmic ? (struct interval){1, 10} : (struct interval){0, 1};
    const double huge = DBL_MAX / 1e6;
    struct scale scale = {.logarithmic = axis->logarithmic};
    scale.low = fmax(isnan(axis->low) ? fmin(data.low, axis->high) : axis->low, -huge);
    scale.low = CLAMP(scale.low, axis->logarithmic ? 1e-290 : -huge, huge);
    scale.high = CLAMP(isnan(axis->high) ? data.high : axis->high, scale.low, huge);
    ticks = CLAMP(ticks, 2, MAX_TICKS - 2);
    if (axis->names)
        fit_names(&scale, axis->names);
    else if (axis->logarithmic)
        fit_logarithmic(&scale, axis, ticks);
    else
        fit_linear(&scale, axis, ticks);
    return scale;
}

double scale_place(const struct scale *scale, double value)
{
    if (scale->logarithmic)
        return (log(value < 0 ? 0 : value) - log(scale->low)) /
               (log(scale->high) - log(scale->low));
    return (value - scale->low) / (scale->high - scale->low);
}
