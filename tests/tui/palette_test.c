#include "support/suite.h"

#include "base/memory.h"
#include "tui/terminal/palette.h"

#include <math.h>

/* Linear red, green and blue as seen with normal sight, and without red or green cones: Viénot,
 * Brettel and Mollon, Color Research and Application 24, 243 (1999). */
static const double sights[][3][3] = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {{0.1124, 0.8876, 0}, {0.1124, 0.8876, 0}, {0.004, -0.004, 1}},
    {{0.2928, 0.7072, 0}, {0.2928, 0.7072, 0}, {-0.0223, 0.0223, 1}},
};

static double channel(enum colour colour, int sight, int index)
{
    const int number = palette_number(DEPTH_DIRECT, colour);
    double seen = 0;
    for (int i = 0; i < 3; i++)
        seen += sights[sight][index][i] * pow((number >> (16 - 8 * i) & 255) / 255.0, 2.2);
    return fmax(seen, 0);
}

/* Of 255, on the scale of an ordinary display. */
static double distance(enum colour a, enum colour b, int sight)
{
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += pow(pow(channel(a, sight, i), 1 / 2.2) - pow(channel(b, sight, i), 1 / 2.2), 2);
    return 255 * sqrt(sum);
}

START_TEST(inks_have_a_contrast_of_three_on_black_and_on_white)
{
    const double luminance =
        0.2126 * channel(_i, 0, 0) + 0.7152 * channel(_i, 0, 1) + 0.0722 * channel(_i, 0, 2);
    ck_assert_double_ge((luminance + 0.05) / 0.05, 3);
    ck_assert_double_ge(1.05 / (luminance + 0.05), 3);
}

static const enum colour contrasted[][2] = {
    {COLOUR_SPIN_UP, COLOUR_SPIN_DOWN},
    {COLOUR_CLUSTER, COLOUR_SPIN_UP},
    {COLOUR_CLUSTER, COLOUR_SPIN_DOWN},
    {COLOUR_UNDECIDED, COLOUR_SPIN_UP},
    {COLOUR_UNDECIDED, COLOUR_SPIN_DOWN},
    {COLOUR_FIRST, COLOUR_SECOND},
    {COLOUR_FIRST, COLOUR_THIRD},
    {COLOUR_SECOND, COLOUR_THIRD},
    {COLOUR_GOOD, COLOUR_BAD},
};

START_TEST(what_is_compared_differs_to_every_eye_and_at_every_depth)
{
    const enum colour a = contrasted[_i][0], b = contrasted[_i][1];
    for (int sight = 0; sight < (int)COUNT_OF(sights); sight++)
        ck_assert_double_gt(distance(a, b, sight), 80);
    for (enum colour_depth depth = DEPTH_8; depth <= DEPTH_256; depth++)
        ck_assert_int_ne(palette_number(depth, a), palette_number(depth, b));
}

SUITE(palette)
{
    tcase_add_loop_test(tests, inks_have_a_contrast_of_three_on_black_and_on_white, COLOUR_FAINT,
                        COLOUR_SPIN_UP);
    tcase_add_loop_test(tests, what_is_compared_differs_to_every_eye_and_at_every_depth, 0,
                        COUNT_OF(contrasted));
}
