/* Guessing the chance of a win where a run stops. fair/guesses.py is its twin and explains it. */
#ifndef GOLF_GUESSES_H
#define GOLF_GUESSES_H

#include "futures.h"

enum { HALVING = 256, DOUBLING = 1 << 16, SUREST = 24, ONE_BITS = 30, SINGLE_RANK_SETS = 13 };
enum { WHOLE_COUNT = 15 }; /* the four bits of one rank in a RankCounts */

typedef struct {
    const Futures *futures;
    const uint32_t *prospects;
    const Scoring *scoring;
} Guesser;

static inline int halvings(uint32_t chance)
{
    int whole = highest_bit(chance);
    return (ONE_BITS + 1 - whole) * HALVING - (int)((uint64_t)chance * HALVING >> whole);
}

static inline int total_of(RankCounts counts)
{
    uint64_t pairs = (counts & 15 * ONE_EACH) + (counts >> 4 & 15 * ONE_EACH);
    return (int)(pairs * ONE_EACH >> 56); /* the sum of its bytes */
}

/* As Guesser.features in Python, with the weights applied at once. */
static inline int64_t score_of(const Guesser *guesser, const Future *future, const int32_t *weight)
{
    const Futures *futures = guesser->futures;
    RankCounts shown = 0, tops = 0;
    for (CardSet cards = future->exposed; any(cards);) {
        int rank = futures->table->cards[take_first(&cards)].rank;
        shown |= one_of(rank);
        tops |= futures->tops_for[rank];
    }
    int useful = total_of(future->unseen & tops * WHOLE_COUNT);

    uint32_t prospect = guesser->prospects[future->index_in_window];
    int64_t score = weight[CONSTANT] + (int64_t)weight[DRAWS] * future->draws;
    score += (int64_t)weight[PROSPECT] * halvings(prospect ? prospect : 1);
    score += (int64_t)weight[CARDS] * future->left;
    score += (int64_t)weight[OUTSIDE] * future->outside;
    score += (int64_t)weight[USEFUL] * (useful * SHARE / (future->draws + future->face_down));
    score += (int64_t)weight[LINKED] * total_of(shown & tops);

    /* Counts, a byte for each slack. Ranks that are no worry count in the byte after those. */
    uint64_t by_slack = 0;
    for (int set = 0; set < SINGLE_RANK_SETS; set++) {
        int slack = future->slack.of_set[set] - 128;
        slack = slack < 0 ? 0 : slack > SLACKS ? SLACKS : slack;
        by_slack += (uint64_t)(count_of(future->known, set + 1) > 0) << 8 * slack;
    }
    for (int slack = 0; slack < SLACKS; slack++)
        score += (int64_t)weight[SLACK_0 + slack] * (int)(by_slack >> 8 * slack & 255);
    return score;
}

static inline uint32_t chance_of(int64_t score)
{
    const int64_t most = (int64_t)SUREST * DOUBLING;
    uint64_t above_least = (uint64_t)((score < -most ? -most : score > most ? most : score) + most);
    uint64_t odds = (DOUBLING + above_least % DOUBLING) / 2 << above_least / DOUBLING;
    odds /= ((uint64_t)DOUBLING << SUREST) / 2 / ONE; /* times ONE */
    return (uint32_t)(ONE - (uint64_t)ONE * ONE / (odds + ONE));
}

static inline uint32_t guess(const Guesser *guesser, const Future *future)
{
    int row = future->draws < EARLY ? future->draws : EARLY;
    return chance_of(score_of(guesser, future, guesser->scoring->rows + row * FEATURES));
}

#endif
