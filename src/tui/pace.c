#include "tui/pace.h"

#include "base/memory.h"

#include <math.h>

static const double LONGEST_BACKLOG_SECONDS = 0.25;

static double next_rung(double rate, int direction)
{
    const double place = 2 * log10(rate);
    const double rung = direction > 0 ? floor(place + 0.1) + 1 : ceil(place - 0.1) - 1;
    return pow(10, floor(rung / 2)) * (fmod(rung, 2) == 0 ? 1 : 3);
}

void pace_shift(struct pace *pace, int direction, const struct settings *settings)
{
    const double moves = settings->model->step_moves(settings);
    const double fastest = 0.3e9 / settings->model->step_nanoseconds(settings);
    const double speed = fmin(pace->speed, fastest);
    if (speed > 1 || (speed == 1 && direction > 0))
        pace->speed = next_rung(speed, direction);
    else
        pace->speed = fmin(fmax(next_rung(speed * moves, direction), 1) / moves, 1);
    if (direction > 0 && pace->speed >= fastest)
        pace->speed = INFINITY;
}

double pace_move_rate(const struct pace *pace, const struct settings *settings)
{
    return pace->speed < 1 ? pace->speed * settings->model->step_moves(settings) : 0;
}

uint64_t pace_goal(struct pace *pace, uint64_t steps, uint64_t goal, double seconds)
{
    if (pace->speed > 1e15)
        return UINT64_MAX;
    const double longest = pace->speed * LONGEST_BACKLOG_SECONDS + 1;
    const double backlog = goal > steps ? (double)(goal - steps) : 0;
    double whole;
    pace->fraction = modf(pace->fraction + pace->speed * seconds, &whole);
    return steps + (uint64_t)fmin(backlog + whole, longest);
}

struct text pace_label(const struct pace *pace, const struct settings *settings)
{
    if (isinf(pace->speed))
        return text_of("flat out");
    const double moves = pace_move_rate(pace, settings);
    const bool by_moves = moves > 0 && pace->speed < 0.095;
    const double rate = by_moves ? moves : pace->speed;
    const struct text number = rate < 10 ? text_of("%.2g", rate) : text_brief_count(rate);
    return text_of("%s %s%s/s", number.chars,
                   by_moves ? "move" : settings->model->step_name(settings),
                   fabs(rate - 1) < 0.01 ? "" : "s");
}
