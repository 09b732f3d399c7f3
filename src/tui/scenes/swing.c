#include "tui/scenes/swing.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* A leg takes the same time at any speed, so a faster chain stays nearer to equilibrium. */
static const double STOP_SECONDS = 0.095;

static double value_at(const struct swing *swing, int stop)
{
    const struct interval range = swing->slider.range;
    const double share = stop / (SWING_STOPS - 1.0);
    const double value = swing->slider.parameter->logarithmic
                             ? range.low * pow(range.high / range.low, share)
                             : (1 - share) * range.low + share * range.high;
    return strtod(text_of("%.6g", value).chars, NULL);
}

struct swing *swing_create(const struct settings *settings, size_t parameter, struct interval range,
                           struct error *error)
{
    struct slider slider = slider_of(settings, parameter);
    if (slider.parameter->kind != PARAMETER_REAL || slider.parameter->restarts) {
        refuse(error, "%s cannot move while the chain runs: choose another slider",
               slider.parameter->label);
        return NULL;
    }
    slider.range = isnan(range.low) ? slider_interest(&slider) : range;
    struct swing *swing = allocate(1, sizeof *swing);
    swing->parameter = parameter;
    swing->slider = slider;
    swing->stop =
        (int)lround(slider_share(&slider, settings->values[parameter].real) * (SWING_STOPS - 1));
    swing->leg = swing->stop > SWING_STOPS / 2 ? SWING_FALLING : SWING_RISING;
    for (size_t member = 0; member < MAX_MEMBERS; member++)
        for (size_t i = 0; i < SWING_OBSERVABLES; i++)
            for (int stop = 0; stop < SWING_STOPS; stop++)
                swing->seen[member][i][SWING_RISING][stop] =
                    swing->seen[member][i][SWING_FALLING][stop] = NAN;
    return swing;
}

static void record(struct swing *swing, const struct ensemble *ensemble)
{
    for (size_t i = 0; i < ensemble->lineup.count; i++) {
        const struct member *member = &ensemble->members[i];
        for (size_t j = 0; j < LESSER(member_visible_count(member), SWING_OBSERVABLES); j++)
            swing->seen[i][j][swing->leg][swing->stop] = member->estimates[j].value;
    }
}

bool swing_advance(struct swing *swing, struct ensemble *ensemble, double seconds,
                   struct settings *settings)
{
    swing->waited += seconds;
    if (swing->started) {
        const struct chain *chain = ensemble->members[0].chain;
        if (swing->waited < STOP_SECONDS || chain->steps == chain->zeroed_at)
            return false;
        ensemble_refresh(ensemble);
        record(swing, ensemble);
        if (swing->stop == (swing->leg == SWING_RISING ? SWING_STOPS - 1 : 0)) {
            swing->leg = swing->leg == SWING_RISING ? SWING_FALLING : SWING_RISING;
            record(swing, ensemble);
        }
        swing->stop += swing->leg == SWING_RISING ? 1 : -1;
    }
    swing->started = true;
    swing->waited = 0;
    settings_set(settings, swing->parameter, (union value){.real = value_at(swing, swing->stop)});
    return true;
}

struct plot swing_plot(const struct swing *swing, const struct sitter *sitters,
                       const struct observable *observable)
{
    static const char *const legs[SWING_LEGS] = {"rising", "falling"};
    const struct parameter *parameter = swing->slider.parameter;
    const char *name = observable_label(observable);
    struct plot plot = plot_create(name, parameter->label, name);
    plot.x.low = swing->slider.range.low;
    plot.x.high = swing->slider.range.high;
    plot.x.logarithmic = parameter->logarithmic;
    plot_add_rule(&plot, (struct rule){true, swing->slider.landmark, "Tc", COLOUR_EXACT});
    plot_add_rule(&plot, (struct rule){true, value_at(swing, swing->stop), NULL, COLOUR_ACCENT});
    for (size_t i = 0; i < sitters->ensemble->lineup.count; i++) {
        const struct chain *chain = sitters[i].chain;
        const int own =
            observable_find(chain->observables, chain->observable_count, observable->name);
        for (int leg = 0; own != NO_OBSERVABLE && own < SWING_OBSERVABLES && leg < SWING_LEGS;
             leg++) {
            struct curve *curve =
                sitters->ensemble->lineup.count == 1
                    ? plot_add_curve(&plot, CURVE_LINE, curve_colour(leg), legs[leg])
                    : plot_add_curve(&plot, CURVE_LINE, curve_colour(i),
                                     leg ? "" : sitters[i].label.chars);
            for (int stop = 0; stop < SWING_STOPS; stop++)
                curve_add(curve, (struct point){.x = value_at(swing, stop),
                                                .y = swing->seen[i][own][leg][stop]});
        }
    }
    return plot;
}
