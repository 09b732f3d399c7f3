/* The distance is that of F. J. Damerau, Commun. ACM 7, 171 (1964). */
#include "base/suggest.h"

#include "base/memory.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_WORD = 32, SHORTEST_STEM = 3, STEM_DISTANCE = 2 };

static bool same(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* The fewest insertions, deletions, changes and swaps of neighbours that turn `a` into `b`. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t least = i + j;
            if (i > 0 && j > 0)
                least = LESSER(LESSER(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + !same(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1]))
                least = LESSER(least, cost[i - 2][j - 2] + 1);
            cost[i][j] = least;
        }
    }
    return cost[a_length][b_length];
}

void suggest(struct suggestion *suggestion, const char *candidate)
{
    const char *typed = suggestion->typed;
    const size_t length = strnlen(typed, LONGEST_WORD), other = strnlen(candidate, LONGEST_WORD);
    const size_t shorter = LESSER(length, other);
    size_t distance = edit_distance(typed, length, candidate, other);
    if (shorter >= SHORTEST_STEM && strncasecmp(typed, candidate, shorter) == 0)
        distance = LESSER(distance, STEM_DISTANCE); /* alg, temperature */
    else if (3 * distance > GREATER(length, other))
        return;
    if (!suggestion->best || distance < suggestion->distance) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

struct text suggestion_text(const struct suggestion *suggestion, const char *prefix)
{
    if (!suggestion->best)
        return (struct text){""};
    return text_of("; did you mean %s%s?", prefix, suggestion->best);
}
