/* The search for the most points. exact/points.py is its twin and explains it. */
#include <stdlib.h>
#include <string.h>

#include "searches.h"

enum { FIRST_BEAM = 16, WIDENING = 16, FIRST_ROOM = 1024, FIRST_HASH_BITS = 10 };

typedef struct {
    uint32_t before; /* an index in `steps`, where 0 is the start */
    uint8_t column, drawn;
} Step;

typedef struct {
    CardSet exposed;
    uint64_t heights;
    int64_t gross;
    uint32_t step;
    uint8_t left, peaks;
} Node;

typedef struct {
    Node node;
    CardSet untried;
} Stop;

typedef struct {
    uint64_t key; /* 0 where it is free */
    int64_t gross;
} Slot;

typedef struct {
    const Table *table;
    const Rewards *rewards;
    Watch watch;
    Outcome outcome;
    uint64_t max_nodes;
    Line *best;
    int64_t most, peak_points_left[MOST_COLUMNS + 1];
    bool is_peak[MOST_CARDS];
    int drawn, hash_bits;
    Slot *seen;
    Step *steps;
    Stop *stops;
    size_t seen_count, step_count, step_room, stop_count, stop_room;
} Search;

static inline uint64_t key_of(uint64_t heights, int top, int run)
{
    return ((heights * RANKS + (uint64_t)top) * 128 + (uint64_t)run) * 2 + 1;
}

static inline Slot *slot_for(const Search *s, uint64_t key)
{
    size_t i = (size_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> (64 - s->hash_bits));
    while (s->seen[i].key && s->seen[i].key != key)
        i = (i + 1) & (((size_t)1 << s->hash_bits) - 1);
    return &s->seen[i];
}

static inline bool is_new(Search *s, uint64_t key, int64_t gross)
{
    Slot *slot = slot_for(s, key);
    if (slot->key && slot->gross >= gross)
        return false;
    s->seen_count += !slot->key;
    *slot = (Slot){key, gross};
    return true;
}

static void forget(Search *s)
{
    memset(s->seen, 0, sizeof(Slot) << s->hash_bits);
    s->seen_count = 0;
}

static void grow_seen(Search *s)
{
    size_t size = (size_t)1 << s->hash_bits;
    Slot *old = s->seen, *grown = calloc(2 * size, sizeof(Slot));
    if (!grown) {
        s->outcome = OUT_OF_MEMORY;
        return;
    }
    s->seen = grown;
    s->hash_bits++;
    for (size_t i = 0; i < size && s->outcome == RUNNING; i++) {
        if (old[i].key)
            *slot_for(s, old[i].key) = old[i];
        if (is_interrupted(s->watch, i + 1))
            s->outcome = INTERRUPTED;
    }
    free(old);
}

static void *doubled(Search *s, void *items, size_t *room, size_t size)
{
    bool fits = *room <= UINT32_MAX / 2 && *room <= SIZE_MAX / 2 / size;
    void *grown = fits ? realloc(items, 2 * *room * size) : NULL;
    if (!grown)
        s->outcome = OUT_OF_MEMORY;
    *room *= grown ? 2 : 1;
    return grown ? grown : items;
}

static inline bool count_node(Search *s)
{
    if (s->best->nodes == s->max_nodes)
        s->outcome = OUT_OF_NODES;
    else if (is_interrupted(s->watch, ++s->best->nodes))
        s->outcome = INTERRUPTED;
    else if (s->seen_count > (size_t)5 << (s->hash_bits - 3))
        grow_seen(s);
    if (s->step_count == s->step_room)
        s->steps = doubled(s, s->steps, &s->step_room, sizeof(Step));
    if (s->stop_count == s->stop_room)
        s->stops = doubled(s, s->stops, &s->stop_room, sizeof(Stop));
    return s->outcome == RUNNING;
}

static void write_line(const Search *s, const Step *step)
{
    s->best->length = 0;
    if (step == s->steps)
        return;
    write_line(s, &s->steps[step->before]);
    for (int drawn = s->steps[step->before].drawn; drawn < step->drawn; drawn++)
        s->best->moves[s->best->length++] = DRAW_CODE;
    s->best->moves[s->best->length++] = step->column;
}

static inline int64_t could_earn(const Search *s, const Node *node, int run)
{
    const Rewards *rewards = s->rewards;
    int left = node->left;
    return node->gross - s->drawn * rewards->per_draw + left * rewards->per_card +
           (left * run + left * (left - 1) / 2) * rewards->per_run +
           s->peak_points_left[node->peaks] +
           (s->table->stock_size - s->drawn) * rewards->per_stock;
}

static void play_each(Search *s, const Node *before, CardSet cards, int run);

static inline void go_on(Search *s, const Node *node, int top, int run)
{
    CardSet fitting = playable(s->table, node->exposed, top);
    bool may_draw = !(any(fitting) && s->table->forced_play);
    if (may_draw && could_earn(s, node, 0) > s->most &&
        is_new(s, key_of(node->heights, 0, 0), node->gross))
        s->stops[s->stop_count++] = (Stop){*node, without(node->exposed, fitting)};
    if (any(fitting))
        play_each(s, node, fitting, run);
}

static void play_each(Search *s, const Node *before, CardSet cards, int run)
{
    const Rewards *rewards = s->rewards;
    while (any(cards) && s->outcome == RUNNING) {
        int number = take_first(&cards);
        const TableCard *card = &s->table->cards[number];
        Node after = *before;
        after.heights -= card->unit;
        after.left--;
        after.gross += rewards->per_card + run * rewards->per_run;
        if (s->is_peak[number])
            after.gross += rewards->peak_points[after.peaks++];
        int64_t bound = could_earn(s, &after, run + 1);
        if (bound <= s->most || !is_new(s, key_of(after.heights, card->rank, run + 1), after.gross) ||
            !count_node(s))
            continue;
        after.exposed = exposed_after(card, before->exposed, after.heights);
        after.step = (uint32_t)s->step_count++;
        s->steps[after.step] = (Step){before->step, (uint8_t)card->column, (uint8_t)s->drawn};
        int64_t points = after.left ? after.gross - s->drawn * rewards->per_draw : bound;
        if (points > s->most) {
            s->most = points;
            write_line(s, &s->steps[after.step]);
        }
        go_on(s, &after, card->rank, run + 1);
    }
}

static int by_promise(const void *first, const void *second)
{
    const Node *a = first, *b = second;
    if (a->gross != b->gross)
        return a->gross > b->gross ? -1 : 1;
    return (a->heights > b->heights) - (a->heights < b->heights);
}

static void after_draw(Search *s)
{
    size_t kept = 0;
    int64_t least = s->drawn * s->rewards->per_draw;
    for (size_t i = 0; i < s->stop_count; i++) {
        Stop stop = s->stops[i];
        if (stop.node.gross < slot_for(s, key_of(stop.node.heights, 0, 0))->gross)
            continue;
        if (stop.node.gross < least) {
            stop.node.gross = least;
            stop.untried = stop.node.exposed;
        }
        if (could_earn(s, &stop.node, 0) > s->most)
            s->stops[kept++] = stop;
    }
    s->stop_count = kept;
    if (s->table->forced_play)
        forget(s);
}

static bool sees_all(Search *s, size_t beam)
{
    const Table *table = s->table;
    bool is_whole = true;
    forget(s);
    s->drawn = 0;
    s->stop_count = 0;
    s->step_count = 1;
    Node start = {table->exposed, table->heights, s->rewards->points, 0, (uint8_t)table->card_count, 0};
    if (count_node(s))
        go_on(s, &start, table->top, (int)s->rewards->run);
    while (s->drawn < table->stock_size && s->outcome == RUNNING) {
        CardSet on_top = table->fitting[table->stock[s->drawn++]];
        after_draw(s);
        if (s->stop_count > beam) {
            qsort(s->stops, s->stop_count, sizeof(Stop), by_promise);
            s->stop_count = beam;
            is_whole = false;
        }
        for (size_t i = 0, count = s->stop_count; i < count; i++) {
            Stop stop = s->stops[i];
            CardSet fitting = both(stop.untried, on_top);
            if (!any(fitting))
                continue;
            s->stops[i].untried = without(stop.untried, fitting);
            if (table->forced_play)
                s->stops[i].untried = s->stops[i].node.exposed = (CardSet){0, 0};
            play_each(s, &stop.node, fitting, 0);
        }
    }
    return is_whole;
}

Outcome golf_most_points(const Table *table, const Rewards *rewards, int64_t to_beat,
                         uint64_t max_nodes, Watch watch, Line *line)
{
    Search s = {.table = table, .rewards = rewards, .watch = watch, .max_nodes = max_nodes,
                .best = line, .most = to_beat, .hash_bits = FIRST_HASH_BITS};
    int peaks = 0;
    for (int number = 0; number < table->card_count; number++) {
        const TableCard *card = &table->cards[number];
        peaks += s.is_peak[number] = rewards->is_peak[card->column] && !card->under_count;
    }
    while (peaks--)
        s.peak_points_left[peaks] = s.peak_points_left[peaks + 1] + rewards->peak_points[peaks];
    s.seen = calloc((size_t)1 << s.hash_bits, sizeof(Slot));
    s.steps = calloc(s.step_room = FIRST_ROOM, sizeof(Step));
    s.stops = calloc(s.stop_room = FIRST_ROOM, sizeof(Stop));
    s.outcome = s.seen && s.steps && s.stops ? RUNNING : OUT_OF_MEMORY;
    for (size_t beam = FIRST_BEAM; s.outcome == RUNNING && !sees_all(&s, beam);)
        beam *= WIDENING;
    free(s.seen);
    free(s.steps);
    free(s.stops);
    return s.outcome == RUNNING ? DONE : s.outcome;
}
