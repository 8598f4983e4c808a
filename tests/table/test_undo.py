from golf_engine import Card, Draw, Play, Refusal, Step, UndoLog
from tests.helpers import WIN_5, numbered, position, refusal, replay


def test_steps_say_which_card_went_which_way():
    start = position("9H 5C | 4S | 2C")
    log, five = UndoLog(start), Card.parse("5C")
    forward = Step(Play(0), five, undone=False, state=start.apply(Play(0)))
    assert log.apply(Play(0)) == forward
    assert log.undo() == Step(Play(0), five, undone=True, state=start)
    assert log.redo() == forward
    assert log.apply(Draw()).card == Card.parse("2C")


def test_a_log_undoes_a_win_and_the_moves_made_before_it_began():
    log = UndoLog(replay(numbered(5), WIN_5))
    while log.can_undo:
        log.undo()
    assert log.state == numbered(5)
    assert log.redo_moves == tuple(WIN_5)
    assert refusal(log.undo) is Refusal.NOTHING_TO_UNDO


def test_only_a_move_that_is_made_drops_the_redo_tail():
    log = UndoLog(position("9H 5C / KD | 4S | 2C"))
    log.apply(Play(0))
    log.undo()
    assert refusal(log.apply, Play(1)) is Refusal.DOES_NOT_FIT
    assert log.can_redo
    log.apply(Draw())
    assert refusal(log.redo) is Refusal.NOTHING_TO_REDO


def test_an_undone_draw_leaves_nothing_to_play_on():
    log = UndoLog(position("9H | 4S | 8C"))
    assert log.apply(Draw()).state.is_legal(Play(0))
    log.undo()
    assert refusal(log.apply, Play(0)) is Refusal.DOES_NOT_FIT
