/* The fewest draws with which the exact search has reached each position. */
#ifndef GOLF_MEMO_H
#define GOLF_MEMO_H

#include <stdlib.h>

#include "table.h"

enum { MOST_FLAT_BYTES = 4 << 20, FIRST_HASH_BITS = 12, DRAWN_BITS = 7, MARK_BITS = 4 };

/* Flat where every position fits, which is a third faster; otherwise it grows with the search. */
typedef struct {
    uint8_t *flat; /* by place and mark: 255 less the draws, or 0 */
    size_t stride[MAX_COLUMNS];

    uint64_t *slots, key_mask; /* open addressing; 0 is a free slot */
    size_t count;
    int bits;
} Memo;

/* One word for a position. Its mark is the column just played plus one, or 0 before a draw. */
static inline uint64_t pack(uint64_t heights, int mark, int drawn)
{
    return (heights << MARK_BITS | (uint64_t)mark) << DRAWN_BITS | (uint64_t)drawn;
}

static inline uint64_t heights_in(uint64_t position)
{
    return position >> (MARK_BITS + DRAWN_BITS);
}

static inline int mark_in(uint64_t position)
{
    return (int)(position >> DRAWN_BITS) & ((1 << MARK_BITS) - 1);
}

static inline int drawn_in(uint64_t position)
{
    return (int)(position & ((1 << DRAWN_BITS) - 1));
}

static inline bool open_memo(Memo *memo, const Table *t)
{
    uint64_t size = (uint64_t)t->width + 1;
    for (int column = 0; column < t->width; column++) {
        memo->stride[column] = (size_t)size;
        size *= (uint64_t)height_of(t, t->heights, column) + 1;
    }
    if (size <= MOST_FLAT_BYTES && !t->forced_play)
        return (memo->flat = calloc((size_t)size, 1)) != NULL;
    /* Under forced play fewer draws are not always better, so the draws are part of the key. */
    memo->key_mask = t->forced_play ? UINT64_MAX : UINT64_MAX << DRAWN_BITS;
    memo->bits = FIRST_HASH_BITS;
    return (memo->slots = calloc((size_t)1 << memo->bits, sizeof *memo->slots)) != NULL;
}

static inline uint64_t *slot_for(const Memo *memo, uint64_t position)
{
    uint64_t key = position & memo->key_mask;
    size_t i = (size_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> (64 - memo->bits));
    while (memo->slots[i] && (memo->slots[i] & memo->key_mask) != key)
        i = (i + 1) & (((size_t)1 << memo->bits) - 1);
    return &memo->slots[i];
}

/* Remembers a position, unless it was reached before with no more draws. */
static inline bool is_new(Memo *memo, size_t place, uint64_t heights, int mark, int drawn)
{
    if (memo->flat) {
        uint8_t *known = &memo->flat[place + (size_t)mark];
        if (*known >= 255 - drawn)
            return false;
        *known = (uint8_t)(255 - drawn);
        return true;
    }
    uint64_t position = pack(heights, mark, drawn), *slot = slot_for(memo, position);
    if (*slot && *slot <= position)
        return false;
    memo->count += !*slot;
    *slot = position;
    return true;
}

/* Keeps a quarter of the slots free. Unless it returns RUNNING, the memo is of no more use. */
static inline Outcome make_room(Memo *memo, Watch watch)
{
    size_t size = (size_t)1 << memo->bits;
    if (memo->count <= size / 4 * 3)
        return RUNNING;
    uint64_t *old = memo->slots, *grown = calloc(2 * size, sizeof *grown);
    if (!grown)
        return OUT_OF_MEMORY;
    memo->slots = grown;
    memo->bits++;
    size_t i = 0;
    for (; i < size && !is_interrupted(watch, i + 1); i++) /* a large memo takes seconds */
        if (old[i])
            *slot_for(memo, old[i]) = old[i];
    free(old);
    return i < size ? INTERRUPTED : RUNNING;
}

static inline void close_memo(Memo *memo)
{
    free(memo->flat);
    free(memo->slots);
}

#endif
