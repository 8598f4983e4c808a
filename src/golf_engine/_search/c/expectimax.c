/* The chance of a win after each move. fair/expectimax.py is its twin and explains it. */
#include <stdlib.h>
#include <string.h>

#include "guesses.h"

enum { DOUBT_NOW = 1, DOUBT_LATER = 4, CLEAR_CHOICE_SHARE = 8 };
enum { FIRST_STEP = HALVING, NEARLY_AS_DEEP = HALVING / 2, EXACT = 1 << 30, GUESSED = -EXACT };
enum { LONGEST_STEP = 1024 * HALVING, LEAST = 1, MOST_IN_A_RUN = 256, MEMO_BITS = 15 };
enum { NODES_PER_RUN = 16 }; /* about what a run costs, in nodes of the exact search */

typedef struct {
    Future future;
    uint32_t chance; /* 0 where it is no stop */
    int depth;
} Stop;

typedef struct {
    uint64_t key;
    uint32_t chance;
    int depth;
} Known;

typedef struct {
    Futures futures;
    Guesser guesser;
    Watch watch;
    Outcome outcome;
    int64_t work, budget;
    uint64_t guesses, runs;
    Known memo[1 << MEMO_BITS];
    /* The runs being weighed, one behind the other: one for each unseen card, and the first. */
    Stop stops[(MOST_CARDS + 1) * MOST_IN_A_RUN];
} Search;

/* Appends what plays lead to from the last stop of the run so far. Returns the new end. */
static Stop *extend(const Search *s, Stop *run, Stop *end)
{
    const Table *table = s->futures.table;
    const Future *future = &end[-1].future;
    if (any(turning_up(&s->futures, future)))
        return end;
    CardSet cards = playable(table, future->exposed, future->top);
    while (any(cards) && end < run + MOST_IN_A_RUN) {
        int number = take_first(&cards), rank = table->cards[number].rank;
        uint64_t heights = future->heights - table->cards[number].unit;
        bool is_new = true;
        for (const Stop *other = run + 1; other < end; other++)
            is_new &= (other->future.heights != heights) | (other->future.top != rank);
        if (is_new && is_enough(&future->slack, &table->needs[rank])) {
            end->future = *future;
            play(&s->futures, &end->future, number);
            end = extend(s, run, end + 1);
        }
    }
    return end;
}

static bool may_stop(const Search *s, const Future *future, bool turns_up)
{
    const Table *table = s->futures.table;
    static const Slack nothing;
    if (turns_up)
        return is_enough(&future->slack, &table->gives[future->top]);
    bool must_play = table->forced_play && any(playable(table, future->exposed, future->top));
    return future->draws && !must_play && is_enough(&future->slack, &nothing);
}

/* As as_stop in Python. */
static void look_up(const Search *s, Stop *stop)
{
    const Future *future = &stop->future;
    bool turns_up = any(turning_up(&s->futures, future));
    stop->chance = future->left ? 0 : ONE;
    if (!future->left || !may_stop(s, future, turns_up))
        return;
    uint64_t key = memo_key(&s->futures, future);
    const Known *known = &s->memo[key >> (64 - MEMO_BITS)];
    if (known->key == key) {
        stop->chance = known->chance;
        stop->depth = known->depth;
    } else {
        stop->chance = guess(&s->guesser, future);
        stop->depth = GUESSED;
    }
}

static uint32_t weigh(Search *s, const Future *stop, int depth, uint32_t prior, Stop *room);

/* `run` holds the first future, and has free room behind it. */
static uint32_t best_stop(Search *s, Stop *run, int depth, int doubt, uint32_t prior)
{
    Stop *end = extend(s, run, run + 1);
    s->work += end - run;
    uint32_t most = 0;
    for (Stop *stop = run; stop < end; stop++) {
        look_up(s, stop);
        most = stop->chance > most ? stop->chance : most;
    }
    if (s->work > s->budget)
        s->outcome = OUT_OF_NODES;
    else if (is_interrupted(s->watch, NODES_PER_RUN * ++s->runs))
        s->outcome = INTERRUPTED;
    if (most == ONE)
        return ONE;

    bool is_cut_short = end == run + MOST_IN_A_RUN;
    uint32_t best = is_cut_short ? prior : 0;
    s->guesses += is_cut_short;
    for (const Stop *stop = run; stop < end && s->outcome == RUNNING; stop++) {
        uint32_t chance = stop->chance;
        if (!chance)
            continue;
        int own_depth = depth - doubt * (halvings(chance) - halvings(most));
        if (own_depth > halvings(chance) && own_depth > stop->depth + NEARLY_AS_DEEP)
            chance = weigh(s, &stop->future, own_depth, chance, end);
        else
            s->guesses += stop->depth != EXACT;
        best = chance > best ? chance : best;
    }
    return best;
}

static uint32_t mean_over_ranks(Search *s, const Future *stop, int depth, uint32_t prior,
                                bool turns_up, Stop *room)
{
    CardSet turning = turning_up(&s->futures, stop);
    int card = turns_up ? take_first(&turning) : 0;
    uint32_t unseen = (uint32_t)(stop->draws + stop->face_down);
    uint64_t total = 0;
    for (int rank = 1; rank < FACE_DOWN && s->outcome == RUNNING; rank++) {
        uint32_t count = (uint32_t)count_of(stop->unseen, rank);
        if (!count)
            continue;
        room->future = *stop;
        if (turns_up)
            turn_up(&s->futures, &room->future, card, rank);
        else
            draw(&s->futures, &room->future, rank);
        int own_depth = depth - (halvings(count) - halvings(unseen));
        total += (uint64_t)count * best_stop(s, room, own_depth, DOUBT_LATER, prior);
        if (turns_up)
            turn_over(&s->futures, card, rank);
    }
    return total < unseen ? total > 0 : (uint32_t)(total / unseen);
}

static uint32_t weigh(Search *s, const Future *stop, int depth, uint32_t prior, Stop *room)
{
    uint64_t key = memo_key(&s->futures, stop), guesses = s->guesses;
    bool turns_up = any(turning_up(&s->futures, stop));
    uint32_t chance = mean_over_ranks(s, stop, depth, prior, turns_up, room);
    s->memo[key >> (64 - MEMO_BITS)] = (Known){key, chance, s->guesses > guesses ? depth : EXACT};
    return chance;
}

static uint32_t after_move(Search *s, int move, int depth)
{
    if (move == DRAW_CODE)
        return mean_over_ranks(s, &s->futures.start, depth, LEAST, false, s->stops);
    s->stops->future = s->futures.start;
    play(&s->futures, &s->stops->future, exposed_card(s->futures.table, move));
    return best_stop(s, s->stops, depth, DOUBT_NOW, LEAST);
}

static void find_two_best(const Moves *moves, uint64_t *best, uint64_t *second)
{
    *best = *second = 0;
    for (int i = 0; i < moves->count; i++) {
        uint64_t chance = moves->answers[i], lesser = chance < *best ? chance : *best;
        if (chance == *best)
            continue;
        *second = lesser > *second ? lesser : *second;
        *best = chance > *best ? chance : *best;
    }
}

static int64_t work_for_another_pass(uint64_t best, uint64_t second, int64_t budget)
{
    bool is_clear = 2 * best * (ONE - second) > 3 * second * (ONE - best);
    return budget / (is_clear ? 2 * CLEAR_CHOICE_SHARE : 2);
}

static int halvings_of_any(uint64_t chance)
{
    return halvings(chance ? (uint32_t)chance : 1);
}

static void deepen(Search *s, Moves *moves)
{
    uint64_t best, second;
    find_two_best(moves, &best, &second);
    int depth = halvings_of_any(best), step = FIRST_STEP;
    int64_t last_work = 0;
    while (s->guesses && s->work < work_for_another_pass(best, second, s->budget)) {
        int64_t work_before = s->work;
        uint32_t chances[MOST_COLUMNS + 1];
        depth += step;
        s->guesses = 0;
        for (int i = 0; i < moves->count && s->outcome == RUNNING; i++) {
            int gap = halvings_of_any(moves->answers[i]) - halvings_of_any(best);
            chances[i] = after_move(s, moves->codes[i], depth - DOUBT_NOW * gap);
        }
        if (s->outcome != RUNNING)
            return;
        memcpy(moves->answers, chances, (size_t)moves->count * sizeof *chances);
        find_two_best(moves, &best, &second);
        int64_t work = s->work - work_before;
        bool hardly_grew = 4 * work < 5 * last_work;
        step = !hardly_grew ? FIRST_STEP : step < LONGEST_STEP ? 2 * step : step;
        last_work = work;
    }
}

Outcome golf_weigh_moves(Table *table, const Window *window, const Scoring *scoring,
                         int64_t budget, Watch watch, Moves *moves)
{
    Search *s = malloc(sizeof *s); /* not cleared: most of it is never touched */
    uint32_t *prospects = golf_prospects(table, window, scoring->discount);
    Outcome outcome = OUT_OF_MEMORY;
    if (s && prospects) {
        open_futures(&s->futures, table, window);
        s->guesser = (Guesser){&s->futures, prospects, scoring};
        memset(s->memo, 0, sizeof s->memo);
        s->watch = watch;
        s->outcome = RUNNING;
        s->work = 0;
        s->budget = INT64_MAX;
        s->guesses = s->runs = 0;
        for (int i = 0; i < moves->count && s->outcome == RUNNING; i++)
            moves->answers[i] = after_move(s, moves->codes[i], 0);
        s->budget = budget;
        if (s->outcome == RUNNING)
            deepen(s, moves);
        moves->are_exact = s->outcome == RUNNING && !s->guesses;
        outcome = s->outcome == INTERRUPTED ? INTERRUPTED : DONE;
    }
    free(prospects);
    free(s);
    return outcome;
}
