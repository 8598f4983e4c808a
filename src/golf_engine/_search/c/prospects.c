/* How quickly each position ahead can be cleared. fair/prospects.py is its twin and explains it. */
#include <stdlib.h>

#include "searches.h"

enum { PLAIN_RANKS = 13, LAST_CARDS_SHARE = 180 };

typedef struct {
    int count;
    uint8_t ranks[RANKS];
} Tops;

/* A chain, at its height in the position at hand. */
typedef struct {
    const TableCard *last, *gone; /* the card at that height and the one above it, or NULL */
    uint32_t *after_play;
    size_t first_index; /* of the positions that have this chain and those before at such heights */
} Chain;

typedef struct {
    const Table *table;
    const Window *window;
    uint32_t *prospects;
    Chain chains[MOST_CHAINS];
    CardSet settled[MOST_CHAINS]; /* the cards of each chain and those before it */
    uint32_t least[MOST_CARDS + 1];

    /* The simplified stock. */
    uint64_t discount, total;
    uint32_t odds[RANKS], all_miss[MOST_CARDS + 1];
    Tops tops_for[RANKS];
} Pass;

static void simplify_stock(Pass *pass)
{
    const Table *table = pass->table;
    for (int i = 0; i < table->stock_size; i++)
        pass->odds[table->stock[i]] += 2;
    for (int rank = 1; rank <= PLAIN_RANKS; rank++)
        pass->odds[rank]++;
    uint64_t pairs = 0;
    for (int top = 0; top < RANKS; top++) {
        pass->total += pass->odds[top];
        for (int rank = 0; rank < RANKS; rank++) {
            if (table->fits[top][rank] && (pass->odds[top] || any(table->of_rank[top]))) {
                pass->tops_for[rank].ranks[pass->tops_for[rank].count++] = (uint8_t)top;
                pairs += pass->odds[top] * pass->odds[rank];
            }
        }
    }
    uint32_t miss = SHARE - (uint32_t)(SHARE * pairs / (pass->total * pass->total));
    pass->all_miss[0] = SHARE;
    for (int count = 1; count <= MOST_CARDS; count++)
        pass->all_miss[count] = pass->all_miss[count - 1] * miss / SHARE;
}

static inline uint32_t settle(const Pass *pass, uint32_t best[RANKS], int face_down,
                              uint64_t face_down_worth, uint32_t least)
{
    uint64_t all_miss = pass->all_miss[face_down], gain = 0;
    uint32_t misses = 0, without_play[RANKS];
    for (int top = 0; top < RANKS; top++) {
        without_play[top] = best[top] ? 0 : UINT32_MAX;
        misses += pass->odds[top] & without_play[top];
    }
    if (face_down) {
        uint32_t unknown = (uint32_t)(face_down_worth / (uint64_t)face_down);
        for (int top = 0; top < RANKS; top++) {
            uint32_t more = unknown > best[top] ? unknown - best[top] : 0;
            best[top] += (uint32_t)(more * (SHARE - all_miss) / SHARE);
        }
    }
    for (int top = 0; top < RANKS; top++)
        gain += (uint64_t)pass->odds[top] * best[top];
    uint64_t rest = pass->total * SHARE * SHARE - pass->discount * misses * all_miss;
    uint32_t prospect = (uint32_t)(pass->discount * gain * SHARE / rest);
    prospect = prospect > least ? prospect : least;
    if (face_down)
        for (int top = 0; top < RANKS; top++)
            best[top] += (uint32_t)(prospect * all_miss / SHARE) & without_play[top];
    if (any(pass->table->of_rank[FACE_DOWN])) { /* or no one asks */
        uint64_t free_draw = (uint64_t)prospect * SHARE / pass->discount;
        best[FACE_DOWN] = free_draw < ONE ? (uint32_t)free_draw : ONE;
    }
    return prospect;
}

static inline void rate(Pass *pass, size_t index, CardSet covered, int left)
{
    const Chain *chains = pass->chains, *end = chains + pass->window->chain_count;
    uint32_t best[RANKS] = {0};
    uint64_t face_down_worth = 0;
    int face_down = 0;
    for (const Chain *chain = chains; chain < end; chain++) {
        if (!chain->last || any(both(chain->last->bit, covered)))
            continue;
        uint32_t worth = chain->after_play[index - chain->first_index];
        if (chain->last->rank == FACE_DOWN) {
            face_down++;
            face_down_worth += worth;
        }
        const Tops *tops = &pass->tops_for[chain->last->rank];
        for (int i = 0; i < tops->count; i++)
            best[tops->ranks[i]] = worth > best[tops->ranks[i]] ? worth : best[tops->ranks[i]];
    }
    uint32_t prospect = left ? settle(pass, best, face_down, face_down_worth, pass->least[left]) : ONE;
    pass->prospects[index] = prospect;

    uint32_t enough_to_play = pass->table->forced_play ? 0 : prospect;
    for (const Chain *chain = chains; chain < end; chain++) {
        uint32_t onward = chain->gone ? best[chain->gone->rank] : 0;
        chain->after_play[index - chain->first_index] = onward > enough_to_play ? onward : prospect;
    }
}

/* Rates every position in which the chains before `number` are as they stand. */
static void rate_all(Pass *pass, int number, size_t index, CardSet cards, CardSet covered, int left)
{
    const Window *window = pass->window;
    Chain *chain = &pass->chains[number];
    int length = window->chains[number].length;
    chain->gone = NULL;
    for (int height = 0; height <= length; height++) {
        const TableCard *last = chain->last = chain->gone;
        chain->gone = height < length ? &pass->table->cards[window->chains[number].cards[height]] : NULL;
        chain->first_index = index + (size_t)height * window->chains[number].stride;
        if (last) {
            cards = either(cards, last->bit);
            for (int i = 0; i < last->under_count; i++)
                covered = either(covered, pass->table->cards[last->lies_on[i]].bit);
        }
        if (any(without(both(covered, pass->settled[number]), cards)))
            continue;
        if (number + 1 < window->chain_count)
            rate_all(pass, number + 1, chain->first_index, cards, covered, left + height);
        else
            rate(pass, chain->first_index, covered, left + height);
    }
}

uint32_t *golf_prospects(const Table *table, const Window *window, int discount)
{
    Pass pass = {.table = table, .window = window, .discount = (uint64_t)discount};
    simplify_stock(&pass);
    pass.least[0] = window->card_count < table->card_count ? ONE : 0;
    for (int left = 1; left <= window->card_count; left++)
        pass.least[left] = (uint32_t)((uint64_t)pass.least[left - 1] * LAST_CARDS_SHARE / SHARE);

    /* The chains' lists lie behind the prospects. */
    size_t size = window->size;
    for (int number = 0; number < window->chain_count; number++)
        size += window->chains[number].stride;
    if (!(pass.prospects = calloc(size, sizeof *pass.prospects)))
        return NULL;
    CardSet none = {0, 0}, settled = none;
    for (int number = 0; number < window->chain_count; number++) {
        size -= window->chains[number].stride;
        pass.chains[number].after_play = pass.prospects + size;
        for (int i = 0; i < window->chains[number].length; i++)
            settled = either(settled, only(window->chains[number].cards[i]));
        pass.settled[number] = settled;
    }
    pass.prospects[0] = ONE;
    if (window->chain_count)
        rate_all(&pass, 0, 0, none, none, 0);
    return pass.prospects;
}
