"""Queues the long tasks of a screen, bounds them, and keeps the latest results and their files.

A job is named by its task and arguments. So a page follows one by asking for it again and again,
and a reload, Back or a second tab finds the work that is already done.
"""

import atexit
import hashlib
import shutil
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, abort, send_from_directory

from pcg._base.errors import InputError
from pcg.cli._web.fields import Fields
from pcg.cli._web.job_process import Ending, JobProcess, Progress
from pcg.cli._web.plain_words import plain_words
from pcg.cli._web.scratch import Scratch

MAX_JOBS = 24
MAX_SECONDS = 20 * 60
MAX_BYTES = 2 * 2**30

_ANSWER_SECONDS = 0.3  # that a request waits for its job, which sets the pace of a page's asking
_REPLACED_SECONDS = 1.5  # unasked for, after which a job gives way to another
_FORSAKEN_SECONDS = 120  # unasked for, after which it stops anyway


@dataclass
class Job:
    name: str
    task: Callable[..., Any]
    arguments: tuple[Any, ...]
    folder: Path
    asked_at: float = 0.0
    progress: Progress | None = None  # until it begins
    ending: Ending | None = None
    is_cancelled: bool = False
    settled: threading.Event = field(default_factory=threading.Event)

    @property
    def unasked_seconds(self) -> float:
        return time.monotonic() - self.asked_at

    @property
    def result(self) -> Any:
        return self.ending and self.ending.result

    def status(self, doing: str) -> dict[str, Any]:
        """The answer to a request whose job is unfinished."""
        doing = doing if self.progress else "Waiting for other work to end"
        return {
            "working": {"job": self.name, "doing": doing, **(self.progress or Progress())._asdict()}
        }


class Jobs:
    """A screen's jobs, with the routes that cancel one and that serve a finished one's files."""

    def __init__(self, blueprint: Blueprint) -> None:
        self._screen = blueprint.name
        self._jobs: dict[str, Job] = {}
        self._changed = threading.Condition()
        self._scratch: Scratch | None = None
        self._process: JobProcess | None = None
        blueprint.post(f"/{self._screen}/cancel")(self._cancel)
        blueprint.get(f"/{self._screen}/files/<name>/<path:file>")(self._file)

    def ask(self, task: Callable[..., Any], *arguments: Any) -> Job:
        """The job for `task(*arguments)`, which is queued if it is new. Raises if it has failed.

        The task runs in another process, writes to its working folder, and does not return None.
        """
        name = hashlib.sha256(repr((task.__name__, arguments)).encode()).hexdigest()[:20]
        with self._changed:
            job = self._jobs.get(name) or Job(name, task, arguments, self._folder() / name)
            job.asked_at, self._jobs[name] = time.monotonic(), job
            idle = [other for other in self._jobs.values() if other.ending or not other.progress]
            for old in sorted(idle, key=lambda other: -other.asked_at)[MAX_JOBS:]:
                self._forget(old)
            self._changed.notify()
        job.settled.wait(_ANSWER_SECONDS)
        if job.ending and job.ending.fault:
            self._forget(job)  # so that Retry does the work again
            abort(500, job.ending.fault)
        if job.ending and job.ending.refusal:
            raise InputError(plain_words(job.ending.refusal))
        return job

    def address_of(self, job: Job) -> str:
        """Where the page finds a finished job's files."""
        return f"/api/{self._screen}/files/{job.name}"

    def finished(self, name: str) -> Job:
        if (job := self._jobs.get(name)) is None or job.result is None:
            abort(404, "The studio no longer has that file. Reload the page to make it again.")
        return job

    def _file(self, name: str, file: str) -> Response:
        response = send_from_directory(self.finished(name).folder, file)
        del response.headers["Content-Disposition"]  # so that the page's link names a download
        return response

    def _cancel(self) -> dict[str, Any]:
        """Stop a job, and answer once it has stopped."""
        with self._changed:
            if (job := self._jobs.get(Fields("job").text("job", ""))) is None or job.ending:
                return {}
            job.is_cancelled = True
            if not job.progress:
                self._forget(job)
        job.settled.wait(10)
        return {}

    def _folder(self) -> Path:
        """The folder of all the jobs. Nothing is made or started until the first is asked for."""
        if self._scratch is None:
            self._scratch = Scratch()
            atexit.register(self._close, self._scratch)
            threading.Thread(target=self._work, daemon=True).start()
        return self._scratch.path

    def _close(self, scratch: Scratch) -> None:
        self._changed.acquire()  # for good, so that no other job begins
        if self._process:
            self._process.kill()
        scratch.remove()

    def _forget(self, job: Job) -> None:
        with self._changed:
            if self._jobs.get(job.name) is job:
                del self._jobs[job.name]
                shutil.rmtree(job.folder, ignore_errors=True)
        job.settled.set()

    def _next(self) -> Job | None:
        """The newest of the waiting jobs that a page still asks for."""
        with self._changed:
            waiting = (job for job in self._jobs.values() if not job.progress)
            wanted = [job for job in waiting if job.unasked_seconds < _REPLACED_SECONDS]
        return max(wanted, key=lambda job: job.asked_at, default=None)

    def _work(self) -> None:
        while True:
            with self._changed:
                while (job := self._next()) is None:
                    self._changed.wait()
                job.progress = Progress()
            try:
                ending = self._perform(job)
            except OSError as error:  # such as a full disk
                ending = Ending(fault=f"The work could not begin: {error.strerror}.")
            with self._changed:
                if self._process and (ending is None or ending.fault):
                    self._process.kill()
                    self._process = None
                job.ending = ending
                if ending is None:
                    self._forget(job)
            job.settled.set()

    def _perform(self, job: Job) -> Ending | None:
        """How the job ended, or None if it is no longer wanted."""
        with self._changed:
            job.folder.mkdir(parents=True, exist_ok=True)
            self._process = process = self._process or JobProcess()
        process.begin(job.task, job.arguments, job.folder)
        began, is_loaded = time.monotonic(), False
        while not isinstance(news := process.news(), Ending):
            job.progress, is_loaded = news or job.progress, is_loaded or bool(news)
            if time.monotonic() - began > MAX_SECONDS:
                return Ending(fault=f"That took over {MAX_SECONDS // 60} minutes. Ask for less.")
            if process.memory() > MAX_BYTES:
                return Ending(fault="That took too much memory. Ask for less.")
            # The next job would only have to load or compile the same code again.
            is_preparing = not is_loaded or (job.progress and job.progress.is_compiling)
            is_replaced = job.unasked_seconds > _REPLACED_SECONDS and self._next()
            is_forsaken = job.unasked_seconds > _FORSAKEN_SECONDS
            if job.is_cancelled or is_forsaken or (is_replaced and not is_preparing):
                return None
        return news
