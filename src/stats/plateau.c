#include "stats/plateau.h"

#include "base/memory.h"

#include <math.h>
#include <stdbool.h>

enum { FEWEST_BINS = 16 };

struct plateau plateau_find(const struct level *levels, size_t count)
{
    double tau[MAX_LEVELS] = {1};
    int usable = 0;
    for (size_t k = 0; k < count; k++) {
        tau[k] = ldexp(levels[k].variance / levels[0].variance, (int)k);
        usable += levels[k].bins >= FEWEST_BINS;
    }
    bool any_overruled = false;
    for (int k = 0; k + 1 < usable; k++) {
        if (ldexp(1, k) < 1.5 * fmax(tau[k + 1], 1 / tau[k + 1]))
            continue;
        const double corrected = 2 * tau[k + 1] - tau[k];
        bool overruled = corrected <= 0;
        for (int j = k + 2; j < usable; j++)
            overruled |= tau[j] > corrected * (1 + 4 * sqrt(2 / (double)levels[j].bins));
        if (overruled) {
            any_overruled = true;
            continue;
        }
        const int at = k + (any_overruled && k + 2 < usable);
        const double answer = fmax(2 * tau[at + 1] - tau[at], tau[at + 1] / 2);
        return (struct plateau){at + 1, answer, answer * sqrt(5 / (double)levels[at + 1].bins), 0};
    }
    const int top = GREATER(usable - 1, 0);
    return (struct plateau){NO_PLATEAU, tau[top], tau[top] * sqrt(2 / (double)levels[top].bins),
                            100 * fmax(tau[top], 1 / tau[top])};
}
