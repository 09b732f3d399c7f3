/* B. Kaufman, Phys. Rev. 76, 1232 (1949); L. Onsager, Phys. Rev. 65, 117 (1944).
 *
 * Z is a sum of four products over the modes of the transfer matrix. They are written here in the
 * self-dual modulus k = min(sinh 2K, 1 / sinh 2K) and with their common growth divided out, so that
 * nothing overflows at any size. */
#include "model/ising/kaufman.h"

#include "base/memory.h"

#include <gsl/gsl_sf_ellint.h>
#include <math.h>

/* Beyond these, rounding costs the formula more than truncation costs a series. */
static const double WEAKEST_COUPLING = 1e-8, RAREST_EXCITATION = 1e-11;
/* The least share of its terms that a frustrated lattice's sum may be. */
static const double WORST_CANCELLATION = 1e-3;

/* A function of the coupling K, with its first two derivatives. */
struct jet {
    double value, first, second;
};

static const struct jet ONE = {1, 0, 0};

/* a + factor * b */
static struct jet add(struct jet a, double factor, struct jet b)
{
    return (struct jet){a.value + factor * b.value, a.first + factor * b.first,
                        a.second + factor * b.second};
}

static struct jet scale(double factor, struct jet a)
{
    return add((struct jet){0}, factor, a);
}

static struct jet multiply(struct jet a, struct jet b)
{
    return (struct jet){a.value * b.value, a.first * b.value + a.value * b.first,
                        a.second * b.value + 2 * a.first * b.first + a.value * b.second};
}

static struct jet logarithm(struct jet a)
{
    const double slope = a.first / a.value;
    return (struct jet){log(a.value), slope, a.second / a.value - slope * slope};
}

static struct jet exponential(struct jet a)
{
    return scale(exp(a.value), (struct jet){1, a.first, a.second + a.first * a.first});
}

static struct jet root(struct jet a)
{
    const double value = sqrt(a.value), first = a.first / (2 * value);
    return (struct jet){value, first, (a.second / 2 - first * first) / value};
}

/* ln(k e^gamma) for the mode of this angle, where cosh gamma = k + 1/k - cos(angle). */
static struct jet mode_growth(struct jet k, double angle)
{
    const struct jet gap = add(ONE, -1, k);
    const double sine = sin(angle / 2);
    const struct jet below = add(multiply(gap, gap), 2 * sine * sine, k);
    const struct jet above = add(below, 2, k);
    /* The zero mode's root vanishes at T_c, where it has no derivative unless taken apart. */
    const struct jet radical =
        angle == 0 ? multiply(gap, root(above)) : root(multiply(below, above));
    return logarithm(add(add(below, 1, k), 1, radical));
}

/* The even or the odd modes: their mean growth, and the products of 1 +- e^(-length * gamma). */
struct sector {
    struct jet growth, plus, minus;
};

static struct sector sum_modes(struct jet log_k, int parity, int girth, int length)
{
    const struct jet k = exponential(log_k);
    struct sector sector = {.plus = ONE, .minus = ONE};
    for (int mode = parity; mode < 2 * girth; mode += 2) {
        const struct jet growth = mode_growth(k, M_PI * mode / girth);
        const struct jet decay = exponential(scale(length, add(log_k, -1, growth)));
        sector.growth = add(sector.growth, 1.0 / girth, growth);
        sector.plus = multiply(sector.plus, add(ONE, 1, decay));
        sector.minus = multiply(sector.minus, add(ONE, -1, decay));
    }
    return sector;
}

/* Inverting every other spin turns g < 0 into g > 0, with a seam of reversed bonds across each odd
 * side. A seam changes the signs of the four terms. */
static double seam_sign(int side, double coupling)
{
    return coupling < 0 && side % 2 ? -1 : 1;
}

static struct thermal from_formula(int girth, int length, double coupling)
{
    const double strength = fabs(coupling), sinh_2k = sinh(2 * strength);
    const double sites = (double)girth * length;
    const bool ordered = sinh_2k > 1;
    const struct jet log_sinh = {log(sinh_2k), 2 / tanh(2 * strength), -4 / (sinh_2k * sinh_2k)};
    const struct jet log_k = scale(ordered ? -1 : 1, log_sinh);
    const struct sector even = sum_modes(log_k, 0, girth, length);
    const struct sector odd = sum_modes(log_k, 1, girth, length);

    const double around = seam_sign(girth, coupling), along = seam_sign(length, coupling);
    const struct jet even_weight = exponential(scale(sites / 2, add(even.growth, -1, odd.growth)));
    const struct jet even_terms =
        multiply(even_weight, add(even.plus, ordered ? around : -around, even.minus));
    const struct jet odd_terms = add(odd.plus, around, odd.minus);
    const struct jet sum =
        around > 0 ? add(odd_terms, along, even_terms) : add(even_terms, along, odd_terms);
    if (sum.value < WORST_CANCELLATION * odd.plus.value)
        return (struct thermal){NAN, NAN};

    const struct jet bulk = add(scale(0.5, odd.growth), ordered, log_sinh);
    const struct jet log_z = add(bulk, 1 / sites, logarithm(sum));
    return (struct thermal){-log_z.first, strength * strength * log_z.second};
}

/* The ways, per site, to break four bonds of a ground state and to break six. Round a girth of 2 or
 * 3 a pair of domain walls is that cheap. */
static double ways_to_break_four(int girth, int length)
{
    const double walls = (length - 1) / 4.0;
    return 1 + (girth == 2 ? walls : 0) + (length == 2 ? walls : 0);
}

static double ways_to_break_six(int girth, int length)
{
    if (girth == 2)
        return length == 2 ? 0 : length - 1;
    const double walls = (length - 1) / 6.0;
    return 2 + (girth == 3 ? walls : 0) + (length == 3 ? walls : 0);
}

struct thermal kaufman_torus(struct size size, double coupling)
{
    const int girth = LESSER(size.width, size.height), length = GREATER(size.width, size.height);
    const double strength = fabs(coupling);
    if (strength < WEAKEST_COUPLING) {
        const double bonds = 2 + (girth == 2) + (length == 2); /* a side of 2 doubles its bonds */
        return (struct thermal){-bonds * strength, bonds * strength * strength};
    }
    const double four = ways_to_break_four(girth, length) * exp(-8 * strength);
    if (four > RAREST_EXCITATION)
        return from_formula(girth, length, coupling);
    if (seam_sign(girth, coupling) < 0 || seam_sign(length, coupling) < 0)
        return (struct thermal){NAN, NAN};
    const double six = ways_to_break_six(girth, length) * exp(-12 * strength);
    return (struct thermal){-2 + 8 * four + 12 * six,
                            (64 * four + 144 * six) * strength * strength};
}

struct thermal onsager_plane(double coupling)
{
    const double strength = fabs(coupling);
    /* Far from T_c the closed form cancels badly, and a small torus is as good as the plane. */
    if (strength < 0.1 || strength > 1)
        return kaufman_torus((struct size){32, 32}, strength);
    const double tanh_2k = tanh(2 * strength), complement = 2 * tanh_2k * tanh_2k - 1;
    if (fabs(complement) < 1e-10)
        return (struct thermal){-M_SQRT2, NAN};
    /* Carlson's forms take the complementary modulus, which cannot round out of their domain. */
    const double square = complement * complement;
    const double first_kind = gsl_sf_ellint_RF(0, square, 1, GSL_PREC_DOUBLE);
    const double less_second = (1 - square) / 3 * gsl_sf_ellint_RD(0, square, 1, GSL_PREC_DOUBLE);
    const double bracket = M_PI_2 + complement * first_kind;
    return (struct thermal){-bracket / (M_PI_2 * tanh_2k),
                            pow(strength / tanh_2k, 2) / M_PI_2 *
                                (2 * less_second - (1 - complement) * bracket)};
}
