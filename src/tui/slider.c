#include "tui/slider.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

static bool geometric(const struct slider *slider)
{
    return slider->parameter->logarithmic || slider->parameter->kind == PARAMETER_SIZE;
}

struct slider slider_of(const struct settings *settings, size_t parameter)
{
    const struct parameter *described = &settings->model->parameters[parameter];
    struct slider slider = {described, described->slider, described->slider_step,
                            settings_landmark(settings, parameter)};
    if (settings->model->fit_slider && described->kind == PARAMETER_REAL) {
        settings->model->fit_slider(settings, parameter, &slider.range);
        const double shrink = (slider.range.high - slider.range.low) /
                              (described->slider.high - described->slider.low);
        slider.step *= pow(10, round(log10(shrink)));
    }
    if (described->kind == PARAMETER_INTEGER)
        slider.step = 1;
    return slider;
}

double slider_share(const struct slider *slider, double number)
{
    const struct interval range = slider->range;
    const double share = geometric(slider) ? log(number / range.low) / log(range.high / range.low)
                                           : (number - range.low) / (range.high - range.low);
    return CLAMP(share, 0, 1);
}

/* Positions count the slider's steps. Sizes run 2, 3, 4, 6, 8, 12, ... */
static double position_of(const struct slider *slider, double number)
{
    if (slider->parameter->kind == PARAMETER_SIZE) {
        const double octave = floor(log2(number));
        return 2 * (octave + number / exp2(octave) - 1);
    }
    return (geometric(slider) ? log10(number) : number) / slider->step;
}

static double number_at(const struct slider *slider, double position)
{
    if (slider->parameter->kind == PARAMETER_SIZE)
        return exp2(floor(position / 2)) * (fmod(position, 2) == 0 ? 1 : 1.5);
    const double number = position * slider->step;
    const struct text digits =
        geometric(slider) ? text_of("%.3g", pow(10, number)) : text_of("%.12g", number);
    return strtod(digits.chars, NULL) + 0.0;
}

union value slider_value_at(const struct slider *slider, double share)
{
    const struct interval range = slider->range;
    const double low = position_of(slider, range.low), high = position_of(slider, range.high);
    const double number = number_at(slider, round(low + CLAMP(share, 0, 1) * (high - low)));
    return parameter_from_number(slider->parameter, CLAMP(number, range.low, range.high));
}

union value slider_nudge(const struct slider *slider, union value value, int steps)
{
    if (slider->parameter->kind == PARAMETER_CHOICE) {
        const int count = parameter_choice_count(slider->parameter);
        return (union value){.integer = (value.integer + (steps > 0 ? 1 : count - 1)) % count};
    }
    if (slider->parameter->kind != PARAMETER_REAL)
        steps = CLAMP(steps, -4, 4);
    /* A typed value may lie between two steps, or beyond the ends. */
    const double now = parameter_to_number(slider->parameter, value);
    const double position = position_of(slider, now), slack = 0.1;
    const double from = steps > 0 ? floor(position + slack) : ceil(position - slack);
    double number = number_at(slider, from + steps);
    number = CLAMP(number, fmin(slider->range.low, now), fmax(slider->range.high, now));
    if ((slider->landmark - now) * (number - slider->landmark) > 0)
        number = slider->landmark;
    return number == now ? value : parameter_from_number(slider->parameter, number);
}

struct interval slider_interest(const struct slider *slider)
{
    if (slider->parameter->kind == PARAMETER_SIZE)
        return (struct interval){8, 128};
    if (!(slider->landmark > 0))
        return slider->range;
    const double unit = exp2(round(log2(slider->landmark))) / 4;
    const double middle = round(slider->landmark / unit) * unit;
    return (struct interval){fmax(middle - 2 * unit, unit), middle + 2 * unit};
}

struct text slider_format(const struct parameter *parameter, union value value)
{
    if (parameter->kind != PARAMETER_REAL)
        return parameter_format(parameter, value);
    const double size = fabs(value.real);
    const bool plain = !parameter->logarithmic && size < 100 && (size >= 0.001 || size == 0);
    return text_of(plain ? "%.3f" : "%.3g", value.real);
}

struct text slider_caption(const struct parameter *parameter, union value value)
{
    if (parameter->kind == PARAMETER_CHOICE)
        return parameter_format(parameter, value);
    const struct text number = parameter->kind == PARAMETER_REAL
                                   ? text_of("%.4g", value.real)
                                   : parameter_format(parameter, value);
    return text_of("%s = %s", parameter->label, number.chars);
}
