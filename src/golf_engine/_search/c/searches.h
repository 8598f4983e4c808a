/* What module.c may call. None of it touches Python, so all of it runs without the GIL. */
#ifndef GOLF_SEARCHES_H
#define GOLF_SEARCHES_H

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

enum { ONE = 1 << 30, SHARE = 256, MOST_PROSPECTS = 2000000, MOST_CHAINS = 20 };

/* fair/window.py explains it. */
typedef struct {
    int chain_count, card_count;
    struct {
        int length;
        const uint8_t *cards; /* the lowest first */
        size_t stride;
    } chains[MOST_CHAINS];
    size_t size; /* the number of indexes */
} Window;

/* The caller frees the result. NULL means out of memory. */
uint32_t *golf_prospects(const Table *table, const Window *window, int discount);

/* fair/guesses.py explains these. */
enum { CONSTANT, DRAWS, PROSPECT, CARDS, OUTSIDE, USEFUL, LINKED, SLACK_0 };
enum { SLACKS = 5, FEATURES = SLACK_0 + SLACKS, EARLY = 24 };

typedef struct {
    int discount;
    int32_t rows[(EARLY + 1) * FEATURES];
} Scoring;

typedef struct {
    int count;
    uint8_t codes[MOST_COLUMNS + 1];
    uint32_t answers[MOST_COLUMNS + 1];
    bool are_exact;
} Moves;

/* Face-down cards of `table` are turned over meanwhile. */
Outcome golf_weigh_moves(Table *table, const Window *window, const Scoring *scoring,
                         int64_t budget, Watch watch, Moves *moves);

/* fair/playouts.py explains these. */
typedef struct {
    short card, per_depth, per_card_under, per_card_exposed;
    short per_other_chance, with_a_double, urgency;
} Worths;

/* Adds to the answers, and leaves `table` as the last shuffle dealt it. */
Outcome golf_count_wins(Table *table, Worths worths, int shuffles, Watch watch, Moves *moves);

#endif
