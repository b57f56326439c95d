"""The routes. The page links to nothing but itself, so it works under any proxy's sub-path."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.requests import ClientDisconnect

from postmortem.report.render.html import POLICY, form_page
from postmortem.util.resources import shipped
from postmortem.web.analyses import Analyses
from postmortem.web.errors import Refusal
from postmortem.web.questions import Question
from postmortem.web.uploads import MOST_FILES, Fields, receive

_HEADERS = {
    "Content-Security-Policy": f"{POLICY}; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


def create_app(analyses: Analyses, megabytes: int) -> FastAPI:
    app = FastAPI(openapi_url=None)  # its pages would load scripts from outside
    routes = _Routes(analyses, megabytes)
    app.get("/")(routes.show_form)
    app.post("/")(routes.submit_form)
    app.post("/api/analyze")(routes.api)
    app.exception_handler(ClientDisconnect)(_answer_nobody)
    return app


async def _answer_nobody(request: Request, error: Exception) -> Response:
    """A closed tab or a cancelled upload is no fault to log."""
    return Response(status_code=400)


class _Routes:
    def __init__(self, analyses: Analyses, megabytes: int) -> None:
        self._analyses = analyses
        self._megabytes = megabytes

    async def show_form(self) -> Response:
        return self._form(Fields())

    async def submit_form(self, request: Request, job: str | None = None, before: str | None = None) -> Response:
        fields = Fields()
        try:
            with self._scratch_folder() as folder:
                fields = await receive(request, folder, self._megabytes)
                if fields.sample:
                    shutil.copytree(shipped("sample_logs/cascade"), folder / "sample")
                question = Question(as_html=True, redact=fields.redact, job=job, before=before, is_sample=fields.sample)
                return HTMLResponse(await self._analyze(request, folder, question), headers=_HEADERS)
        except Refusal as refusal:
            return self._form(fields, str(refusal), refusal.status)

    async def api(
        self, request: Request, redact: bool = False, job: str | None = None, before: str | None = None
    ) -> Response:
        try:
            with self._scratch_folder() as folder:
                fields = await receive(request, folder, self._megabytes)
                question = Question(as_html=False, redact=redact or fields.redact, job=job, before=before)
                answer = await self._analyze(request, folder, question)
                return Response(answer, headers=_HEADERS, media_type="application/json")
        except Refusal as refusal:
            return JSONResponse({"error": str(refusal)}, refusal.status, _HEADERS)

    def _form(self, fields: Fields, error: str = "", status: int = 200) -> Response:
        page = form_page(fields.text, error, redact=fields.redact, megabytes=self._megabytes, files=MOST_FILES)
        return HTMLResponse(page, status, _HEADERS)

    @contextmanager
    def _scratch_folder(self) -> Iterator[Path]:
        with self._analyses.admit(), tempfile.TemporaryDirectory(prefix="postmortem-") as folder:
            yield Path(folder)

    async def _analyze(self, request: Request, folder: Path, question: Question) -> str:
        if not any(folder.iterdir()):
            raise Refusal(422, "There is nothing to read: paste a log, or choose files.")
        return await self._analyses.run(folder, question, request.is_disconnected)
