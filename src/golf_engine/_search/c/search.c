/* The exact search. exact/search.py is its twin and explains it: both visit the same nodes. */
#include "unpack.h"

enum { FIRST_NODES = 4096, NODES_PER_WIDENING = 256, PLAYS_PER_STAGE = 2, TOP_BITS = 4 };

/* A position reached by a play, in 16 bytes. PackedNode 0 is unused, so that 0 ends a chain. */
typedef struct {
    uint64_t packed; /* its heights, its top card and its draws */
    uint32_t parent, next_waiting;
} PackedNode;

/* A node unpacked, while the search is at it. */
typedef struct {
    Slack slack; /* of the table alone */
    CardSet exposed;
    uint64_t heights, row;
    uint32_t index; /* in `nodes` */
    int drawn, left;
} Node;

/* A stack of nodes for each cost. */
typedef struct {
    uint32_t size, stacks[MOST_CARDS + 1];
    int cheapest; /* no stack below this one holds a node */
} Queue;

/* What the stock has left to offer after some number of draws. */
typedef struct {
    Slack slack;
    Slack slack_playing[RANKS]; /* the same, where a card of that rank needs nothing more */
    CardSet on_next, on_any;    /* the cards that fit the next draw, and any later one */
} Stock;

typedef struct {
    const Table *table;
    Watch watch;
    Outcome outcome;
    uint64_t visited, max_nodes;
    int spare, fewest, queue_count;
    uint32_t best;

    Memo memo;
    Unpacker unpacker;
    Stock *stock;
    Queue *queues;
    PackedNode *nodes;
    size_t node_count, node_room;
    CardSet gives_way_to[MOST_CARDS];
} Search;

/* Nodes and queues */

static inline uint64_t heights_of(const PackedNode *node)
{
    return node->packed >> (TOP_BITS + DRAWN_BITS);
}

static inline int top_of(const PackedNode *node)
{
    return (int)((node->packed >> DRAWN_BITS) % (1 << TOP_BITS));
}

static inline int draws_of(const PackedNode *node)
{
    return (int)(node->packed % (1 << DRAWN_BITS));
}

static inline uint32_t add_node(Search *s, const Node *position, int top, uint32_t parent)
{
    uint64_t packed = position->heights << TOP_BITS | (uint64_t)top;
    packed = packed << DRAWN_BITS | (uint64_t)position->drawn;
    s->nodes[s->node_count] = (PackedNode){packed, parent, 0};
    return (uint32_t)s->node_count++;
}

static inline void unpack(const Search *s, uint32_t node, Node *position)
{
    position->index = node;
    position->heights = heights_of(&s->nodes[node]);
    position->drawn = draws_of(&s->nodes[node]);
    Totals totals = totals_of(&s->unpacker, position->heights);
    position->slack = totals.slack;
    position->exposed = without(totals.present, totals.covered);
    position->row = totals.row;
    position->left = totals.left;
}

static bool grow_nodes(Search *s)
{
    if (s->node_room > UINT32_MAX / 2 || s->node_room > SIZE_MAX / 2 / sizeof(PackedNode))
        return false;
    PackedNode *grown = realloc(s->nodes, 2 * s->node_room * sizeof(PackedNode));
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
    else if (!s->memo.flat && is_crowded(&s->memo))
        s->outcome = grow_memo(&s->memo, s->watch);
    return s->outcome == RUNNING;
}

static inline void enqueue(Search *s, int stage, int cost, uint32_t node)
{
    Queue *queue = &s->queues[stage];
    s->nodes[node].next_waiting = queue->stacks[cost];
    queue->stacks[cost] = node;
    queue->cheapest = cost < queue->cheapest ? cost : queue->cheapest;
    queue->size++;
}

static inline uint32_t dequeue(Search *s, Queue *queue)
{
    while (!queue->stacks[queue->cheapest])
        queue->cheapest++;
    uint32_t node = queue->stacks[queue->cheapest];
    queue->stacks[queue->cheapest] = s->nodes[node].next_waiting;
    queue->size--;
    return node;
}

/* The search */

static void play(Search *s, const Node *before, int number);

static inline void play_each(Search *s, const Node *position, CardSet cards)
{
    const Slack *slack_playing = s->stock[position->drawn].slack_playing;
    while (any(cards) && s->outcome == RUNNING) {
        int number = take_first(&cards);
        if (!any(both(position->exposed, s->gives_way_to[number])) &
            is_enough(&position->slack, &slack_playing[s->table->cards[number].rank]))
            play(s, position, number);
    }
}

static inline bool is_new_stop(Search *s, const Node *position, CardSet fitting)
{
    const Stock *stock = &s->stock[position->drawn];
    bool can_go_on = any(both(without(position->exposed, fitting), stock->on_any));
    return (can_go_on & is_enough(&position->slack, &stock->slack)) &&
           !(s->table->forced_play && any(fitting)) &&
           is_new(&s->memo, position->row + s->memo.stop_offset, position->drawn);
}

static inline void wait_for_draw(Search *s, const Node *position, CardSet untried)
{
    int stage = position->drawn;
    while (!any(both(untried, s->stock[stage].on_next)))
        stage++;
    if (is_enough(&position->slack, &s->stock[stage].slack))
        enqueue(s, stage, position->left, position->index);
}

static void play(Search *s, const Node *before, int number)
{
    const Table *table = s->table;
    const TableCard *card = &table->cards[number];
    Node after;
    after.heights = before->heights - card->unit;
    after.exposed = exposed_after(card, before->exposed, after.heights);
    after.row = before->row - s->memo.row_steps[number];
    after.drawn = before->drawn;
    after.left = before->left - 1;
    CardSet fitting = playable(table, after.exposed, card->rank);
    if (any(fitting) && !is_new(&s->memo, after.row + s->memo.run_offsets[number], after.drawn))
        return;
    add(&after.slack, &before->slack, &table->played[card->rank]);
    bool stops = is_new_stop(s, &after, fitting), is_best = after.left < s->fewest;
    if (!(stops | is_best | any(fitting)) || !count_node(s))
        return;

    after.index = add_node(s, &after, card->rank, before->index);
    if (is_best) {
        s->best = after.index;
        s->fewest = after.left;
        s->outcome = after.left <= s->spare ? DONE : RUNNING;
    }
    if (stops)
        wait_for_draw(s, &after, without(after.exposed, fitting));
    if (table->stock_size || after.left % PLAYS_PER_STAGE) {
        play_each(s, &after, fitting);
    } else {
        int cost = tight_sets(&before->slack, &s->stock[0].slack_playing[card->rank]);
        enqueue(s, (table->card_count - before->left) / PLAYS_PER_STAGE, cost, after.index);
    }
}

/* A node does not keep its untried cards: they are those that fit none of the draws passed. */
static inline void draw(Search *s, Node *position, CardSet untried, int stage)
{
    for (; position->drawn < stage; position->drawn++)
        untried = without(untried, s->stock[position->drawn].on_next);
    CardSet fitting = both(untried, s->stock[position->drawn++].on_next);
    untried = both(without(untried, fitting), s->stock[position->drawn].on_any);
    if (any(untried) && !s->table->forced_play)
        wait_for_draw(s, position, untried);
    play_each(s, position, fitting);
}

static inline void resume(Search *s, uint32_t node, int stage)
{
    Node position;
    unpack(s, node, &position);
    CardSet fitting = playable(s->table, position.exposed, top_of(&s->nodes[node]));
    if (s->table->stock_size)
        draw(s, &position, without(position.exposed, fitting), stage);
    else
        play_each(s, &position, fitting);
}

static void explore(Search *s)
{
    Node start;
    unpack(s, s->best, &start);
    CardSet fitting = playable(s->table, start.exposed, s->table->top);
    if (is_new_stop(s, &start, fitting))
        wait_for_draw(s, &start, without(start.exposed, fitting));
    play_each(s, &start, fitting);

    for (bool busy = true; busy;) {
        busy = false;
        for (int stage = 0; stage < s->queue_count; stage++) {
            Queue *queue = &s->queues[stage];
            uint64_t width = 1 + s->visited / NODES_PER_WIDENING;
            while (width-- && queue->size && s->outcome == RUNNING && count_node(s)) {
                resume(s, dequeue(s, queue), stage);
                busy = true;
            }
        }
    }
}

/* Before and after */

static void study_stock(Search *s)
{
    const Table *table = s->table;
    s->stock[table->stock_size] = (Stock){.slack = slack_of_each(s->spare)};
    for (int drawn = table->stock_size; drawn >= 0; drawn--) {
        Stock *now = &s->stock[drawn], *later = now + 1;
        if (drawn < table->stock_size) {
            add(&now->slack, &later->slack, &table->gives[table->stock[drawn]]);
            now->on_next = table->fitting[table->stock[drawn]];
            now->on_any = either(now->on_next, later->on_any);
        }
        for (int rank = 0; rank < RANKS; rank++)
            add(&now->slack_playing[rank], &now->slack, &table->needs[rank]);
    }
}

static CardSet better_doubles(const Table *table, int number)
{
    CardSet better = {0, 0};
    if (table->cards[number].under_count || table->forced_play)
        return better;
    for (CardSet doubles = table->of_rank[table->cards[number].rank]; any(doubles);) {
        int other = take_first(&doubles);
        if (table->cards[other].under_count || other < number)
            better = either(better, only(other));
    }
    return better;
}

static void write_line(const Search *s, const PackedNode *node, Line *line)
{
    if (!node->parent)
        return;
    const PackedNode *parent = &s->nodes[node->parent];
    write_line(s, parent, line);
    for (int drawn = draws_of(parent); drawn < draws_of(node); drawn++)
        line->moves[line->length++] = DRAW_CODE;
    const TableCard *card = s->table->cards;
    while (card->unit != heights_of(parent) - heights_of(node))
        card++;
    line->moves[line->length++] = (uint8_t)card->column;
}

static bool open_search(Search *s)
{
    const Table *table = s->table;
    s->fewest = table->card_count;
    s->queue_count = table->stock_size ? table->stock_size : s->fewest / PLAYS_PER_STAGE + 1;
    s->queues = calloc((size_t)s->queue_count, sizeof(Queue));
    s->stock = malloc(((size_t)table->stock_size + 1) * sizeof(Stock));
    s->node_count = 1;
    s->node_room = FIRST_NODES;
    s->nodes = malloc(s->node_room * sizeof(PackedNode));
    if (!s->queues || !s->stock || !s->nodes || !open_memo(&s->memo, table) ||
        !open_unpacker(&s->unpacker, table, &s->memo))
        return false;
    study_stock(s);
    for (int number = 0; number < table->card_count; number++)
        s->gives_way_to[number] = better_doubles(table, number);
    s->best = add_node(s, &(Node){.heights = table->heights}, table->top, 0);
    return true;
}

Outcome golf_search(const Table *table, int spare, uint64_t max_nodes, Watch watch, Line *line)
{
    Search s = {.table = table, .watch = watch, .max_nodes = max_nodes, .spare = spare};
    s.outcome = open_search(&s) ? RUNNING : OUT_OF_MEMORY;
    if (s.outcome == RUNNING && table->card_count > spare && count_node(&s)) {
        explore(&s);
        write_line(&s, &s.nodes[s.best], line);
        line->nodes = s.visited;
    }
    close_unpacker(&s.unpacker);
    close_memo(&s.memo);
    free(s.nodes);
    free(s.stock);
    free(s.queues);
    return s.outcome == RUNNING ? DONE : s.outcome;
}
