/* The positions that a view may lead to. fair/futures.py is its twin and explains it. */
#ifndef GOLF_FUTURES_H
#define GOLF_FUTURES_H

#include "searches.h"

enum { UNSEEN_KEYS = MOST_CARDS, TOP_KEYS };

typedef uint64_t RankCounts; /* four bits for each rank */

typedef struct {
    Slack slack;
    CardSet exposed;
    uint64_t heights, key;
    RankCounts known, unseen;
    size_t index_in_window;
    int top, draws, face_down, left, outside;
} Future;

typedef struct {
    Table *table;
    size_t strides[MOST_CARDS];
    RankCounts tops_for[RANKS]; /* one of each rank that this one may be played on */
    uint64_t keys[TOP_KEYS + 1][RANKS];
    Future start;
} Futures;

static inline RankCounts one_of(int rank)
{
    return (RankCounts)1 << 4 * rank;
}

static inline int count_of(RankCounts counts, int rank)
{
    return (int)(counts >> 4 * rank & 15);
}

static inline uint64_t scramble(uint64_t number)
{
    number = (number + 1) * UINT64_C(0x9E3779B97F4A7C15);
    number = (number ^ number >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    number = (number ^ number >> 27) * UINT64_C(0x94D049BB133111EB);
    return number ^ number >> 31;
}

static inline Future first_future(const Table *table, const Window *window)
{
    Future start = {.slack = slack_of_each(0), .exposed = table->exposed, .top = table->top};
    start.key = 1; /* 0 marks a free slot of the memo */
    start.heights = table->heights;
    start.left = table->card_count;
    start.outside = table->card_count - window->card_count;
    start.index_in_window = window->size - 1;
    for (int number = 0; number < table->card_count; number++) {
        int rank = table->cards[number].rank;
        subtract(&start.slack, &start.slack, &table->played[rank]);
        start.known += rank == FACE_DOWN ? 0 : one_of(rank);
        start.face_down += rank == FACE_DOWN;
    }
    for (int i = 0; i < table->stock_size; i++) {
        add(&start.slack, &start.slack, &table->gives[table->stock[i]]);
        start.unseen += one_of(table->stock[i]);
    }
    start.draws = table->stock_size - start.face_down;
    return start;
}

static inline void open_futures(Futures *futures, Table *table, const Window *window)
{
    *futures = (Futures){.table = table, .start = first_future(table, window)};
    for (int chain = 0; chain < window->chain_count; chain++)
        for (int i = 0; i < window->chains[chain].length; i++)
            futures->strides[window->chains[chain].cards[i]] = window->chains[chain].stride;
    for (int rank = 0; rank < RANKS; rank++) {
        for (int top = 0; top < RANKS; top++)
            futures->tops_for[rank] += table->fits[top][rank] ? one_of(top) : 0;
        for (int row = 0; row <= TOP_KEYS; row++)
            futures->keys[row][rank] = scramble((uint64_t)(row * RANKS + rank));
    }
}

static inline CardSet turning_up(const Futures *futures, const Future *future)
{
    return both(future->exposed, futures->table->of_rank[FACE_DOWN]);
}

static inline uint64_t memo_key(const Futures *futures, const Future *future)
{
    bool top_matters = any(turning_up(futures, future));
    return future->key + (top_matters ? futures->keys[TOP_KEYS][future->top] : 0);
}

/* Each of the three steps changes `future` in place. */

static inline void play(const Futures *futures, Future *future, int number)
{
    const TableCard *card = &futures->table->cards[number];
    future->heights -= card->unit;
    future->exposed = exposed_after(card, future->exposed, future->heights);
    future->top = card->rank;
    add(&future->slack, &future->slack, &futures->table->played[card->rank]);
    future->known -= one_of(card->rank);
    future->left--;
    future->outside -= !futures->strides[number];
    future->index_in_window -= futures->strides[number];
    future->key -= futures->keys[number][card->rank];
}

static inline void draw(const Futures *futures, Future *future, int rank)
{
    future->top = rank;
    subtract(&future->slack, &future->slack, &futures->table->gives[rank]);
    future->unseen -= one_of(rank);
    future->draws--;
    future->key -= futures->keys[UNSEEN_KEYS][rank];
}

/* Turns a card of the table face up as `rank`, or back again. */
static inline void turn_over(const Futures *futures, int number, int rank)
{
    Table *table = futures->table;
    TableCard *card = &table->cards[number];
    card->rank = card->rank == FACE_DOWN ? rank : FACE_DOWN;
    table->of_rank[FACE_DOWN] = toggled(table->of_rank[FACE_DOWN], card->bit);
    for (RankCounts tops = futures->tops_for[rank]; tops; tops &= tops - 1) {
        CardSet *fitting = &table->fitting[lowest_bit(tops) / 4];
        *fitting = toggled(*fitting, card->bit);
    }
}

/* The caller turns the card over again once it is done with `future`. */
static inline void turn_up(const Futures *futures, Future *future, int number, int rank)
{
    turn_over(futures, number, rank);
    subtract(&future->slack, &future->slack, &futures->table->needs[rank]);
    future->known += one_of(rank);
    future->unseen -= one_of(rank);
    future->face_down--;
    future->key += futures->keys[number][rank] - futures->keys[number][FACE_DOWN];
    future->key -= futures->keys[UNSEEN_KEYS][rank];
}

#endif
