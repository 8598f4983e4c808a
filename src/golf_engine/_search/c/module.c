/* The door from Python to the searches: checks every argument, and lets go of the GIL. */
#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <string.h>

#include "table.h"

static bool refuse(const char *why)
{
    PyErr_SetString(PyExc_ValueError, why);
    return false;
}

static bool read_tables(Table *t, PyObject *tables)
{
    const char *fits, *needs, *gives;
    Py_ssize_t fits_size, needs_size, gives_size;
    int forced_play;
    if (!PyArg_ParseTuple(tables, "y#y#y#p", &fits, &fits_size, &needs, &needs_size, &gives,
                          &gives_size, &forced_play))
        return false;
    if (fits_size != RANKS * RANKS || needs_size != RANKS * LANES || gives_size != RANKS * LANES)
        return refuse("a table has the wrong size");
    for (int top = 1; top < RANKS; top++) {
        for (int rank = 1; rank < RANKS; rank++)
            t->fits[top][rank] = fits[top * RANKS + rank];
        memcpy(t->needs[top].part.slack, needs + top * LANES, LANES);
        memcpy(t->gives[top].part.slack, gives + top * LANES, LANES);
    }
    t->forced_play = forced_play;
    return true;
}

static bool read_pile(PyObject *pile, int room, uint8_t *ranks, int *size)
{
    char *bytes;
    Py_ssize_t count;
    if (PyBytes_AsStringAndSize(pile, &bytes, &count) < 0)
        return false;
    if (count > room)
        return refuse("there are more than 104 cards");
    for (*size = 0; *size < count; ++*size) {
        ranks[*size] = (uint8_t)bytes[*size];
        if (ranks[*size] < 1 || ranks[*size] >= RANKS)
            return refuse("a rank must be from 1 to 13");
    }
    return true;
}

static void add_column(Table *t, const uint8_t *ranks, int height)
{
    int column = t->width++;
    t->first_rung[column] = t->cards_left + column;
    t->cards_left += height;

    Tally slack = {{0}};
    Rung *rung = &t->rungs[t->first_rung[column] + 1];
    for (int i = 0; i < height; i++, rung++) {
        Tally exposed = {{0}};
        for (int top = 0; top < RANKS; top++)
            exposed.part.fitting[top] = (uint16_t)(t->fits[top][ranks[i]] << column);
        add(&slack, &slack, &t->gives[ranks[i]]);
        subtract(&slack, &slack, &t->needs[ranks[i]]);
        add(&rung->tally, &slack, &exposed);
        subtract(&rung->step, &rung[-1].tally, &rung->tally);
        rung->rank = ranks[i];
    }

    t->shift[column] = t->height_bits;
    t->heights |= (uint64_t)height << t->height_bits;
    for (; t->mask[column] < height; t->height_bits++)
        t->mask[column] = 2 * t->mask[column] + 1;
}

static bool read_table(Table *t, PyObject *tables, PyObject *columns, int top, PyObject *stock)
{
    memset(t, 0, sizeof *t);
    if (top < 0 || top >= RANKS)
        return refuse("top must be from 0 to 13");
    if (PyTuple_Size(columns) > MAX_COLUMNS)
        return refuse("there are more than 12 columns");
    if (!read_tables(t, tables))
        return false;
    t->top = top;
    while (t->width < PyTuple_Size(columns)) {
        uint8_t ranks[MAX_CARDS];
        int height;
        if (!read_pile(PyTuple_GetItem(columns, t->width), MAX_CARDS - t->cards_left, ranks,
                       &height))
            return false;
        add_column(t, ranks, height);
    }
    return read_pile(stock, MAX_CARDS - t->cards_left, t->stock, &t->stock_size);
}

static bool read_window(Window *window, const Table *t, const char *floors, Py_ssize_t count)
{
    if (count != t->width)
        return refuse("there must be one floor for each column");
    window->size = 1;
    window->hidden = 0;
    for (int column = t->width - 1; column >= 0; column--) {
        window->floor[column] = (uint8_t)floors[column];
        int above = height_of(t, t->heights, column) - window->floor[column];
        if (above < 0)
            return refuse("a floor is above its column");
        window->hidden += window->floor[column];
        window->stride[column] = window->size;
        window->size *= (size_t)above + 1;
        if (window->size > MOST_PROSPECTS)
            return refuse("the floors leave too many positions");
    }
    return true;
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

static PyObject *search(PyObject *module, PyObject *args)
{
    PyObject *tables, *columns, *stock;
    int top, spare;
    long long max_nodes;
    Table table;
    (void)module;
    if (!PyArg_ParseTuple(args, "O!O!iOiL", &PyTuple_Type, &tables, &PyTuple_Type, &columns, &top,
                          &stock, &spare, &max_nodes) ||
        !read_table(&table, tables, columns, top, stock))
        return NULL;
    if (spare < 0 || max_nodes < 0)
        return PyErr_Format(PyExc_ValueError, "spare and max_nodes must not be negative");

    Line line = {{0}, 0, 0};
    PyThreadState *thread = PyEval_SaveThread();
    Watch watch = {handler_raised, &thread};
    Outcome outcome = golf_search(&table, spare, (uint64_t)max_nodes, watch, &line);
    PyEval_RestoreThread(thread);
    if (failed(outcome))
        return NULL;
    return Py_BuildValue("y#KO", line.moves, (Py_ssize_t)line.length,
                         (unsigned long long)line.nodes,
                         outcome == OUT_OF_NODES ? Py_True : Py_False);
}

static PyObject *choose(PyObject *module, PyObject *args)
{
    PyObject *tables, *columns, *unseen;
    const char *floors;
    Py_ssize_t floor_count;
    int top, choice = NO_CHANCE;
    long long budget;
    Table table;
    Window window;
    (void)module;
    if (!PyArg_ParseTuple(args, "O!O!iOy#L", &PyTuple_Type, &tables, &PyTuple_Type, &columns, &top,
                          &unseen, &floors, &floor_count, &budget) ||
        !read_table(&table, tables, columns, top, unseen) ||
        !read_window(&window, &table, floors, floor_count))
        return NULL;
    if (budget < 0)
        return PyErr_Format(PyExc_ValueError, "budget must not be negative");

    PyThreadState *thread = PyEval_SaveThread();
    Watch watch = {handler_raised, &thread};
    Outcome outcome = golf_choose(&table, &window, budget, watch, &choice);
    PyEval_RestoreThread(thread);
    return failed(outcome) ? NULL : PyLong_FromLong(choice);
}

static PyMethodDef methods[] = {
    {"search", search, METH_VARARGS, "As search.search."},
    {"choose", choose, METH_VARARGS, "As expectimax.choose."},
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
