/* Choosing a move without seeing the stock. expectimax.py is its twin and explains it. */
#include <stdlib.h>
#include <string.h>

#include "table.h"

enum { MOST_SPOTS = 256, MEMO_BITS = 14, PER_HIDDEN_CARD = -9 };
static const int BY_SLACK[] = {-16, -7, -4, -2, -1, 0};

typedef struct {
    Tally tally;
    uint64_t heights, in_columns, unseen; /* counts of cards, four bits to a rank */
    size_t place;
    int draws, hidden, top, first_move;
    uint64_t chance; /* guessed */
} Spot;

typedef struct {
    uint64_t heights, unseen, weight, mean;
} Known;

typedef struct {
    const Table *table;
    const Window *window;
    uint32_t *prospects;
    Watch watch;
    Outcome outcome;
    int64_t work_left;
    uint64_t bar, draws_tried;
    bool guessed;
    Known memo[1 << MEMO_BITS];
    /* The runs being weighed, one behind the other: one for each first move and each draw. */
    Spot spots[(MAX_COLUMNS + 1 + MAX_CARDS) * MOST_SPOTS];
} Thinker;

static uint64_t one_of(int rank)
{
    return (uint64_t)1 << 4 * rank;
}

static uint64_t guess(const Thinker *th, const Spot *spot)
{
    const Table *t = th->table;
    if (!spot->heights)
        return ONE;
    if (!spot->draws || !may_draw(t, &spot->tally, spot->top))
        return 0;
    int score = 7 * spot->draws + 72 - 33 / spot->draws + PER_HIDDEN_CARD * spot->hidden;
    for (int rank = 1; rank < RANKS; rank++) {
        int slack = spot->tally.part.slack[rank - 1] & 127;
        score += BY_SLACK[slack < 5 ? slack : 5] * ((spot->in_columns >> 4 * rank & 15) != 0);
    }
    score = 400 + (score < -400 ? -400 : score > 400 ? 400 : score);
    int doublings = score / 16 - 25;
    uint64_t odds = (th->prospects[spot->place] + UINT64_C(1)) * (uint64_t)(16 + score % 16);
    odds = (doublings < 0 ? odds >> -doublings : odds << doublings) >> 4;
    uint64_t chance = ONE - (uint64_t)ONE * ONE / (odds + ONE);
    return chance < 1 ? 1 : chance > ONE - 1 ? ONE - 1 : chance;
}

/* Appends the spots that a play from `spot` leads to, and all beyond. Returns the new end. */
static Spot *walk(const Thinker *th, const Spot *spot, unsigned fit, const Spot *run, Spot *end,
                  const Spot *limit)
{
    const Table *t = th->table;
    for (; fit && end < limit; fit &= fit - 1) {
        int column = lowest_bit(fit);
        const Rung *rung = rung_of(t, spot->heights, column);
        uint64_t heights = after_play(t, spot->heights, column);
        bool seen = false;
        for (const Spot *other = run; other < end; other++)
            seen |= (other->heights == heights) & (other->top == rung->rank);
        if (seen || !enough(&spot->tally, &t->needs[rung->rank]))
            continue;
        bool in_window = height_of(t, spot->heights, column) > th->window->floor[column];
        Spot *after = end;
        *after = *spot;
        add(&after->tally, &spot->tally, &rung->step);
        after->heights = heights;
        after->in_columns -= one_of(rung->rank);
        after->place -= th->window->stride[column] * in_window;
        after->hidden -= !in_window;
        after->top = rung->rank;
        after->chance = guess(th, after);
        end = walk(th, after, after->tally.part.fitting[after->top], run, end + 1, limit);
    }
    return end;
}

static const Spot *likeliest(const Spot *run, const Spot *end)
{
    const Spot *best = run;
    for (; run < end; run++)
        best = run->chance > best->chance ? run : best;
    return best;
}

static uint64_t after_draw(Thinker *th, const Spot *spot, int rank, uint64_t weight, Spot *run);

static uint64_t value(Thinker *th, const Spot *spot, uint64_t weight, uint64_t most, int doubt,
                      Spot *free_spots)
{
    if (!spot->chance)
        return 0;
    for (int i = 0; i < doubt && weight * spot->chance > th->bar; i++)
        weight = weight * spot->chance / most;
    if (weight * spot->chance <= th->bar) {
        th->guessed = true;
        return spot->chance;
    }
    uint64_t hash = (spot->heights * 31 + spot->unseen) * UINT64_C(0x9E3779B97F4A7C15);
    Known *known = &th->memo[hash >> (64 - MEMO_BITS)];
    if (known->heights == spot->heights && known->unseen == spot->unseen &&
        10 * known->weight >= 7 * weight)
        return known->mean;
    uint64_t total = 0, draws = (uint64_t)spot->draws;
    for (int rank = 1; rank < RANKS && th->outcome == RUNNING; rank++) {
        uint64_t count = spot->unseen >> 4 * rank & 15;
        if (count)
            total += count * after_draw(th, spot, rank, weight * count / draws, free_spots);
    }
    *known = (Known){spot->heights, spot->unseen, weight, (total + draws - 1) / draws};
    return known->mean;
}

static uint64_t after_draw(Thinker *th, const Spot *spot, int rank, uint64_t weight, Spot *run)
{
    *run = *spot;
    subtract(&run->tally, &spot->tally, &th->table->gives[rank]);
    run->unseen -= one_of(rank);
    run->draws--;
    run->top = rank;
    run->chance = guess(th, run);
    Spot *end = walk(th, run, run->tally.part.fitting[rank], run, run + 1, run + MOST_SPOTS);
    if ((th->work_left -= end - run) < 0)
        th->outcome = OUT_OF_NODES;
    else if (is_interrupted(th->watch, 16 * ++th->draws_tried))
        th->outcome = INTERRUPTED;

    uint64_t most = likeliest(run, end)->chance, best = 0;
    if (most == ONE)
        return ONE;
    for (const Spot *stop = run; stop < end; stop++) {
        uint64_t chance = value(th, stop, weight, most, 4, end);
        best = chance > best ? chance : best;
    }
    return best;
}

/* Lists every stop that can be reached now, the start last. Returns the end of the list. */
static Spot *list_options(Thinker *th)
{
    const Table *t = th->table;
    Spot start = {.heights = t->heights, .draws = t->stock_size, .top = t->top};
    start.place = th->window->size - 1;
    start.hidden = th->window->hidden;
    fill(&start.tally, 0);
    for (int i = 0; i < t->stock_size; i++) {
        add(&start.tally, &start.tally, &t->gives[t->stock[i]]);
        start.unseen += one_of(t->stock[i]);
    }
    for (int column = 0; column < t->width; column++) {
        add(&start.tally, &start.tally, &rung_of(t, t->heights, column)->tally);
        for (int height = height_of(t, t->heights, column); height > 0; height--)
            start.in_columns += one_of(t->rungs[t->first_rung[column] + height].rank);
    }
    Spot *end = th->spots;
    for (unsigned fit = start.tally.part.fitting[t->top]; fit; fit &= fit - 1) {
        start.first_move = lowest_bit(fit);
        end = walk(th, &start, 1u << start.first_move, th->spots, end, end + MOST_SPOTS);
    }
    start.first_move = DRAW_CODE;
    start.chance = guess(th, &start);
    *end = start;
    return end + 1;
}

static int think(Thinker *th)
{
    Spot *end = list_options(th);
    const Spot *first = likeliest(th->spots, end);
    int choice = first->chance ? first->first_move : NO_CHANCE;
    bool rivals = false;
    for (const Spot *stop = th->spots; stop < end; stop++)
        rivals |= stop->chance && stop->first_move != choice;

    for (th->bar = first->chance * ONE / 4; first->chance < ONE && rivals && th->bar;) {
        memset(th->memo, 0, sizeof th->memo);
        th->guessed = false;
        uint64_t best = 0;
        int candidate = NO_CHANCE;
        for (const Spot *stop = th->spots; stop < end; stop++) {
            uint64_t chance = value(th, stop, ONE, first->chance, 1, end);
            candidate = chance > best ? stop->first_move : candidate;
            best = chance > best ? chance : best;
        }
        if (th->outcome != RUNNING)
            break;
        choice = candidate;
        th->bar = th->guessed ? th->bar / 3 : 0;
    }
    return choice;
}

Outcome golf_choose(const Table *table, const Window *window, int64_t budget, Watch watch,
                    int *choice)
{
    Thinker *th = malloc(sizeof *th); /* not cleared: most of it is never touched */
    uint32_t *prospects = golf_prospects(table, window);
    Outcome outcome = OUT_OF_MEMORY;
    if (th && prospects) {
        th->table = table;
        th->window = window;
        th->prospects = prospects;
        th->watch = watch;
        th->outcome = RUNNING;
        th->work_left = budget;
        th->draws_tried = 0;
        *choice = think(th);
        outcome = th->outcome == INTERRUPTED ? INTERRUPTED : DONE;
    }
    free(prospects);
    free(th);
    return outcome;
}
