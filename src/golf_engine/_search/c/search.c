/* The exact search. search.py is its twin and explains it: both visit the same nodes. */
#include "memo.h"

enum { FIRST_NODES = 4096, NODES_PER_WIDENING = 256 };

typedef struct {
    uint64_t position;
    uint32_t parent, next; /* indexes; node 0 is unused, so 0 ends a chain */
} Node;

/* A node unpacked, while the search is at it. */
typedef struct {
    Tally tally;
    uint64_t heights;
    size_t place; /* in a flat memo */
    uint32_t node;
    int drawn, top, left;
} Spot;

typedef struct {
    uint32_t size;
    int fewest;                    /* no stack below this one holds a node */
    uint32_t stack[MAX_CARDS + 1]; /* by cards left */
} Queue;

typedef struct {
    const Table *table;
    int spare, fewest;
    uint32_t best;
    uint64_t visited, max_nodes;
    Watch watch;
    Outcome outcome;
    Memo memo;
    Node *nodes;
    size_t node_count, node_room;
    Tally stock_tally[MAX_CARDS + 1]; /* by cards drawn */
    Queue queues[MAX_CARDS];
} Search;

static bool grow_nodes(Search *s)
{
    if (s->node_room > UINT32_MAX / 2 || s->node_room > SIZE_MAX / 2 / sizeof(Node))
        return false;
    Node *grown = realloc(s->nodes, 2 * s->node_room * sizeof(Node));
    if (!grown)
        return false;
    s->nodes = grown;
    s->node_room *= 2;
    return true;
}

/* Counts a node and makes room for it. False means that the search is over. */
static inline bool count_node(Search *s)
{
    if (s->visited == s->max_nodes)
        s->outcome = OUT_OF_NODES;
    else if (is_interrupted(s->watch, ++s->visited))
        s->outcome = INTERRUPTED;
    else if (s->node_count == s->node_room && !grow_nodes(s))
        s->outcome = OUT_OF_MEMORY;
    else if (!s->memo.flat)
        s->outcome = make_room(&s->memo, s->watch);
    return s->outcome == RUNNING;
}

static inline uint32_t add_node(Search *s, uint64_t position, uint32_t parent)
{
    s->nodes[s->node_count] = (Node){position, parent, 0};
    return (uint32_t)s->node_count++;
}

static inline void unpack(const Search *s, uint32_t node, int drawn, Spot *spot)
{
    const Table *t = s->table;
    uint64_t heights = heights_in(s->nodes[node].position);
    Tally tally = s->stock_tally[drawn];
    size_t place = 0;
    for (int column = 0; column < t->width; column++) {
        add(&tally, &tally, &rung_of(t, heights, column)->tally);
        place += s->memo.stride[column] * (size_t)height_of(t, heights, column);
    }
    *spot = (Spot){tally, heights, place, node, drawn, t->top, t->cards_left};
}

static inline void wait_for_card(Search *s, const Spot *spot)
{
    for (int index = spot->drawn; index < s->table->stock_size; index++) {
        if (spot->tally.part.fitting[s->table->stock[index]]) {
            Queue *queue = &s->queues[index];
            s->nodes[spot->node].next = queue->stack[spot->left];
            queue->stack[spot->left] = spot->node;
            queue->fewest = spot->left < queue->fewest ? spot->left : queue->fewest;
            queue->size++;
            return;
        }
    }
}

static void visit(Search *s, const Spot *spot);

static inline void play_on(Search *s, const Spot *spot)
{
    const Table *t = s->table;
    unsigned fit = spot->tally.part.fitting[spot->top];
    for (; fit && s->outcome == RUNNING; fit &= fit - 1) {
        int column = lowest_bit(fit);
        const Rung *rung = rung_of(t, spot->heights, column);
        Spot after;
        after.heights = after_play(t, spot->heights, column);
        after.place = spot->place - s->memo.stride[column];
        if (enough(&spot->tally, &t->needs[rung->rank]) &&
            is_new(&s->memo, after.place, after.heights, column + 1, spot->drawn) &&
            count_node(s)) {
            add(&after.tally, &spot->tally, &rung->step);
            after.node = add_node(s, pack(after.heights, column + 1, spot->drawn), spot->node);
            after.drawn = spot->drawn;
            after.top = rung->rank;
            after.left = spot->left - 1;
            visit(s, &after);
        }
    }
}

static void visit(Search *s, const Spot *spot)
{
    if (spot->left < s->fewest) {
        s->best = spot->node;
        s->fewest = spot->left;
        if (spot->left <= s->spare)
            s->outcome = DONE;
    }
    if (may_draw(s->table, &spot->tally, spot->top) &&
        is_new(&s->memo, spot->place, spot->heights, 0, spot->drawn))
        wait_for_card(s, spot);
    play_on(s, spot);
}

static void draw(Search *s, int index)
{
    Queue *queue = &s->queues[index];
    while (!queue->stack[queue->fewest])
        queue->fewest++;
    Spot spot;
    unpack(s, queue->stack[queue->fewest], index + 1, &spot);
    spot.top = s->table->stock[index];
    spot.left = queue->fewest;
    queue->stack[spot.left] = s->nodes[spot.node].next;
    queue->size--;
    if (may_draw(s->table, &spot.tally, spot.top))
        wait_for_card(s, &spot);
    play_on(s, &spot);
}

static void sweep(Search *s)
{
    const Table *t = s->table;
    fill(&s->stock_tally[t->stock_size], s->spare);
    for (int index = t->stock_size - 1; index >= 0; index--)
        add(&s->stock_tally[index], &s->stock_tally[index + 1], &t->gives[t->stock[index]]);

    Spot start;
    s->best = add_node(s, pack(t->heights, 0, 0), 0);
    unpack(s, s->best, 0, &start);
    if (t->cards_left <= s->spare || !count_node(s))
        return;
    visit(s, &start);
    for (bool busy = true; busy;) {
        busy = false;
        for (int index = 0; index < t->stock_size; index++) {
            uint64_t width = 1 + s->visited / NODES_PER_WIDENING;
            while (width-- && s->queues[index].size && s->outcome == RUNNING && count_node(s)) {
                draw(s, index);
                busy = true;
            }
        }
    }
}

static void trace(const Search *s, const Node *node, Line *line)
{
    if (!node->parent)
        return;
    const Node *parent = &s->nodes[node->parent];
    trace(s, parent, line);
    for (int drawn = drawn_in(parent->position); drawn < drawn_in(node->position); drawn++)
        line->moves[line->length++] = DRAW_CODE;
    line->moves[line->length++] = (uint8_t)(mark_in(node->position) - 1);
}

Outcome golf_search(const Table *table, int spare, uint64_t max_nodes, Watch watch, Line *line)
{
    Search *s = calloc(1, sizeof *s);
    if (!s)
        return OUT_OF_MEMORY;
    s->table = table;
    s->spare = spare;
    s->fewest = table->cards_left;
    s->max_nodes = max_nodes;
    s->watch = watch;
    s->node_count = 1;
    s->node_room = FIRST_NODES;
    s->nodes = malloc(s->node_room * sizeof(Node));
    s->outcome = s->nodes && open_memo(&s->memo, table) ? RUNNING : OUT_OF_MEMORY;
    if (s->outcome == RUNNING) {
        sweep(s);
        trace(s, &s->nodes[s->best], line);
        line->nodes = s->visited;
    }
    Outcome outcome = s->outcome == RUNNING ? DONE : s->outcome;
    close_memo(&s->memo);
    free(s->nodes);
    free(s);
    return outcome;
}
