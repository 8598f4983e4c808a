/* The door from Python to the searches: checks every argument, and lets go of the GIL. */
#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdlib.h>
#include <string.h>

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

/* A converter for PyArg_ParseTuple's "O&". */
static int as_bytes(PyObject *object, void *address)
{
    Bytes *bytes = address;
    char *data = NULL;
    int failure = PyBytes_AsStringAndSize(object, &data, &bytes->size);
    bytes->data = (const uint8_t *)data;
    return !failure;
}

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
    if (!PyArg_ParseTuple(rules, "O&O&O&p", as_bytes, &fits, as_bytes, &needs, as_bytes, &gives,
                          &forced_play))
        return false;
    if (fits.size != RANKS * RANKS || needs.size != RANKS * SETS || gives.size != RANKS * SETS)
        return refuse("a table of the rules has the wrong size");
    for (int top = 0; top < FACE_DOWN; top++)
        for (int rank = 1; rank < FACE_DOWN; rank++)
            table->fits[top][rank] = fits.data[top * RANKS + rank];
    memcpy(table->needs, needs.data, sizeof table->needs);
    memcpy(table->gives, gives.data, sizeof table->gives);
    table->forced_play = forced_play;
    return true;
}

static bool read_columns(Table *table, Bytes heights, Bytes cards)
{
    if (heights.size > MOST_COLUMNS)
        return refuse("there are too many columns");
    int count = 0, bits = 0;
    for (Py_ssize_t column = 0; column < heights.size; column++) {
        count += heights.data[column];
        for (int rest = heights.data[column]; rest; rest /= 2)
            bits++;
    }
    if (count != cards.size || bits > HEIGHT_BITS)
        return refuse("the heights do not match the cards, or do not fit in a word");
    for (Py_ssize_t column = 0; column < heights.size; column++)
        golf_add_column(table, cards.data + table->card_count, heights.data[column]);
    return true;
}

static bool read_covering(Table *table, Bytes pairs)
{
    int under_count[MOST_COLUMNS] = {0};
    for (Py_ssize_t i = 0; i + 1 < pairs.size; i += 2) {
        int upper = pairs.data[i], lower = pairs.data[i + 1];
        if (upper >= table->width || lower >= table->width || ++under_count[upper] > MOST_UNDER ||
            table->columns[upper].height > 1 || table->columns[lower].height > 1)
            return refuse("the covering does not match the columns");
        golf_cover(table, upper, lower);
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

/* A converter, as as_bytes, from an encoding.Problem. */
static int as_table(PyObject *problem, void *address)
{
    Table *table = memset(address, 0, sizeof *table);
    PyObject *rules;
    Bytes heights, cards, covering, stock, unknown;
    int blind_draws;
    if (!PyArg_Parse(problem, "(O!O&O&O&iO&O&i)", &PyTuple_Type, &rules, as_bytes, &heights,
                     as_bytes, &cards, as_bytes, &covering, &table->top, as_bytes, &stock,
                     as_bytes, &unknown, &blind_draws))
        return false;
    if (table->top < EMPTY_WASTE || table->top >= FACE_DOWN)
        return refuse("the top card has no rank");
    if (cards.size > MOST_CARDS || stock.size + unknown.size > MOST_CARDS)
        return refuse("there are too many cards");
    if (!are_ranks(cards, FACE_DOWN) || !are_ranks(stock, FACE_DOWN - 1) ||
        !are_ranks(unknown, FACE_DOWN - 1) || !read_rules(table, rules) ||
        !read_columns(table, heights, cards) || !read_covering(table, covering) ||
        !read_stock(table, stock, unknown, blind_draws))
        return false;
    golf_finish_table(table);
    return true;
}

/* A converter, as as_bytes. No line's sum of such numbers overflows. */
static int as_points(PyObject *object, void *address)
{
    int64_t points = *(int64_t *)address = PyLong_AsLongLong(object);
    if (PyErr_Occurred())
        return false;
    return (0 <= points && points < INT64_C(1) << 48) || refuse("the points are out of range");
}

/* Reads a points.Rewards. */
static bool read_rewards(Rewards *r, const Table *table, PyObject *given)
{
    Bytes peaks;
    PyObject *peak_points;
    memset(r, 0, sizeof *r);
    if (!PyArg_ParseTuple(given, "O&O&O&O&O&O&O&O!", as_points, &r->points, as_points, &r->run,
                          as_points, &r->per_card, as_points, &r->per_run, as_points, &r->per_draw,
                          as_points, &r->per_stock, as_bytes, &peaks, &PyTuple_Type, &peak_points))
        return false;
    if (r->run + table->card_count > MOST_CARDS || peaks.size != table->width ||
        PyTuple_Size(peak_points) > MOST_COLUMNS)
        return refuse("the run or the peaks do not match the table");
    for (int column = 0; column < table->width; column++)
        r->is_peak[column] = peaks.data[column];
    for (Py_ssize_t i = 0; i < PyTuple_Size(peak_points); i++)
        if (!as_points(PyTuple_GetItem(peak_points, i), &r->peak_points[i]))
            return false;
    return true;
}

/* A converter, as as_bytes, from a goals.Payoff. */
static int as_payoff(PyObject *given, void *address)
{
    Payoff *payoff = address;
    return PyArg_Parse(given, "(O&O&O&)", as_points, &payoff->cleared, as_points,
                       &payoff->per_card, as_points, &payoff->per_draw);
}

static bool read_moves(Moves *moves, const Table *table, Bytes codes)
{
    if (codes.size > MOST_COLUMNS + 1)
        return refuse("there are too many moves");
    for (*moves = (Moves){0}; moves->count < codes.size; moves->count++) {
        int code = moves->codes[moves->count] = codes.data[moves->count];
        CardSet fitting = playable(table, table->exposed, table->top);
        bool is_play = code < table->width && table->columns[code].height &&
                       any(both(fitting, card_played(table, code)->bit));
        if (code == DRAW_CODE ? !table->draws : !is_play)
            return refuse("a move is not legal");
    }
    return true;
}

/* Takes the GIL just long enough to run Python's signal handlers. */
static bool handler_raised(void *thread)
{
    PyEval_RestoreThread(thread);
    bool raised = PyErr_CheckSignals() < 0;
    PyEval_SaveThread();
    return raised;
}

static Watch release_gil(void)
{
    return (Watch){handler_raised, PyEval_SaveThread()};
}

/* Takes the GIL back after a search. False means that an exception is set. */
static bool succeeded(Watch watch, Outcome outcome)
{
    PyEval_RestoreThread(watch.context);
    if (outcome == OUT_OF_MEMORY)
        PyErr_NoMemory();
    return outcome != OUT_OF_MEMORY && outcome != INTERRUPTED;
}

static PyObject *line_found(Watch watch, const Line *line, Outcome outcome)
{
    if (!succeeded(watch, outcome))
        return NULL;
    return Py_BuildValue("y#KO", line->moves, (Py_ssize_t)line->length,
                         (unsigned long long)line->nodes,
                         outcome == OUT_OF_NODES ? Py_True : Py_False);
}

/* The list is empty where the budget ran out. */
static PyObject *worths_found(Watch watch, const Moves *moves, Outcome outcome)
{
    PyObject *list = succeeded(watch, outcome) ? PyList_New(0) : NULL;
    for (int i = 0; list && i < moves->count && outcome != OUT_OF_NODES; i++) {
        PyObject *worth = PyLong_FromLongLong(moves->worths[i]);
        if (!worth || PyList_Append(list, worth) < 0)
            Py_CLEAR(list);
        Py_XDECREF(worth);
    }
    return list;
}

static PyObject *search(PyObject *Py_UNUSED(module), PyObject *args)
{
    Table table;
    int spare;
    long long max_nodes;
    Line line = {0};
    if (!PyArg_ParseTuple(args, "O&iL", as_table, &table, &spare, &max_nodes))
        return NULL;
    if (spare < 0 || max_nodes < 0)
        return PyErr_Format(PyExc_ValueError, "spare and max_nodes must not be negative");
    Watch watch = release_gil();
    return line_found(watch, &line, golf_search(&table, spare, (uint64_t)max_nodes, watch, &line));
}

static PyObject *most_points(PyObject *Py_UNUSED(module), PyObject *args)
{
    Table table;
    PyObject *given;
    Rewards rewards;
    int64_t to_beat;
    long long max_nodes;
    Line line = {0};
    if (!PyArg_ParseTuple(args, "O&O!O&L", as_table, &table, &PyTuple_Type, &given, as_points,
                          &to_beat, &max_nodes) ||
        !read_rewards(&rewards, &table, given))
        return NULL;
    if (max_nodes < 0)
        return PyErr_Format(PyExc_ValueError, "max_nodes must not be negative");
    Watch watch = release_gil();
    Outcome outcome = golf_most_points(&table, &rewards, to_beat, (uint64_t)max_nodes, watch, &line);
    return line_found(watch, &line, outcome);
}

static PyObject *sweep(PyObject *Py_UNUSED(module), PyObject *args)
{
    Table table;
    Bytes codes, weights, groups;
    Payoff payoff;
    int games;
    Moves moves;
    if (!PyArg_ParseTuple(args, "O&O&O&O&O&i", as_table, &table, as_bytes, &codes, as_payoff,
                          &payoff, as_bytes, &weights, as_bytes, &groups, &games) ||
        !read_moves(&moves, &table, codes) || !are_ranks(groups, FACE_DOWN))
        return NULL;
    if (weights.size != table.card_count || groups.size != RANKS)
        return PyErr_Format(PyExc_ValueError, "each card needs a weight, and each rank a group");
    Watch watch = release_gil();
    Outcome outcome = golf_sweep(&table, payoff, weights.data, groups.data, games, watch, &moves);
    return worths_found(watch, &moves, outcome);
}

static PyObject *solve_ending(PyObject *Py_UNUSED(module), PyObject *args)
{
    Table table;
    Bytes codes;
    Payoff payoff;
    int64_t budget;
    Moves moves;
    if (!PyArg_ParseTuple(args, "O&O&O&O&", as_table, &table, as_bytes, &codes, as_payoff, &payoff,
                          as_points, &budget) ||
        !read_moves(&moves, &table, codes))
        return NULL;
    Watch watch = release_gil();
    return worths_found(watch, &moves, golf_solve_ending(&table, payoff, budget, watch, &moves));
}

static PyObject *play_out(PyObject *Py_UNUSED(module), PyObject *args)
{
    Table table;
    Bytes codes;
    Payoff payoff;
    Habits h;
    int games;
    Moves moves;
    if (!PyArg_ParseTuple(args, "O&O&O&(hhhhhhh)i", as_table, &table, as_bytes, &codes, as_payoff,
                          &payoff, &h.card, &h.per_depth, &h.per_card_under, &h.per_card_exposed,
                          &h.per_other_chance, &h.with_a_double, &h.urgency, &games) ||
        !read_moves(&moves, &table, codes))
        return NULL;
    Watch watch = release_gil();
    return worths_found(watch, &moves, golf_play_out(&table, payoff, h, games, watch, &moves));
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

static PyModuleDef definition_for_3_11 = { /* which refuses a slot that it does not know */
    .m_base = PyModuleDef_HEAD_INIT,
    .m_name = "golf_engine._search._native",
    .m_methods = methods,
};

PyMODINIT_FUNC PyInit__native(void)
{
    return PyModuleDef_Init(Py_Version >= 0x030C0000 ? &definition : &definition_for_3_11);
}
