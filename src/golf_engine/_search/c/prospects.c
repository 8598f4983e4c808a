/* How quickly each position ahead can be cleared. prospects.py is its twin and explains it. */
#include <stdlib.h>

#include "table.h"

typedef struct {
    int count;
    uint8_t ranks[RANKS];
} Tops;

static uint32_t prospect_of(const uint32_t best[RANKS], const uint32_t odds[RANKS], uint32_t total)
{
    uint64_t gain = 0;
    uint32_t misses = 0;
    for (int top = 1; top < RANKS; top++) {
        gain += (uint64_t)odds[top] * best[top];
        misses += best[top] ? 0 : odds[top];
    }
    return (uint32_t)(5 * gain / (8 * total - 5 * misses));
}

uint32_t *golf_prospects(const Table *t, const Window *window)
{
    Tops tops[RANKS] = {{0, {0}}};
    uint32_t odds[RANKS] = {0}, total = 0;
    for (int top = 1; top < RANKS; top++) {
        for (int rank = 1; rank < RANKS; rank++)
            if (t->fits[top][rank])
                tops[rank].ranks[tops[rank].count++] = (uint8_t)top;
        odds[top] = 1;
        for (int i = 0; i < t->stock_size; i++)
            odds[top] += t->stock[i] == top ? 2 : 0;
        total += odds[top];
    }

    uint32_t at_least[MAX_CARDS + 1] = {window->hidden ? ONE : 0};
    for (int left = 1; left <= MAX_CARDS; left++)
        at_least[left] = (uint32_t)(at_least[left - 1] * UINT64_C(7) / 10);

    /* Behind the prospects, one array for each column, of positions just reached from it. */
    size_t size = window->size;
    uint32_t *prospects = malloc(size * (size_t)(t->width + 1) * sizeof *prospects);
    if (!prospects)
        return NULL;
    const Rung *lowest[MAX_COLUMNS], *highest[MAX_COLUMNS], *rung[MAX_COLUMNS];
    for (int c = 0; c < t->width; c++) {
        rung[c] = lowest[c] = &t->rungs[t->first_rung[c] + window->floor[c]];
        highest[c] = rung_of(t, t->heights, c);
    }

    for (size_t index = 0; index < size; index++) {
        uint32_t best[RANKS] = {0}, *played = prospects + size + index;
        ptrdiff_t left = 0;
        for (int c = 0; c < t->width; c++) {
            if (rung[c] == lowest[c])
                continue;
            left += rung[c] - lowest[c];
            uint32_t value = *(played + (size_t)c * size - window->stride[c]);
            const Tops *on = &tops[rung[c]->rank];
            for (int i = 0; i < on->count; i++)
                best[on->ranks[i]] = value > best[on->ranks[i]] ? value : best[on->ranks[i]];
        }
        uint32_t prospect = index ? prospect_of(best, odds, total) : ONE;
        prospects[index] = prospect = prospect > at_least[left] ? prospect : at_least[left];
        uint32_t enough_to_play = t->forced_play ? 0 : prospect;
        for (int c = 0; c < t->width; c++) {
            uint32_t onward = rung[c] < highest[c] ? best[rung[c][1].rank] : 0;
            played[(size_t)c * size] = onward > enough_to_play ? onward : prospect;
        }
        for (int c = t->width - 1; c >= 0 && rung[c]++ == highest[c]; c--)
            rung[c] = lowest[c];
    }
    return prospects;
}
