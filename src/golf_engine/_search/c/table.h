/* The table as the searches see it. table.py is its twin and explains it. */
#ifndef GOLF_TABLE_H
#define GOLF_TABLE_H

#include <stddef.h>

#include "slack.h"

enum { EMPTY_WASTE = 0, FACE_DOWN = 15, RANKS = 16, DRAW_CODE = 255 };
enum { MOST_COLUMNS = 52, MOST_CARDS = 108, HEIGHT_BITS = 52, DRAWN_BITS = 7, MOST_UNDER = 2 };

typedef struct {
    uint64_t low, high;
} CardSet;

static inline CardSet only(int card)
{
    uint64_t bit = UINT64_C(1) << card % 64;
    return card < 64 ? (CardSet){bit, 0} : (CardSet){0, bit};
}

static inline CardSet both(CardSet a, CardSet b)
{
    return (CardSet){a.low & b.low, a.high & b.high};
}

static inline CardSet either(CardSet a, CardSet b)
{
    return (CardSet){a.low | b.low, a.high | b.high};
}

static inline CardSet without(CardSet a, CardSet b)
{
    return (CardSet){a.low & ~b.low, a.high & ~b.high};
}

static inline CardSet toggled(CardSet a, CardSet b)
{
    return (CardSet){a.low ^ b.low, a.high ^ b.high};
}

static inline bool any(CardSet cards)
{
    return cards.low | cards.high;
}

static inline int lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    int position = 0;
    for (int width = 32; width; width /= 2)
        position += bits >> position & ((UINT64_C(1) << width) - 1) ? 0 : width;
    return position;
#endif
}

/* Takes the first card out of a set that is not empty. */
static inline int take_first(CardSet *cards)
{
    if (cards->low) {
        int card = lowest_bit(cards->low);
        cards->low &= cards->low - 1;
        return card;
    }
    int card = lowest_bit(cards->high);
    cards->high &= cards->high - 1;
    return 64 + card;
}

/* What a play must know of a card that it may expose. Where there is no such card, all zeros. */
typedef struct {
    CardSet bit;
    uint64_t covered_by;
} Under;

typedef struct {
    CardSet bit;
    uint64_t unit;       /* what it adds to the heights */
    uint64_t covered_by; /* the bits of the heights that other columns must clear first */
    int rank, column, under_count, lies_on[MOST_UNDER];
    Under under[MOST_UNDER];
} TableCard;

typedef struct {
    int height, first_card;
    int shift, bits; /* its field of the heights */
} Column;

typedef struct {
    bool fits[RANKS][RANKS], forced_play;
    Slack needs[RANKS], gives[RANKS];
    int follower_count[RANKS];
    uint8_t followers[RANKS][RANKS]; /* `fits` as lists */
    Slack played[RANKS]; /* what playing a card of each rank adds to the slack */

    int width, card_count, top, stock_size, unknown_count;
    int draws; /* known or blind */
    Column columns[MOST_COLUMNS];
    TableCard cards[MOST_CARDS];
    uint8_t unknown_of_rank[RANKS];
    uint8_t stock[MOST_CARDS]; /* the known draws, and then the unknown cards */

    uint64_t heights;
    CardSet exposed, of_rank[RANKS];
    CardSet fitting[RANKS]; /* by the top card's rank, the cards that may be played on it */
} Table;

/* To fill a zeroed Table: set its rules, add the columns, cover them, and finish. */
void golf_add_column(Table *table, const uint8_t *ranks, int height);
void golf_cover(Table *table, int upper_column, int lower_column);
void golf_finish_table(Table *table);

/* Works out `fitting` from `of_rank`. */
void golf_find_fitting(Table *table);

static inline int exposed_card(const Table *table, int column)
{
    return table->columns[column].first_card + table->columns[column].height - 1;
}

/* NULL for a draw. */
static inline const TableCard *card_played(const Table *table, int move)
{
    return move == DRAW_CODE ? NULL : &table->cards[exposed_card(table, move)];
}

static inline CardSet playable(const Table *table, CardSet exposed, int top)
{
    return both(exposed, table->fitting[top]);
}

/* Without a branch, since the CPU could not foresee one. */
static inline CardSet exposed_after(const TableCard *card, CardSet exposed, uint64_t heights_after)
{
    for (int i = 0; i < MOST_UNDER; i++) {
        uint64_t if_free = heights_after & card->under[i].covered_by ? 0 : UINT64_MAX;
        exposed = either(exposed, both(card->under[i].bit, (CardSet){if_free, if_free}));
    }
    return without(exposed, card->bit);
}

#endif
