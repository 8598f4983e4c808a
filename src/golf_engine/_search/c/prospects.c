/* How quickly each position ahead can be cleared. fair/prospects.py is its twin and explains it. */
#include <stdlib.h>

#include "searches.h"

enum { PLAIN_RANKS = 13, ONE_MORE_CARD = 180 };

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
    uint32_t odds[RANKS];
    Tops tops_for[RANKS];
} Pass;

static void simplify_stock(Pass *pass)
{
    const Table *table = pass->table;
    for (int i = 0; i < table->stock_size; i++)
        pass->odds[table->stock[i]] += 2;
    for (int rank = 1; rank <= PLAIN_RANKS; rank++)
        pass->odds[rank]++;
    for (int top = 0; top < RANKS; top++) {
        pass->total += pass->odds[top];
        for (int rank = 0; rank < RANKS; rank++)
            if (table->fits[top][rank] && (pass->odds[top] || any(table->of_rank[top])))
                pass->tops_for[rank].ranks[pass->tops_for[rank].count++] = (uint8_t)top;
    }
}

static inline uint32_t prospect_of(const Pass *pass, const uint32_t best[RANKS])
{
    uint64_t gain = 0;
    uint32_t misses = 0;
    for (int top = 1; top < FACE_DOWN; top++) {
        gain += (uint64_t)pass->odds[top] * best[top];
        misses += best[top] ? 0 : pass->odds[top];
    }
    return (uint32_t)(pass->discount * gain / (pass->total * SHARE - pass->discount * misses));
}

static inline void rate(Pass *pass, size_t index, CardSet covered, int left)
{
    const Chain *chains = pass->chains, *end = chains + pass->window->chain_count;
    uint32_t best[RANKS] = {0};
    for (const Chain *chain = chains; chain < end; chain++) {
        if (!chain->last || any(both(chain->last->bit, covered)))
            continue;
        uint32_t worth = chain->after_play[index - chain->first_index];
        const Tops *tops = &pass->tops_for[chain->last->rank];
        for (int i = 0; i < tops->count; i++)
            best[tops->ranks[i]] = worth > best[tops->ranks[i]] ? worth : best[tops->ranks[i]];
    }
    uint32_t prospect = left ? prospect_of(pass, best) : ONE;
    prospect = prospect > pass->least[left] ? prospect : pass->least[left];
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
    const uint8_t *numbers = window->chains[number].cards;
    chain->gone = NULL;
    for (int height = 0; height <= length; height++) {
        const TableCard *last = chain->last = chain->gone;
        chain->gone = height < length ? &pass->table->cards[numbers[height]] : NULL;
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
        pass.least[left] = (uint32_t)((uint64_t)pass.least[left - 1] * ONE_MORE_CARD / SHARE);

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
