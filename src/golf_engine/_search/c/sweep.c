/* What each move on a face-up table is worth. fair/sweep.py is its twin and explains it. */
#include "graph.h"

enum { SLAB_CARDS = 18, PAGE_BLOCKS = 512, MOST_TRACED = 256, CELLS_PER_LOOK = 1 << 24 };

/* A queue keeps its rows side by side in pages, which suits the cache. */
typedef struct Page {
    struct Page *next;
    Lanes rows[];
} Page;

typedef struct {
    Page *first, *last;
    size_t read, written;
} Queue;

typedef struct {
    CardSet exposed, played_last;
    uint64_t heights;
    int weight;
} Place;

typedef struct {
    Table *table;
    Payoff payoff;
    const uint8_t *weights;
    Watch watch;
    Outcome outcome;
    List nodes, levels[MOST_CARDS + 1];
    size_t blocks, page_size, work; /* a row has `blocks` of LANES nodes */
    uint64_t drawn_ranks, tops_for[RANKS]; /* sets of ranks */
    CardSet lying_on[MOST_CARDS];
    int outer_columns;
    Queue queues[MOST_CARDS];
    Page *spare, *used;
    Lanes *rows;  /* for each lane a row for each top card; the very first is all zeros */
    Lanes *plays; /* those rows turned: by node and top card, with a lane for each position */
    Lanes *stops; /* likewise by node */
    bool keeps_stops, is_covering;
    List kept;   /* each position's row of stops */
    Map numbers; /* by the heights, 1 more than the number of that row; only if `is_covering` */
} Sweep;

static inline void keep_larger_row(const Sweep *s, Lanes *into, const Lanes *a, const Lanes *b)
{
    for (size_t block = 0, blocks = s->blocks; block < blocks; block++)
        keep_larger(into + block, a + block, b + block);
}

static inline void move_page(Page **from, Page **to)
{
    Page *page = *from;
    *from = page->next;
    page->next = *to;
    *to = page;
}

/* The row stays as it is until the batch has been rated. */
static inline const Lanes *dequeue(Sweep *s, Queue *queue)
{
    const Lanes *row = queue->first->rows + queue->read;
    if ((queue->read += s->blocks) == s->page_size) {
        move_page(&queue->first, &s->used);
        queue->read = 0;
    }
    return row;
}

/* The row to fill. Out of memory, it is one that is of no more use. */
static inline Lanes *enqueue(Sweep *s, Queue *queue)
{
    if (!queue->first || queue->written == s->page_size) {
        if (!s->spare && !(s->spare = calloc(1, sizeof(Page) + s->page_size * sizeof(Lanes)))) {
            s->outcome = OUT_OF_MEMORY;
            return s->plays;
        }
        Page *page = s->spare;
        move_page(&s->spare, queue->first ? &queue->last->next : &queue->first);
        queue->last = page;
        queue->written = 0;
    }
    queue->written += s->blocks;
    return queue->last->rows + queue->written - s->blocks;
}

static inline void find_best_plays(Sweep *s, CardSet cards, int lane, const Lanes *best[][LANES])
{
    while (any(cards)) {
        int number = take_first(&cards);
        const Lanes *row = dequeue(s, &s->queues[number]);
        for (uint64_t tops = s->tops_for[s->table->cards[number].rank]; tops; tops &= tops - 1) {
            int top = lowest_bit(tops);
            Lanes *merged = s->rows + (size_t)(lane * RANKS + top) * s->blocks;
            if (best[top][lane] != s->rows)
                keep_larger_row(s, merged, best[top][lane], row);
            best[top][lane] = best[top][lane] == s->rows ? row : merged;
        }
    }
}

/* The inner loop. `may_wait` is for forced play, and has zeros in the lanes where a card fits. */
static inline void find_stops(const Sweep *s, Lanes *stops, Lanes at_end, const Lanes *may_wait)
{
    const Node *nodes = s->nodes.items;
    const Lanes *plays = s->plays;
    for (size_t number = s->nodes.count; number--;) {
        const Node *node = &nodes[number];
        Totals totals = {{0}};
        for (int first = 0; first < node->edge_count; first += 2) {
            Lanes worths[2];
            for (int i = 0; i < 2; i++) {
                uint32_t edge = node->edges[first + i];
                Lanes wait = stops[edge / RANKS];
                for (int lane = 0; may_wait && lane < LANES; lane++)
                    wait.of[lane] &= may_wait[edge % RANKS].of[lane];
                keep_larger(&worths[i], &wait, &plays[edge]);
            }
            add_two(&totals, node->odds + first, worths);
        }
        take_means(&stops[number], &totals);
        if (!node->edge_count)
            stops[number] = at_end;
    }
}

/* Plain columns number their positions by the heights, which is much faster than a map. */
static inline size_t number_of(const Sweep *s, uint64_t heights)
{
    if (s->is_covering)
        return (size_t)look_up(&s->numbers, heights) - 1;
    size_t number = 0;
    for (const Column *each = s->table->columns; each < s->table->columns + s->table->width; each++)
        number = number * (size_t)(each->height + 1) + (heights >> each->shift & ~(~0u << each->bits));
    return number;
}

static inline void keep(Sweep *s, uint64_t heights, const Lanes *stop_row)
{
    size_t size = s->blocks * sizeof(Lanes);
    if (s->is_covering && !(append(&s->kept, size) && put(&s->numbers, heights, (int64_t)s->kept.count)))
        s->outcome = OUT_OF_MEMORY;
    else
        memcpy((char *)s->kept.items + number_of(s, heights) * size, stop_row, size);
}

/* Rates a batch of at most LANES positions. */
static void rate(Sweep *s, const Place *batch, int count)
{
    const Table *table = s->table;
    const Lanes *none = s->rows, *best[RANKS][LANES], *by_node[LANES];
    Lanes *stops = s->stops, at_end = {{0}}, may_wait[RANKS] = {{{0}}};
    for (int top = 0; top < RANKS; top++)
        for (int lane = 0; lane < LANES; lane++)
            best[top][lane] = none;
    for (int lane = 0; lane < count; lane++) {
        find_best_plays(s, batch[lane].exposed, lane, best);
        at_end.of[lane] = (int16_t)worth_at_end(s->payoff, batch[lane].weight, 0);
    }
    for (uint64_t ranks = s->drawn_ranks; ranks; ranks &= ranks - 1) {
        int rank = lowest_bit(ranks);
        for (size_t block = 0; block < s->blocks; block++)
            transpose(s->plays + block * LANES * RANKS + rank, RANKS, best[rank], block);
        for (int lane = 0; table->forced_play && lane < LANES; lane++)
            may_wait[rank].of[lane] = best[rank][lane] == none ? -1 : 0;
    }

    if (table->forced_play) /* two calls, so that the compiler makes two loops */
        find_stops(s, stops, at_end, may_wait);
    else
        find_stops(s, stops, at_end, NULL);
    for (size_t node = 0; !batch->heights && node < s->nodes.count; node++) { /* the empty table */
        int draws_left = table->draws - ((Node *)s->nodes.items)[node].drawn;
        stops[node].of[0] = (int16_t)worth_at_end(s->payoff, 0, draws_left);
    }

    Lanes *stop_rows = s->rows + FACE_DOWN * s->blocks; /* free, since it is no top card */
    for (int i = 0; i < LANES; i++)
        by_node[i] = stops + i;
    for (size_t block = 0; block < s->blocks; block++)
        transpose(stop_rows + block, RANKS * s->blocks, by_node, block * LANES);
    for (int lane = 0; lane < count; lane++, stop_rows += RANKS * s->blocks) {
        for (CardSet cards = batch[lane].played_last; any(cards);) {
            int number = take_first(&cards);
            const Lanes *onward = best[table->cards[number].rank][lane];
            const Lanes *stop = table->forced_play && onward != none ? none : stop_rows;
            keep_larger_row(s, enqueue(s, &s->queues[number]), onward, stop);
        }
        if (s->keeps_stops)
            keep(s, batch[lane].heights, stop_rows);
    }
    while (s->used)
        move_page(&s->used, &s->spare);
}

static void rate_levels(Sweep *s, int most_left)
{
    for (int left = 0; left <= most_left; left++) {
        List *level = &s->levels[left];
        for (size_t first = 0; first < level->count && s->outcome == RUNNING; first += LANES) {
            size_t count = level->count - first;
            rate(s, (Place *)level->items + first, count < LANES ? (int)count : LANES);
            if ((s->work += LANES * s->nodes.count) > CELLS_PER_LOOK) {
                s->work = 0;
                s->outcome = s->watch.interrupted(s->watch.context) ? INTERRUPTED : s->outcome;
            }
        }
        level->count = 0;
    }
}

static void visit(Sweep *s, const Place *here, int left, CardSet untried)
{
    while (any(untried) && s->outcome == RUNNING) {
        int number = take_first(&untried);
        const TableCard *card = &s->table->cards[number];
        Place after = {.heights = here->heights - card->unit};
        after.exposed = exposed_after(card, here->exposed, after.heights);
        after.played_last = either(without(here->played_last, s->lying_on[number]), card->bit);
        after.weight = here->weight - s->weights[number];
        visit(s, &after, left - 1, either(untried, without(after.exposed, here->exposed)));
        if (card->column < s->outer_columns)
            rate_levels(s, left - 1);
    }
    Place *listed = append(&s->levels[left], sizeof(Place));
    if (listed)
        *listed = *here;
    else
        s->outcome = OUT_OF_MEMORY;
}

typedef struct {
    CardSet exposed;
    uint64_t heights;
    int worth;
} Stop;

static Stop best_stop(const Sweep *s, Stop here, CardSet cards, size_t node, int *traced)
{
    const Table *table = s->table;
    Stop best = {.worth = -1};
    while (any(cards) && (*traced)++ < MOST_TRACED) {
        const TableCard *card = &table->cards[take_first(&cards)];
        Stop after = {.heights = here.heights - card->unit};
        after.exposed = exposed_after(card, here.exposed, after.heights);
        after = best_stop(s, after, playable(table, after.exposed, card->rank), node, traced);
        best = after.worth > best.worth ? after : best;
    }
    if (table->forced_play && best.worth >= 0)
        return best;
    const Lanes *row = (Lanes *)s->kept.items + number_of(s, here.heights) * s->blocks;
    here.worth = row[node / LANES].of[node % LANES];
    return here.worth > best.worth ? here : best;
}

static int64_t follow(Sweep *s, int games)
{
    Table *table = s->table;
    const Node *nodes = s->nodes.items;
    Stop start = {table->exposed, table->heights, 0};
    start = best_stop(s, start, playable(table, start.exposed, table->top), 0, &(int){0});
    int64_t total = 0;
    for (int game = 0; game < games; game++) {
        shuffle(table, game);
        Stop stop = start;
        for (size_t drawn = 0, node = 0; nodes[node].edge_count && stop.heights && stop.worth;) {
            int top = table->stock[drawn++];
            const uint32_t *edge = nodes[node].edges;
            while ((int)(*edge % RANKS) != top)
                edge++;
            node = *edge / RANKS;
            stop = best_stop(s, stop, playable(table, stop.exposed, top), node, &(int){0});
        }
        total += stop.worth;
    }
    return total;
}

static void study_table(Sweep *s)
{
    const Table *table = s->table;
    for (int number = 0; number < table->card_count; number++) {
        const TableCard *card = &table->cards[number];
        for (int i = 0; i < card->under_count; i++)
            s->lying_on[card->lies_on[i]] = either(s->lying_on[card->lies_on[i]], card->bit);
        s->is_covering |= card->covered_by != 0;
        s->outer_columns = number < table->card_count - SLAB_CARDS ? card->column + 1 : s->outer_columns;
    }
    s->outer_columns = s->is_covering ? 0 : s->outer_columns;
    for (int i = 0; i < table->stock_size + table->unknown_count; i++)
        s->drawn_ranks |= UINT64_C(1) << table->stock[i];
    for (int top = 1; top < FACE_DOWN; top++)
        for (int i = 0; i < table->follower_count[top]; i++)
            if (s->drawn_ranks >> top & 1 || any(table->of_rank[top]))
                s->tops_for[table->followers[top][i]] |= UINT64_C(1) << top;
}

static void close_sweep(Sweep *s)
{
    for (int number = 0; number <= s->table->card_count; number++) {
        while (number < s->table->card_count && s->queues[number].first)
            move_page(&s->queues[number].first, &s->spare);
        free(s->levels[number].items);
    }
    while (s->spare) {
        Page *page = s->spare;
        s->spare = page->next;
        free(page);
    }
    free(s->rows);
    free(s->plays);
    free(s->stops);
    free(s->kept.items);
    free(s->numbers.slots);
    free(s->nodes.items);
}

Outcome golf_sweep(Table *table, Payoff payoff, const uint8_t *weights, const uint8_t groups[RANKS],
                   int games, Watch watch, Moves *moves)
{
    Sweep s = {table, payoff, weights, watch, .keeps_stops = games > 0};
    study_table(&s);
    bool has_graph = build_graph(&s.nodes, table, groups);
    s.blocks = s.nodes.count / LANES + 1;
    s.page_size = s.blocks * (1 + PAGE_BLOCKS / s.blocks);
    s.rows = calloc(s.blocks * LANES, RANKS * sizeof(Lanes));
    s.plays = calloc(s.blocks * LANES, RANKS * sizeof(Lanes));
    s.stops = calloc(s.blocks * LANES, sizeof(Lanes));
    size_t plain_rows = games > 0 && !s.is_covering ? number_of(&s, table->heights) + 1 : 1;
    s.kept.items = calloc(plain_rows, s.blocks * sizeof(Lanes));
    s.outcome = has_graph && s.rows && s.plays && s.stops && s.kept.items ? RUNNING : OUT_OF_MEMORY;

    Place start = {.exposed = table->exposed, .heights = table->heights};
    for (int number = 0; number < table->card_count; number++)
        start.weight += weights[number];
    visit(&s, &start, table->card_count, table->exposed);
    rate_levels(&s, table->card_count - 1);
    for (int i = 0; i < moves->count && s.outcome == RUNNING; i++) {
        const TableCard *card = card_played(table, moves->codes[i]);
        const Queue *queue = card ? &s.queues[card - table->cards] : NULL;
        moves->worths[i] = queue ? queue->first->rows[queue->read].of[0] : -1;
    }
    rate_levels(&s, table->card_count);
    for (int i = 0; i < moves->count && s.outcome == RUNNING; i++)
        if (moves->worths[i] < 0) /* a draw is worth what stopping here is */
            moves->worths[i] = s.rows[FACE_DOWN * s.blocks].of[0];
    moves->worths[moves->count++] = games > 0 && s.outcome == RUNNING ? follow(&s, games) : 0;
    close_sweep(&s);
    return s.outcome;
}
