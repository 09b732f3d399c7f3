#include "stats/piece.h"

#include "base/cpu.h"
#include "base/memory.h"

/* A component in one frame is `factor` times that in another, plus `shift`. */
struct conversion {
    double factor, shift;
};

ALWAYS_INLINE struct conversion convert(struct frame from, struct frame to, bool squared)
{
    const double ratio = from.unit / to.unit, factor = squared ? ratio * ratio : ratio;
    return (struct conversion){factor, factor * from.origin - to.origin};
}

ALWAYS_INLINE struct frame widen(struct frame first, struct frame second, bool squared)
{
    struct frame frame = {.unit = GREATER(first.unit, second.unit)};
    frame.origin = convert(first, frame, squared).shift;
    return frame;
}

struct frames frames_widen(struct frames first, struct frames second, enum statistic statistic)
{
    return (struct frames){widen(first.a, second.a, statistic == STATISTIC_BINDER),
                           widen(first.b, second.b, false)};
}

struct change {
    struct conversion a, b;
    double b_from_a;
};

/* Changes all but the powers. */
ALWAYS_INLINE struct change change_frames(struct piece *piece, struct frames frames,
                                          enum statistic statistic)
{
    const struct conversion a = convert(piece->frames.a, frames.a, statistic == STATISTIC_BINDER);
    struct change change = {a, {a.factor * a.factor, a.shift * a.shift}, 2 * a.factor * a.shift};
    if (statistic == STATISTIC_MEAN || statistic == STATISTIC_CONTROLLED)
        change = (struct change){a, convert(piece->frames.b, frames.b, false), 0};
    piece->b = change.b_from_a * piece->a + change.b.factor * piece->b + change.b.shift;
    piece->a = a.factor * piece->a + a.shift;
    piece->fourth *= (a.factor * a.factor) * (a.factor * a.factor);
    piece->frames = frames;
    return change;
}

ALWAYS_INLINE void add_changed(struct power *sum, const struct power *power, struct change change,
                               enum statistic statistic)
{
    sum->aa += change.a.factor * change.a.factor * power->aa;
    if (statistic == STATISTIC_MEAN)
        return;
    const double with_a = change.b_from_a * power->aa + change.b.factor * power->ab;
    const double with_b = change.b_from_a * power->ab + change.b.factor * power->bb;
    sum->ab += change.a.factor * with_a;
    sum->bb += change.b_from_a * with_a + change.b.factor * with_b;
}

void piece_reframe(struct piece *piece, const struct power *powers, enum statistic statistic,
                   struct frames frames, struct power *sums)
{
    const struct change change = change_frames(piece, frames, statistic);
    for (int level = 0; level < piece->level; level++)
        add_changed(&sums[level], &powers[level], change, statistic);
}

void piece_join(struct piece *left, struct piece *right, struct power *powers,
                enum statistic statistic)
{
    const struct frames frames = frames_widen(left->frames, right->frames, statistic);
    const struct change of_left = change_frames(left, frames, statistic);
    const struct change of_right = change_frames(right, frames, statistic);
    const int top = left->level;
    for (int level = 0; level < top; level++) {
        struct power sum = {0};
        add_changed(&sum, &powers[level], of_left, statistic);
        add_changed(&sum, &powers[top + level], of_right, statistic);
        powers[level] = sum;
    }
    const double da = right->a - left->a, db = right->b - left->b, weight = piece_length(left) / 2;
    powers[top] = (struct power){weight * da * da, weight * da * db, weight * db * db};
    left->a += da / 2;
    left->b += db / 2;
    left->fourth += right->fourth + powers[top].aa * powers[top].aa;
    left->level++;
}
