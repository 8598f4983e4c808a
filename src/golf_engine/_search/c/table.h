/* What the searches share. tables.py explains slack, lanes and tallies. */
#ifndef GOLF_TABLE_H
#define GOLF_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { RANKS = 14, LANES = 64, MAX_COLUMNS = 12, MAX_CARDS = 104, DRAW_CODE = 255 };
enum { LANE_WORDS = LANES / 8, TALLY_WORDS = LANE_WORDS + 4 };

#define GUARD UINT64_C(0x8080808080808080)

/* Added a word at a time, which is fast on any CPU; compilers widen the loops by themselves. */
typedef union {
    uint64_t words[TALLY_WORDS];
    struct {
        uint8_t slack[LANES];
        uint16_t fitting[16]; /* by top rank: a bit for each column whose exposed card fits */
    } part;
} Tally;

/* One column at one height. */
typedef struct {
    Tally tally; /* what it adds to a position's tally */
    Tally step;  /* what playing its exposed card adds */
    int rank;
} Rung;

typedef struct {
    Tally needs[RANKS], gives[RANKS];
    bool fits[RANKS][RANKS], forced_play;
    int width, cards_left, top, stock_size;
    uint8_t stock[MAX_CARDS];

    /* A position's heights are one word of at most 49 bits, with a field for each column. */
    uint64_t heights;
    int height_bits, shift[MAX_COLUMNS], mask[MAX_COLUMNS], first_rung[MAX_COLUMNS];
    Rung rungs[MAX_CARDS + MAX_COLUMNS];
} Table;

static inline int height_of(const Table *t, uint64_t heights, int column)
{
    return (int)(heights >> t->shift[column] & (uint64_t)t->mask[column]);
}

static inline const Rung *rung_of(const Table *t, uint64_t heights, int column)
{
    return &t->rungs[t->first_rung[column] + height_of(t, heights, column)];
}

static inline uint64_t after_play(const Table *t, uint64_t heights, int column)
{
    return heights - ((uint64_t)1 << t->shift[column]);
}

static inline void fill(Tally *tally, int slack)
{
    for (int i = 0; i < TALLY_WORDS; i++)
        tally->words[i] = i < LANE_WORDS ? GUARD + (GUARD >> 7) * (uint64_t)slack : 0;
}

static inline void add(Tally *sum, const Tally *a, const Tally *b)
{
    for (int i = 0; i < TALLY_WORDS; i++)
        sum->words[i] = a->words[i] + b->words[i];
}

static inline void subtract(Tally *difference, const Tally *a, const Tally *b)
{
    for (int i = 0; i < TALLY_WORDS; i++)
        difference->words[i] = a->words[i] - b->words[i];
}

/* Whether no slack is negative once `more` is added. */
static inline bool enough(const Tally *tally, const Tally *more)
{
    uint64_t guards = GUARD;
    for (int i = 0; i < LANE_WORDS; i++)
        guards &= tally->words[i] + more->words[i];
    return guards == GUARD;
}

/* Whether a draw is allowed and leaves a win possible. Rank 0 needs nothing. */
static inline bool may_draw(const Table *t, const Tally *tally, int top)
{
    return enough(tally, &t->needs[0]) && !(t->forced_play && tally->part.fitting[top]);
}

static inline int lowest_bit(unsigned bits)
{
#ifdef __GNUC__
    return __builtin_ctz(bits);
#else
    /* The first 12 powers of two differ modulo 13. */
    static const int exponent[13] = {0, 0, 1, 4, 2, 9, 5, 11, 3, 8, 10, 7, 6};
    return exponent[(bits & (0u - bits)) % 13];
#endif
}

typedef enum { DONE, RUNNING, OUT_OF_NODES, OUT_OF_MEMORY, INTERRUPTED } Outcome;

/* Asked now and then whether to stop, so that Ctrl-C is answered. */
typedef struct {
    bool (*interrupted)(void *context);
    void *context;
} Watch;

static inline bool is_interrupted(Watch watch, uint64_t nodes)
{
    return nodes % (1 << 18) == 0 && watch.interrupted(watch.context);
}

typedef struct {
    uint8_t moves[MAX_CARDS];
    int length;
    uint64_t nodes;
} Line;

Outcome golf_search(const Table *table, int spare, uint64_t max_nodes, Watch watch, Line *line);

enum { ONE = 1 << 30, NO_CHANCE = -1, MOST_PROSPECTS = 2000000 };

/* The part of the table that has prospects: each column above its floor. */
typedef struct {
    int floor[MAX_COLUMNS], hidden;
    size_t stride[MAX_COLUMNS], size;
} Window;

/* The caller frees the result. NULL means out of memory. */
uint32_t *golf_prospects(const Table *table, const Window *window);

Outcome golf_choose(const Table *table, const Window *window, int64_t budget, Watch watch,
                    int *choice);

#endif
