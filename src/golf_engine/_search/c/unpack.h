/* From a position's heights to all else that the exact search needs to know of it.
 *
 * Waiting positions are kept as their heights alone, to save memory. The columns are taken in
 * blocks of a few bits, and each block has a table of what its cards add up to at any heights.
 * The Python search keeps whole positions, and so has no twin of this file. */
#pragma once

#include "memo.h"

enum { BLOCK_BITS = 6 };

typedef struct {
    Slack slack;
    CardSet present, covered;
    uint64_t row; /* in the memo */
    int left;
} Totals;

typedef struct {
    int shift, bits;
    Totals *by_heights;
} Block;

typedef struct {
    int count;
    Block blocks[MOST_COLUMNS];
} Unpacker;

static inline void count_in(Totals *totals, const Table *table, const Memo *memo, int number)
{
    const TableCard *card = &table->cards[number];
    subtract(&totals->slack, &totals->slack, &table->played[card->rank]);
    totals->present = either(totals->present, card->bit);
    for (int i = 0; i < card->under_count; i++)
        totals->covered = either(totals->covered, only(card->lies_on[i]));
    totals->row += memo->row_steps[number];
    totals->left++;
}

/* Extends the block's table from the columns before this one. */
static inline void add_to_block(Block *block, const Table *table, const Memo *memo,
                                const Column *column)
{
    size_t step = (size_t)1 << (column->shift - block->shift);
    for (size_t i = step; i < step * ((size_t)column->height + 1); i++) {
        block->by_heights[i] = block->by_heights[i - step];
        count_in(&block->by_heights[i], table, memo, column->first_card + (int)(i / step) - 1);
    }
}

static inline void open_unpacker(Unpacker *unpacker, Job *job, const Table *table, const Memo *memo)
{
    const Column *column = table->columns, *end = column + table->width;
    while (column < end) {
        Block *block = &unpacker->blocks[unpacker->count++];
        const Column *first = column;
        block->shift = first->shift;
        do
            block->bits += column++->bits;
        while (column < end && block->bits + column->bits <= BLOCK_BITS);
        block->by_heights = allocate(job, (size_t)1 << block->bits, sizeof(Totals));
        while (block->by_heights && first < column)
            add_to_block(block, table, memo, first++);
    }
}

static inline Totals totals_of(const Unpacker *unpacker, uint64_t heights)
{
    const Block *block = unpacker->blocks, *end = block + unpacker->count;
    Totals sum = block->by_heights[field_of(heights, 0, block->bits)];
    while (++block < end) {
        const Totals *more = &block->by_heights[field_of(heights, block->shift, block->bits)];
        add(&sum.slack, &sum.slack, &more->slack);
        sum.present = either(sum.present, more->present);
        sum.covered = either(sum.covered, more->covered);
        sum.row += more->row;
        sum.left += more->left;
    }
    return sum;
}
