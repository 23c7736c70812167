"""Makes a Python interpreter wait before its script, and fork for each move.

The interpreter is started with the bot's own command, and finds this file as
`sitecustomize`. Its last step before the script is to ask `sys.path_hooks` whether that
is an archive, and there it serves. A forked process returns from the hook, and the
interpreter then runs the script as it always does: so its arguments, stack, tracebacks
and exit status are those of a cold start. `fork_server.rs` is the other end of the sockets.
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The server reads only the first. So it never holds a move's seed for a later move to find.
CONTROL, JOBS = 3, 4
MESSAGE_BYTES = 1 << 17
PR_SET_PDEATHSIG, PR_GET_TID_ADDRESS, SIGKILL, PROT_WRITE = 1, 40, 9, 2
# Past this many new objects, listing them would raise a move's peak memory.
MOST_OBJECTS = 30_000


def hide_this_file() -> None:
    """Undoes what led here, and imports the next `sitecustomize`."""
    folder, _, others = os.environ.pop("PYTHONPATH").partition(":")
    if others:
        os.environ["PYTHONPATH"] = others
    sys.path.remove(folder)
    sys.path_importer_cache.pop(folder, None)
    del sys.modules["sitecustomize"]
    try:
        __import__("sitecustomize")
    except ImportError as error:
        if error.name != "sitecustomize":
            raise


class Exit:
    """Stands for `sys.exit`, which before Python 3.12 raises a bare status that `ExitWatch` cannot see."""

    def __init__(self) -> None:
        self.__name__ = "exit"
        self.usual = sys.exit

    def __call__(self, *arguments: "Any", **options: "Any") -> None:
        # An exception object would unpack a tuple.
        if any(isinstance(status, tuple) for status in arguments):
            self.usual(*arguments, **options)
        try:
            self.usual(*arguments, **options)
        except BaseException as error:
            # Catching it has made the object. A traceback must not show this function.
            error.__traceback__ = None
            raise


class ExitWatch:
    """Learns the status of a SystemExit, when the interpreter reads its `code` to end the process."""

    def __init__(self, gc: "Any", ctypes: "Any") -> None:
        self.is_clean: "bool | None" = None
        self.ctypes = ctypes
        # `vars` gives only a read-only view of a built-in type's attributes.
        self.attributes = gc.get_referents(vars(SystemExit))[0]
        self.usual = self.attributes["code"]
        self.set_code(property(self.read_code, self.usual.__set__, self.usual.__delete__))
        # An earlier Python would show the stand-in in tracebacks, so there `sys.exit` leads to a shutdown.
        if sys.version_info[:2] == (3, 11):
            vars(sys)["exit"] = Exit()

    def set_code(self, descriptor: object) -> None:
        self.attributes["code"] = descriptor
        self.ctypes.pythonapi.PyType_Modified(self.ctypes.py_object(SystemExit))

    def read_code(self, error: SystemExit) -> object:
        code = self.usual.__get__(error)
        # No Python function is the caller, and the script has not ended by another exception.
        is_interpreter = sys._getframe().f_back is None and not hasattr(sys, "last_type")
        if is_interpreter and self.is_clean is None:
            self.is_clean = code is None or (type(code) is int and code == 0)
        return code

    def stop(self) -> None:
        """The watch would keep modules alive through a shutdown, which changes the order of finalizers."""
        self.set_code(self.usual)


class Server:
    def __init__(self, clone: int, clone_flags: int, restrict_self: int) -> None:
        self.clone, self.clone_flags = clone, clone_flags
        self.restrict_self = restrict_self
        self.launcher = os.getppid()

        # The bot must not find these imported: it may have modules of the same names.
        before = set(sys.modules)
        import _io
        import _socket
        import atexit
        import ctypes
        import gc

        self.helpers = {name: sys.modules.pop(name) for name in set(sys.modules) - before}
        self.ctypes, self.gc, self.files = ctypes, gc, _io._IOBase
        self.threads = sys.modules["_thread"]
        self.jobs = _socket.socket(fileno=JOBS)
        # These calls keep the interpreter's lock.
        self.c = ctypes.PyDLL(None)
        self.syscall, self.prctl, self.fflush = self.c.syscall, self.c.prctl, self.c.fflush
        self.syscall.argtypes = [ctypes.c_long] * 6
        self.prctl.argtypes = [ctypes.c_long] * 5
        self.before_fork = self.c.PyOS_BeforeFork
        self.after_fork_in_move = self.c.PyOS_AfterFork_Child

        # The C library keeps the thread's id there, and a fork must renew it.
        address = ctypes.c_long()
        self.prctl(PR_GET_TID_ADDRESS, ctypes.addressof(address), 0, 0, 0)
        self.thread_id_address = address.value
        if not address or ctypes.c_int.from_address(address.value).value != os.getpid():
            raise OSError("the C library keeps its thread's id elsewhere")

        self.main = sys.modules["__main__"]
        self.objects = 0
        self.streams = id(sys.stdout), id(sys.stderr)
        self.atexit, self.is_ending = atexit, False
        self.earlier_handlers = atexit._ncallbacks()
        atexit.register(self.end)
        self.exit = ExitWatch(gc, ctypes)

    def keep_mapped(self, mappings: bytes) -> None:
        """Writes one byte of each read-only library mapping over itself.

        Linux then copies its page tables in a fork. So a move holds every page that a cold
        start would, and need not fault them in again.
        """
        c_long = self.ctypes.c_long
        for line in mappings.splitlines():
            start, length, protection = map(int, line.split())
            if self.c.mprotect(c_long(start), c_long(length), protection | PROT_WRITE):
                raise OSError("a library's mapping cannot be written")
            byte = self.ctypes.c_char.from_address(start)
            byte.value = byte.value
            self.c.mprotect(c_long(start), c_long(length), protection)

    def serve(self) -> None:
        """Returns only in a forked process, which is the launcher's child."""
        self.gc.freeze()
        self.objects = sys.getallocatedblocks()
        os.write(CONTROL, b"ready")
        # Processors differ in which of the last two arguments is the address.
        address = self.thread_id_address
        numbers = [self.clone, self.clone_flags, 0, 0, address, address]
        arguments = tuple(map(self.ctypes.c_long, numbers))
        # Each page that is written between two forks is copied, so the loop does little.
        read, write, syscall = os.read, os.write, self.c["syscall"]
        self.before_fork()
        while read(CONTROL, 1):
            pid = syscall(*arguments)
            if pid == 0:
                self.after_fork_in_move()
                return
            write(CONTROL, b"%d" % pid)
        os._exit(0)

    def become_move(self) -> None:
        """Takes a move's streams, sandbox and variables, and keeps nothing of the server's."""
        if self.prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0) or os.getppid() != self.launcher:
            raise OSError("the launcher is gone")
        variables, [(_, _, numbers)], _, _ = self.jobs.recvmsg(16384, 64)
        descriptors = memoryview(numbers).cast("i")
        for stream in range(3):
            os.dup2(descriptors[stream], stream)
        # In a Landlock domain of its own, it cannot signal the server.
        for ruleset in descriptors[3:]:
            if self.syscall(self.restrict_self, ruleset, 0, 0, 0, 0):
                raise OSError("Landlock refuses the ruleset")
        for descriptor in descriptors:
            os.close(descriptor)
        for variable in variables.decode().split():
            name, _, value = variable.partition("=")
            os.environ[name] = value
        # A cold start would seed these as it imports them, with the move's variables set.
        for module in ("random", "numpy.random"):
            if module in sys.modules:
                sys.modules[module].seed()
        # Before Python 3.13, the main thread keeps the id that it had before a fork.
        if hasattr(getattr(sys.modules.get("threading"), "Thread", None), "native_id"):
            sys.modules["threading"].main_thread()._native_id = os.getpid()
        self.jobs.close()
        os.write(CONTROL, b"confined")
        os.close(CONTROL)

    def end(self) -> None:
        """Skips as much of the interpreter's shutdown as nobody could tell."""
        if self.is_ending:
            return
        self.is_ending = True
        files = self.files_to_flush() if self.run_earlier_handlers() else None
        if files is not None and (self.exit.is_clean or self.script_has_returned()):
            try:
                for file in files:
                    file.flush()
            except Exception:
                pass
            else:
                self.fflush(None)
                os._exit(0)
        # The shutdown must be able to collect the script's variables.
        self.gc.unfreeze()
        self.exit.stop()

    def run_earlier_handlers(self) -> bool:
        """Runs the `atexit` handlers from before ours. Says whether none is left."""
        if self.earlier_handlers == 0:
            return True
        # The bot's own have run, and would run again.
        if self.atexit._ncallbacks() != self.earlier_handlers + 1:
            return False
        self.atexit._run_exitfuncs()
        return True

    def script_has_returned(self) -> bool:
        """Only then is the exit status known here."""
        # The interpreter sets the loader before the script, and takes the file's name away
        # when the script has returned or raised anything but SystemExit.
        script = vars(self.main)
        return (
            hasattr(script.get("__loader__"), "path")
            and "__file__" not in script
            and not hasattr(sys, "last_type")
        )

    def files_to_flush(self) -> "list[Any] | None":
        """In the order of a shutdown. None if destroying the move's objects could do more than that."""
        if sys.getallocatedblocks() - self.objects > MOST_OBJECTS:
            return None
        # The first streams are older than the fork, so the collector does not list them.
        first: list[Any] = [vars(sys).get("__stdout__"), vars(sys).get("__stderr__")]
        current: list[Any] = [vars(sys).get("stdout"), vars(sys).get("stderr")]
        if tuple(map(id, first)) != self.streams or not all(map(self.is_plain_file, current)):
            return None
        try:
            outputs = self.open_outputs()
            if outputs:
                # A shutdown starts with a collection, which closes garbage and orders the rest.
                del outputs
                self.gc.collect()
                outputs = self.open_outputs()
            if outputs is None or (outputs and not self.are_sure_to_be_flushed(outputs)):
                return None
            return [it for it in current + outputs + first if not it.closed]
        except Exception:
            # A file may be detached, or have no descriptor.
            return None

    def open_outputs(self) -> "list[Any] | None":
        """The move's files that are open for writing. None if another kind of object has a finalizer."""
        objects = self.gc.get_objects()
        kinds = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
        finalized = [it for it in objects if type(it) in kinds] if kinds else []
        if not all(map(self.is_plain_file, finalized)):
            return None
        return [it for it in finalized if not it.closed and it.writable()]

    def are_sure_to_be_flushed(self, outputs: "list[Any]") -> bool:
        """A shutdown closes them in this order. So each file needs its text layer first, and its raw layer last."""

        def file_of(descriptor: int) -> "tuple[int, int]":
            about = os.fstat(descriptor)
            return about.st_dev, about.st_ino

        text, buffered, raw = range(3)
        closed_up_to = {file_of(1): raw, file_of(2): raw}
        for output in outputs:
            layer = text if hasattr(output, "buffer") else buffered if hasattr(output, "raw") else raw
            file = file_of(output.fileno())
            if closed_up_to.get(file, -1) >= layer:
                return False
            closed_up_to[file] = layer
        # A thread that still runs keeps the script's variables alive.
        return bool(self.threads._count() == 0)

    def is_plain_file(self, it: "Any") -> bool:
        return type(it).__module__ == "_io" and isinstance(it, self.files)


def serve() -> None:
    numbers, _, modules = os.read(CONTROL, MESSAGE_BYTES).decode().partition("\n")
    for module in modules.split():
        __import__(module)
    server = Server(*map(int, numbers.split()))
    sys.stdout.flush()
    os.write(CONTROL, b"imported")
    server.keep_mapped(os.read(CONTROL, MESSAGE_BYTES))
    server.serve()
    server.become_move()


def before_script(path: str) -> "Any":
    """Gives what the usual hooks give for the script, but only in a forked process."""
    if os.path.abspath(path) != SCRIPT:
        raise ImportError
    try:
        sys.path_hooks.remove(before_script)
        importer = usual_importer(path)
        serve()
    except BaseException:
        give_up()
    return importer


def usual_importer(path: str) -> "Any":
    for hook in sys.path_hooks:
        try:
            return hook(path)
        except ImportError:
            pass
    return None


def give_up() -> None:
    """The interpreter would go on to the script, in the server or in an unsandboxed process."""
    try:
        print(repr(sys.exc_info()[1]), file=sys.stderr, flush=True)
    finally:
        os._exit(1)


try:
    SCRIPT = os.path.abspath(sys.argv[0])
    hide_this_file()
    sys.path_hooks.insert(0, before_script)
except BaseException:
    give_up()
if "sitecustomize" not in sys.modules:
    raise ImportError(name="sitecustomize")
