/* What module.c may call. None of it touches Python, so all of it runs without the GIL. */
#ifndef GOLF_SEARCHES_H
#define GOLF_SEARCHES_H

#include <string.h>

#include "containers.h"
#include "table.h"

typedef enum { DONE, RUNNING, OUT_OF_NODES, OUT_OF_MEMORY, INTERRUPTED } Outcome;

/* Asked now and then whether to stop, so that Ctrl-C is answered. */
typedef struct {
    bool (*interrupted)(void *context);
    void *context;
} Watch;

static inline bool is_interrupted(Watch watch, uint64_t steps)
{
    return steps % (1 << 18) == 0 && watch.interrupted(watch.context);
}

typedef struct {
    uint8_t moves[2 * MOST_CARDS];
    int length;
    uint64_t nodes;
} Line;

Outcome golf_search(const Table *table, int spare, uint64_t max_nodes, Watch watch, Line *line);

/* exact/points.py explains these. */
typedef struct {
    int64_t points, run, per_card, per_run, per_draw, per_stock;
    bool is_peak[MOST_COLUMNS];
    int64_t peak_points[MOST_COLUMNS]; /* zeros follow the last */
} Rewards;

Outcome golf_most_points(const Table *table, const Rewards *rewards, int64_t to_beat,
                         uint64_t max_nodes, Watch watch, Line *line);

/* The legal moves, and what a fair search finds each to be worth. */
typedef struct {
    int count;
    uint8_t codes[MOST_COLUMNS + 1];
    int64_t worths[MOST_COLUMNS + 2]; /* the sweep adds one number */
} Moves;

/* fair/goals.py explains it. */
typedef struct {
    int64_t cleared, per_card, per_draw;
} Payoff;

static inline int64_t worth_at_end(Payoff payoff, int cards_left, int draws_left)
{
    int64_t cost = cards_left * payoff.per_card;
    if (cards_left)
        return cost < payoff.cleared ? payoff.cleared - cost : 0;
    return payoff.cleared + draws_left * payoff.per_draw;
}

/* As in fair/playouts.py. */
static inline uint64_t scramble(uint64_t number)
{
    number = (number + 1) * UINT64_C(0x9E3779B97F4A7C15);
    number = (number ^ number >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    number = (number ^ number >> 27) * UINT64_C(0x94D049BB133111EB);
    return number ^ number >> 31;
}

/* Puts the unknown cards into their next order. The first of them are the blind draws. */
static inline void shuffle(Table *table, int game)
{
    uint8_t *ranks = table->stock + table->stock_size;
    for (int last = table->unknown_count - 1; last > 0; last--) {
        uint64_t random = scramble((uint64_t)game * MOST_CARDS + (uint64_t)last) >> 32;
        uint8_t *other = &ranks[random * (uint64_t)(last + 1) >> 32], rank = *other;
        *other = ranks[last];
        ranks[last] = rank;
    }
}

/* The fair searches may leave `table` changed. */
Outcome golf_sweep(Table *table, Payoff payoff, const uint8_t *weights, const uint8_t groups[RANKS],
                   int games, Watch watch, Moves *moves);

Outcome golf_solve_ending(Table *table, Payoff payoff, int64_t budget, Watch watch, Moves *moves);

/* fair/playouts.py explains these. */
typedef struct {
    short card, per_depth, per_card_under, per_card_exposed;
    short per_other_chance, with_a_double, urgency;
} Habits;

Outcome golf_play_out(Table *table, Payoff payoff, Habits habits, int games, Watch watch,
                      Moves *moves);

#endif
