/* The door from Python to the searches: checks and converts arguments, and lets go of the GIL. */
#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "searches.h"

static bool refuse(const char *why)
{
    PyErr_SetString(PyExc_ValueError, why);
    return false;
}

/* The contents of a bytes object. */
typedef struct {
    const uint8_t *data;
    Py_ssize_t size;
} Bytes;

#define BYTES(bytes) &(bytes).data, &(bytes).size /* where a "y#" puts them */

static bool are_ranks(Bytes cards, int highest)
{
    for (Py_ssize_t i = 0; i < cards.size; i++)
        if (cards.data[i] < 1 || cards.data[i] > highest)
            return refuse("a card has no rank");
    return true;
}

static bool read_rules(Table *table, PyObject *rules)
{
    Bytes fits, needs, gives;
    int forced_play;
    if (!PyArg_ParseTuple(rules, "y#y#y#p", BYTES(fits), BYTES(needs), BYTES(gives), &forced_play))
        return false;
    if (fits.size != RANKS * RANKS || needs.size != RANKS * SETS || gives.size != RANKS * SETS)
        return refuse("a table of the rules has the wrong size");
    memcpy(table->needs, needs.data, sizeof table->needs);
    memcpy(table->gives, gives.data, sizeof table->gives);
    table->forced_play = forced_play;
    for (int top = 0; top < FACE_DOWN; top++) {
        subtract(&table->played[top], &table->needs[top], &table->gives[top]);
        for (int rank = 1; rank < FACE_DOWN; rank++) {
            if (!fits.data[top * RANKS + rank])
                continue;
            table->fits[top][rank] = true;
            table->fits_on[rank] |= UINT64_C(1) << top;
            table->followers[top][table->follower_count[top]++] = (uint8_t)rank;
        }
    }
    return true;
}

static void lay_on(Table *table, int upper, int lower)
{
    TableCard *card = &table->cards[upper];
    card->lies_on[card->under_count++] = lower;
    table->lying_on[lower] = either(table->lying_on[lower], card->bit);
}

static bool read_columns(Table *table, Bytes heights, Bytes cards)
{
    for (int shift = 0; table->width < heights.size; table->width++) {
        Column *column = &table->columns[table->width];
        *column = (Column){heights.data[table->width], table->card_count, shift, 0};
        while (column->height >> column->bits)
            column->bits++;
        shift += column->bits;
        if (shift > HEIGHT_BITS || table->card_count + column->height > cards.size)
            return refuse("the heights do not match the cards, or do not fit in a word");
        uint64_t unit = UINT64_C(1) << column->shift;
        for (int i = 0; i < column->height; i++) {
            int number = table->card_count++, rank = cards.data[number];
            table->cards[number] = (TableCard){only(number), unit, rank, .column = table->width};
            table->of_rank[rank] = either(table->of_rank[rank], only(number));
            table->heights += unit;
            if (i > 0)
                lay_on(table, number, number - 1);
        }
    }
    return table->card_count == cards.size || refuse("there are cards beyond the heights");
}

static bool read_covering(Table *table, Bytes pairs)
{
    int under_count[MOST_COLUMNS] = {0};
    for (Py_ssize_t i = 0; i + 1 < pairs.size; i += 2) {
        int upper = pairs.data[i], lower = pairs.data[i + 1];
        if (upper >= table->width || lower >= table->width || ++under_count[upper] > MOST_UNDER ||
            table->columns[upper].height > 1 || table->columns[lower].height > 1)
            return refuse("the covering does not match the columns");
        if (table->columns[upper].height && table->columns[lower].height) {
            int over = card_played(table, upper), under = card_played(table, lower);
            lay_on(table, over, under);
            table->cards[under].covered_by |= table->cards[over].unit;
        }
    }
    return true;
}

static bool read_stock(Table *table, Bytes known, Bytes unknown, int blind_draws)
{
    int spare = (int)unknown.size;
    for (int number = 0; number < table->card_count; number++)
        spare -= table->cards[number].rank == FACE_DOWN;
    if (blind_draws < 0 || blind_draws > spare)
        return refuse("there are too few unknown cards");
    table->stock_size = (int)known.size;
    table->unknown_count = (int)unknown.size;
    table->draws = table->stock_size + blind_draws;
    memcpy(table->stock, known.data, (size_t)known.size);
    for (int i = 0; i < unknown.size; i++)
        table->unknown_of_rank[table->stock[known.size + i] = unknown.data[i]]++;
    return true;
}

/* A converter for PyArg_ParseTuple's "O&", from an encoding.Problem. */
static int as_table(PyObject *problem, void *address)
{
    Table *table = memset(address, 0, sizeof *table);
    PyObject *rules;
    Bytes heights, cards, covering, stock, unknown;
    int blind_draws;
    if (!PyArg_Parse(problem, "(O!y#y#y#iy#y#i)", &PyTuple_Type, &rules, BYTES(heights),
                     BYTES(cards), BYTES(covering), &table->top, BYTES(stock), BYTES(unknown),
                     &blind_draws))
        return false;
    if (table->top < EMPTY_WASTE || table->top >= FACE_DOWN)
        return refuse("the top card has no rank");
    if (heights.size > MOST_COLUMNS || cards.size > MOST_CARDS ||
        stock.size + unknown.size > MOST_CARDS)
        return refuse("there are too many columns or cards");
    if (!are_ranks(cards, FACE_DOWN) || !are_ranks(stock, FACE_DOWN - 1) ||
        !are_ranks(unknown, FACE_DOWN - 1) || !read_rules(table, rules) ||
        !read_columns(table, heights, cards) || !read_covering(table, covering) ||
        !read_stock(table, stock, unknown, blind_draws))
        return false;
    for (int number = 0; number < table->card_count; number++) {
        TableCard *card = &table->cards[number];
        for (int i = 0; i < card->under_count; i++) {
            const TableCard *under = &table->cards[card->lies_on[i]];
            card->under[i] = (Under){under->bit, under->covered_by};
        }
        if (!any(table->lying_on[number]))
            table->exposed = either(table->exposed, card->bit);
    }
    find_fitting(table);
    return true;
}

/* A converter. No line's sum of such numbers overflows. */
static int as_count(PyObject *object, void *address)
{
    int64_t count = *(int64_t *)address = PyLong_AsLongLong(object);
    if (PyErr_Occurred())
        return false;
    return (0 <= count && count < INT64_C(1) << 48) || refuse("a number is negative or too large");
}

/* Reads a points.Rewards into a zeroed one. */
static bool read_rewards(Rewards *r, const Table *table, PyObject *given)
{
    Py_ssize_t width;
    PyObject *peak_points;
    if (!PyArg_ParseTuple(given, "O&O&O&O&O&O&y#O!", as_count, &r->points, as_count, &r->run,
                          as_count, &r->per_card, as_count, &r->per_run, as_count, &r->per_draw,
                          as_count, &r->per_stock, &r->is_peak, &width, &PyTuple_Type,
                          &peak_points))
        return false;
    if (r->run + table->card_count > MOST_CARDS || width != table->width ||
        PyTuple_Size(peak_points) > MOST_COLUMNS)
        return refuse("the run or the peaks do not match the table");
    for (Py_ssize_t i = 0; i < PyTuple_Size(peak_points); i++)
        if (!as_count(PyTuple_GetItem(peak_points, i), &r->peak_points[i]))
            return false;
    return true;
}

/* A converter, from an encoding.Payoff. */
static int as_payoff(PyObject *given, void *address)
{
    Payoff *payoff = address;
    return PyArg_Parse(given, "(O&O&O&)", as_count, &payoff->cleared, as_count,
                       &payoff->per_card, as_count, &payoff->per_draw);
}

/* A converter to a Choice that has its table, and no moves yet. */
static int as_moves(PyObject *given, void *address)
{
    Choice *choice = address;
    const Table *table = &choice->table;
    Bytes moves;
    if (!PyArg_Parse(given, "y#", BYTES(moves)))
        return false;
    if (moves.size > MOST_COLUMNS + 1)
        return refuse("there are too many moves");
    for (; choice->count < moves.size; choice->count++) {
        int move = choice->moves[choice->count] = moves.data[choice->count];
        CardSet fitting = playable(table, table->exposed, table->top);
        bool is_play = move < table->width && table->columns[move].height &&
                       any(both(fitting, only(card_played(table, move))));
        if (move == DRAW_CODE ? !table->draws : !is_play)
            return refuse("a move is not legal");
    }
    return true;
}

/* Takes the GIL just long enough to run Python's signal handlers. */
void golf_look_for_signals(Job *job)
{
    PyEval_RestoreThread(job->thread);
    job->outcome = PyErr_CheckSignals() < 0 ? INTERRUPTED : RUNNING;
    job->work = 0;
    PyEval_SaveThread();
}

/* Frees the job's memory and takes the GIL back. False means that an exception is set. */
static bool finish(Job *job)
{
    for (size_t i = 0; i < job->memory.count; i++)
        free(((void **)job->memory.items)[i]);
    free(job->memory.items);
    PyEval_RestoreThread(job->thread);
    if (job->outcome == OUT_OF_MEMORY)
        PyErr_NoMemory();
    return job->outcome != OUT_OF_MEMORY && job->outcome != INTERRUPTED;
}

static PyObject *line_found(Job *job, const Line *line)
{
    if (!finish(job))
        return NULL;
    return Py_BuildValue("y#LO", line->moves, (Py_ssize_t)line->length, (long long)job->nodes,
                         job->outcome == OUT_OF_NODES ? Py_True : Py_False);
}

/* The list is empty where the budget ran out. */
static PyObject *worths_found(Job *job, const Choice *choice)
{
    PyObject *list = finish(job) ? PyList_New(0) : NULL;
    for (int i = 0; list && i < choice->count && job->outcome != OUT_OF_NODES; i++) {
        PyObject *worth = PyLong_FromLongLong(choice->worths[i]);
        if (!worth || PyList_Append(list, worth) < 0)
            Py_CLEAR(list);
        Py_XDECREF(worth);
    }
    return list;
}

static PyObject *search(PyObject *Py_UNUSED(module), PyObject *args)
{
    Table table;
    int64_t spare, max_nodes;
    Line line = {0};
    if (!PyArg_ParseTuple(args, "O&O&O&", as_table, &table, as_count, &spare, as_count, &max_nodes))
        return NULL;
    Job job = {.max_nodes = max_nodes, .thread = PyEval_SaveThread()};
    golf_search(&job, &table, (int)spare, &line);
    return line_found(&job, &line);
}

static PyObject *most_points(PyObject *Py_UNUSED(module), PyObject *args)
{
    Table table;
    PyObject *given;
    Rewards rewards = {0};
    int64_t to_beat, max_nodes;
    Line line = {0};
    if (!PyArg_ParseTuple(args, "O&O!O&O&", as_table, &table, &PyTuple_Type, &given, as_count,
                          &to_beat, as_count, &max_nodes) ||
        !read_rewards(&rewards, &table, given))
        return NULL;
    Job job = {.max_nodes = max_nodes, .thread = PyEval_SaveThread()};
    golf_most_points(&job, &table, rewards, to_beat, &line);
    return line_found(&job, &line);
}

static PyObject *sweep(PyObject *Py_UNUSED(module), PyObject *args)
{
    Choice choice = {0};
    Bytes weights, groups;
    int games;
    if (!PyArg_ParseTuple(args, "O&O&O&y#y#i", as_table, &choice.table, as_moves, &choice,
                          as_payoff, &choice.payoff, BYTES(weights), BYTES(groups), &games) ||
        !are_ranks(groups, FACE_DOWN))
        return NULL;
    if (weights.size != choice.table.card_count || groups.size != RANKS)
        return PyErr_Format(PyExc_ValueError, "each card needs a weight, and each rank a group");
    Job job = {.thread = PyEval_SaveThread()};
    golf_sweep(&job, &choice, weights.data, groups.data, games);
    return worths_found(&job, &choice);
}

static PyObject *solve_ending(PyObject *Py_UNUSED(module), PyObject *args)
{
    Choice choice = {0};
    int64_t budget;
    if (!PyArg_ParseTuple(args, "O&O&O&O&", as_table, &choice.table, as_moves, &choice, as_payoff,
                          &choice.payoff, as_count, &budget))
        return NULL;
    Job job = {.max_nodes = budget, .thread = PyEval_SaveThread()};
    golf_solve_ending(&job, &choice);
    return worths_found(&job, &choice);
}

static PyObject *play_out(PyObject *Py_UNUSED(module), PyObject *args)
{
    Choice choice = {0};
    Habits h;
    int games;
    if (!PyArg_ParseTuple(args, "O&O&O&(hhhhhhh)i", as_table, &choice.table, as_moves, &choice,
                          as_payoff, &choice.payoff, &h.card, &h.per_depth, &h.per_card_under,
                          &h.per_card_exposed, &h.per_other_chance, &h.with_a_double, &h.urgency,
                          &games))
        return NULL;
    Job job = {.thread = PyEval_SaveThread()};
    golf_play_out(&job, &choice, h, games);
    return worths_found(&job, &choice);
}

static PyMethodDef methods[] = {
    {"search", search, METH_VARARGS, "As in exact/search.py."},
    {"most_points", most_points, METH_VARARGS, "As in exact/points.py."},
    {"sweep", sweep, METH_VARARGS, "As in fair/sweep.py."},
    {"solve_ending", solve_ending, METH_VARARGS, "As in fair/endings.py."},
    {"play_out", play_out, METH_VARARGS, "As in fair/playouts.py."},
    {NULL, NULL, 0, NULL},
};

/* The module keeps no state, so any sub-interpreter may load it. Python 3.11's headers lack the
 * names Py_mod_multiple_interpreters (3) and Py_MOD_PER_INTERPRETER_GIL_SUPPORTED (2). */
static PyModuleDef_Slot any_interpreter[] = {{3, (void *)2}, {0, NULL}};

static PyModuleDef definition = {
    .m_base = PyModuleDef_HEAD_INIT,
    .m_name = "golf_engine._search._native",
    .m_methods = methods,
    .m_slots = any_interpreter,
};

PyMODINIT_FUNC PyInit__native(void)
{
    if (Py_Version < 0x030C0000) /* 3.11 refuses a slot that it does not know */
        definition.m_slots = NULL;
    return PyModuleDef_Init(&definition);
}
