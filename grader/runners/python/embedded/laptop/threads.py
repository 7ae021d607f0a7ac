"""WebAssembly has one thread. Another runs, from start to end, when it is joined or another waits."""

import sys
from typing import Any

ALONE = "this waits for another thread, and threads cannot run side by side on the embedded Python"
PAUSES = frozenset(["sleep", "wait"])


class Parked(BaseException):
    """Leaves a thread that waits for what only the one below it can do, as a worker does for more work."""


def pauses(thread: Any) -> bool:
    code = getattr(thread._target or thread.run, "__code__", None)
    return code is not None and not PAUSES.isdisjoint(code.co_names)


def take_turns(module: Any) -> None:
    """Adapts `threading`."""
    waiting: list[Any] = []
    running: list[Any] = []
    real_wait, main_thread = module.Condition.wait, module.current_thread

    def start(thread: Any) -> None:
        if thread._started.is_set():
            raise RuntimeError("threads can only be started once")
        thread._started.set()
        waiting.append(thread)

    def run(thread: Any) -> None:
        waiting.remove(thread)
        running.append(thread)
        try:
            thread.run()
        except Parked:
            pass
        except (Exception, SystemExit):
            module.excepthook(module.ExceptHookArgs([*sys.exc_info(), thread]))
        finally:
            running.pop()

    def join(thread: Any, timeout: float | None = None) -> None:
        if not thread._started.is_set():
            raise RuntimeError("cannot join thread before it is started")
        if thread in waiting:
            run(thread)

    def is_alive(thread: Any) -> bool:
        """A loop that polls this is a wait too, unless the thread is a timer or a daemon."""
        is_due = thread in waiting
        if is_due and not (thread.daemon or isinstance(thread, module.Timer)):
            run(thread)
        return is_due or thread in running

    def wait(condition: Any, timeout: float | None = None) -> bool:
        # A timer that only guards against a hang must not go off in every short pause.
        due = [it for it in waiting if timeout is None or not isinstance(it, module.Timer)]
        if not due and timeout is None:
            raise Parked if running else RuntimeError(ALONE)
        if not due:
            return real_wait(condition, timeout)
        state = condition._release_save()
        try:
            # The caller looks again at what it waits for, as after any wake-up.
            run(due[0])
        finally:
            condition._acquire_restore(state)
        return True

    def wait_for_event(event: Any, timeout: float | None = None) -> bool:
        with event._cond:
            return event._cond.wait_for(event.is_set, timeout)

    def give_way() -> None:
        """In a sleep. A thread that pauses too may be waiting for the sleeper to tell it to stop."""
        for thread in list(waiting):
            if thread in waiting and not pauses(thread):
                run(thread)

    module._give_way = give_way
    module.Thread.start, module.Thread.join, module.Thread.is_alive = start, join, is_alive
    module.Condition.wait, module.Event.wait = wait, wait_for_event
    module.current_thread = lambda: running[-1] if running else main_thread()


def work_at_once(module: Any) -> None:
    """Adapts `concurrent.futures.thread`, whose workers would wait for ever for more."""

    def submit(_pool: Any, work: Any, /, *arguments: Any, **keywords: Any) -> Any:
        future = module._base.Future()
        try:
            future.set_result(work(*arguments, **keywords))
        except Exception as error:
            future.set_exception(error)
        return future

    module.ThreadPoolExecutor.submit = submit
