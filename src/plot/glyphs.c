#include "plot/glyphs.h"

#include "base/memory.h"

#include <wchar.h>

const char *const glyph_set_names[GLYPHS_COUNT] = {"braille", "blocks", "ascii"};

/* `blocks` keeps to what a Linux console's font has; NULL leaves the character alone. */
static const struct substitute {
    const wchar_t *characters, *blocks, *ascii;
} substitutes[] = {
    {L"─", NULL, L"-"},      {L"│", NULL, L"|"},      {L"┌┐└┘├┤┬┴┼", NULL, L"+"},
    {L"━", L"═", L"="},      {L"┿", L"╪", L"+"},      {L"╌", L"-", L"-"},
    {L"┊", L":", L":"},      {L"█■", NULL, L"#"},     {L"▀", NULL, L"\""},
    {L"▄", NULL, L"_"},      {L"░·", NULL, L"."},     {L"▒", NULL, L":"},
    {L"●", L"•", L"O"},      {L"○□△◇▽☆", L"o", L"o"}, {L"◆", L"♦", L"X"},
    {L"★", L"*", L"*"},      {L"▲↑", NULL, L"^"},     {L"▼↓", NULL, L"v"},
    {L"←", NULL, L"<"},      {L"→", NULL, L">"},      {L"‹◂", L"<", L"<"},
    {L"›▸", L">", L">"},     {L"±", NULL, L"+-"},     {L"×", NULL, L"x"},
    {L"÷", NULL, L"/"},      {L"−–—", L"-", L"-"},    {L"…", L".", L"."},
    {L"‘’", L"'", L"'"},     {L"“”", L"\"", L"\""},   {L"≈", NULL, L"~"},
    {L"²", NULL, L"^2"},     {L"√", NULL, L"sqrt "},  {L"∞", NULL, L"inf"},
    {L"τ", NULL, L"tau"},    {L"δ", NULL, L"delta"},  {L"σ", NULL, L"sigma"},
    {L"λ", NULL, L"lambda"}, {L"ρ", NULL, L"rho"},    {L"χ", NULL, L"chi"},
    {L"Δ", NULL, L"d"},      {L"Σ", NULL, L" sum "},  {L"≥", NULL, L">="},
};

const wchar_t *glyph_substitute(enum glyph_set set, wchar_t character)
{
    if (character < L' ' || (character >= 0x7f && character < 0xa0))
        return L"?";
    if (character < 0x7f || set == GLYPHS_BRAILLE)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(substitutes); i++)
        if (wcschr(substitutes[i].characters, character))
            return set == GLYPHS_ASCII ? substitutes[i].ascii : substitutes[i].blocks;
    return set == GLYPHS_ASCII ? L"?" : NULL;
}
