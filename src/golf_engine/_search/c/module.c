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

/* Reads an encoding.Problem. */
static bool read_problem(Table *table, PyObject *problem)
{
    PyObject *rules;
    Bytes heights, cards, covering, stock;
    memset(table, 0, sizeof *table);
    if (!PyArg_ParseTuple(problem, "O!O&O&O&iO&", &PyTuple_Type, &rules, as_bytes, &heights,
                          as_bytes, &cards, as_bytes, &covering, &table->top, as_bytes, &stock))
        return false;
    if (table->top < EMPTY_WASTE || table->top >= FACE_DOWN)
        return refuse("the top card has no rank");
    if (cards.size > MOST_CARDS || stock.size > MOST_CARDS)
        return refuse("there are too many cards");
    if (!are_ranks(cards, FACE_DOWN) || !are_ranks(stock, FACE_DOWN - 1) ||
        !read_rules(table, rules) || !read_columns(table, heights, cards) ||
        !read_covering(table, covering))
        return false;
    table->stock_size = (int)stock.size;
    memcpy(table->stock, stock.data, (size_t)stock.size);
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

/* Reads a window.Window, whose bytes must outlive it. */
static bool read_window(Window *window, const Table *table, PyObject *given)
{
    Bytes lengths, cards;
    if (!PyArg_ParseTuple(given, "O&O&", as_bytes, &lengths, as_bytes, &cards))
        return false;
    if (lengths.size > MOST_CHAINS || cards.size > table->card_count)
        return refuse("the window is too large");
    CardSet inside = {0, 0};
    for (Py_ssize_t i = 0; i < cards.size; i++) {
        if (cards.data[i] >= table->card_count || any(both(inside, only(cards.data[i]))))
            return refuse("the window's cards are not the table's");
        inside = either(inside, only(cards.data[i]));
    }
    *window = (Window){.chain_count = (int)lengths.size, .card_count = (int)cards.size, .size = 1};
    Py_ssize_t rest = cards.size;
    for (int chain = window->chain_count - 1; chain >= 0 && rest >= lengths.data[chain]; chain--) {
        rest -= window->chains[chain].length = lengths.data[chain];
        window->chains[chain].cards = cards.data + rest;
        window->chains[chain].stride = window->size;
        window->size *= (size_t)lengths.data[chain] + 1;
        if (window->size > MOST_PROSPECTS)
            return refuse("the window is too large");
    }
    if (rest || (window->chain_count && !window->chains[0].stride))
        return refuse("the window's chains do not match its cards");
    return true;
}

static bool read_integers(int32_t *numbers, Py_ssize_t count, PyObject *tuple)
{
    if (PyTuple_Size(tuple) != count)
        return refuse("the scoring has the wrong size");
    for (Py_ssize_t i = 0; i < count; i++) {
        int number;
        if (!PyArg_Parse(PyTuple_GetItem(tuple, i), "i", &number))
            return false;
        numbers[i] = number;
    }
    return true;
}

static bool is_discount(int discount)
{
    return (0 < discount && discount < SHARE) || refuse("the discount is out of range");
}

/* Reads a guesses.Scoring. */
static bool read_scoring(Scoring *scoring, PyObject *given)
{
    PyObject *rows;
    return PyArg_ParseTuple(given, "iO!", &scoring->discount, &PyTuple_Type, &rows) &&
           is_discount(scoring->discount) &&
           read_integers(scoring->rows, (EARLY + 1) * FEATURES, rows);
}

static bool read_moves(Moves *moves, const Table *table, Bytes codes)
{
    int face_down = 0, of_rank[RANKS] = {0};
    for (int number = 0; number < table->card_count; number++)
        face_down += table->cards[number].rank == FACE_DOWN;
    for (int i = 0; i < table->stock_size; i++)
        if (++of_rank[table->stock[i]] > 15)
            return refuse("too many unseen cards have one rank");
    if (codes.size < 1 || codes.size > MOST_COLUMNS + 1 || face_down > table->stock_size)
        return refuse("there are too many moves or face-down cards, or no move");
    for (moves->count = 0; moves->count < codes.size; moves->count++) {
        int code = moves->codes[moves->count] = codes.data[moves->count];
        CardSet fitting = playable(table, table->exposed, table->top);
        bool is_play = code < table->width && table->columns[code].height &&
                       any(both(fitting, only(exposed_card(table, code))));
        if (code == DRAW_CODE ? face_down == table->stock_size : !is_play)
            return refuse("a move is not legal");
    }
    return true;
}

static PyObject *as_tuple(const uint32_t *numbers, size_t count)
{
    PyObject *tuple = PyTuple_New((Py_ssize_t)count);
    for (size_t i = 0; tuple && i < count; i++) {
        PyObject *number = PyLong_FromUnsignedLong(numbers[i]);
        if (!number || PyTuple_SetItem(tuple, (Py_ssize_t)i, number) < 0)
            Py_CLEAR(tuple);
    }
    return tuple;
}

/* Takes the GIL just long enough to run Python's signal handlers. */
static bool handler_raised(void *context)
{
    PyThreadState **thread = context;
    PyEval_RestoreThread(*thread);
    bool raised = PyErr_CheckSignals() < 0;
    *thread = PyEval_SaveThread();
    return raised;
}

static bool failed(Outcome outcome)
{
    if (outcome == OUT_OF_MEMORY)
        PyErr_NoMemory();
    return outcome == OUT_OF_MEMORY || outcome == INTERRUPTED;
}

static PyObject *line_found(const Line *line, Outcome outcome)
{
    if (failed(outcome))
        return NULL;
    return Py_BuildValue("y#KO", line->moves, (Py_ssize_t)line->length,
                         (unsigned long long)line->nodes,
                         outcome == OUT_OF_NODES ? Py_True : Py_False);
}

static PyObject *search(PyObject *module, PyObject *args)
{
    PyObject *problem;
    int spare;
    long long max_nodes;
    Table table;
    (void)module;
    if (!PyArg_ParseTuple(args, "O!iL", &PyTuple_Type, &problem, &spare, &max_nodes) ||
        !read_problem(&table, problem))
        return NULL;
    if (spare < 0 || max_nodes < 0)
        return PyErr_Format(PyExc_ValueError, "spare and max_nodes must not be negative");

    Line line = {{0}, 0, 0};
    PyThreadState *thread = PyEval_SaveThread();
    Watch watch = {handler_raised, &thread};
    Outcome outcome = golf_search(&table, spare, (uint64_t)max_nodes, watch, &line);
    PyEval_RestoreThread(thread);
    return line_found(&line, outcome);
}

static PyObject *most_points(PyObject *module, PyObject *args)
{
    PyObject *problem, *given_rewards;
    int64_t to_beat;
    long long max_nodes;
    Table table;
    Rewards rewards;
    (void)module;
    if (!PyArg_ParseTuple(args, "O!O!O&L", &PyTuple_Type, &problem, &PyTuple_Type, &given_rewards,
                          as_points, &to_beat, &max_nodes) ||
        !read_problem(&table, problem) || !read_rewards(&rewards, &table, given_rewards))
        return NULL;
    if (max_nodes < 0)
        return PyErr_Format(PyExc_ValueError, "max_nodes must not be negative");

    Line line = {{0}, 0, 0};
    PyThreadState *thread = PyEval_SaveThread();
    Watch watch = {handler_raised, &thread};
    Outcome outcome =
        golf_most_points(&table, &rewards, to_beat, (uint64_t)max_nodes, watch, &line);
    PyEval_RestoreThread(thread);
    return line_found(&line, outcome);
}

static PyObject *find_prospects(PyObject *module, PyObject *args)
{
    PyObject *problem, *given_window;
    int discount;
    Table table;
    Window window;
    (void)module;
    if (!PyArg_ParseTuple(args, "O!O!i", &PyTuple_Type, &problem, &PyTuple_Type, &given_window,
                          &discount) ||
        !read_problem(&table, problem) || !read_window(&window, &table, given_window) ||
        !is_discount(discount))
        return NULL;
    uint32_t *prospects = golf_prospects(&table, &window, discount);
    PyObject *result = prospects ? as_tuple(prospects, window.size) : PyErr_NoMemory();
    free(prospects);
    return result;
}

static PyObject *weigh_moves(PyObject *module, PyObject *args)
{
    PyObject *problem, *given_window, *given_scoring;
    Bytes codes;
    long long budget;
    Table table;
    Window window;
    Scoring scoring;
    Moves moves;
    (void)module;
    if (!PyArg_ParseTuple(args, "O!O!O!O&L", &PyTuple_Type, &problem, &PyTuple_Type, &given_window,
                          &PyTuple_Type, &given_scoring, as_bytes, &codes, &budget) ||
        !read_problem(&table, problem) || !read_window(&window, &table, given_window) ||
        !read_scoring(&scoring, given_scoring) || !read_moves(&moves, &table, codes))
        return NULL;
    if (budget < 0)
        return PyErr_Format(PyExc_ValueError, "budget must not be negative");

    PyThreadState *thread = PyEval_SaveThread();
    Watch watch = {handler_raised, &thread};
    Outcome outcome = golf_weigh_moves(&table, &window, &scoring, budget, watch, &moves);
    PyEval_RestoreThread(thread);
    if (failed(outcome))
        return NULL;
    return Py_BuildValue("NO", as_tuple(moves.answers, (size_t)moves.count),
                         moves.are_exact ? Py_True : Py_False);
}

static PyObject *count_wins(PyObject *module, PyObject *args)
{
    PyObject *problem;
    Worths w;
    Bytes codes;
    int shuffles;
    Table table;
    Moves moves = {0};
    (void)module;
    if (!PyArg_ParseTuple(args, "O!(hhhhhhh)O&i", &PyTuple_Type, &problem, &w.card, &w.per_depth,
                          &w.per_card_under, &w.per_card_exposed, &w.per_other_chance,
                          &w.with_a_double, &w.urgency, as_bytes, &codes, &shuffles) ||
        !read_problem(&table, problem) || !read_moves(&moves, &table, codes))
        return NULL;

    PyThreadState *thread = PyEval_SaveThread();
    Watch watch = {handler_raised, &thread};
    Outcome outcome = golf_count_wins(&table, w, shuffles, watch, &moves);
    PyEval_RestoreThread(thread);
    return failed(outcome) ? NULL : as_tuple(moves.answers, (size_t)moves.count);
}

static PyMethodDef methods[] = {
    {"search", search, METH_VARARGS, "As in exact/search.py."},
    {"most_points", most_points, METH_VARARGS, "As in exact/points.py."},
    {"find_prospects", find_prospects, METH_VARARGS, "As in fair/prospects.py."},
    {"weigh_moves", weigh_moves, METH_VARARGS, "As in fair/expectimax.py."},
    {"count_wins", count_wins, METH_VARARGS, "As in fair/playouts.py."},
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
