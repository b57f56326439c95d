"""The routes. The page links to nothing but itself, so it works under any proxy's sub-path."""

import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse

from postmortem.report.render.html import POLICY, form_page
from postmortem.util.errors import PostmortemError
from postmortem.util.resources import shipped
from postmortem.web.analyses import Analyses
from postmortem.web.errors import Refusal
from postmortem.web.uploads import Fields, receive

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
    return app


class _Routes:
    def __init__(self, analyses: Analyses, megabytes: int) -> None:
        self._analyses = analyses
        self._megabytes = megabytes

    async def show_form(self) -> Response:
        return self._form(Fields())

    async def submit_form(self, request: Request) -> Response:
        fields = Fields()
        try:
            with self._scratch_folder() as folder:
                fields = await receive(request, folder, self._megabytes)
                if fields.sample:
                    return self._form(Fields(_sample_log()))
                return HTMLResponse(await self._analyze(folder, redact=fields.redact, as_html=True), headers=_HEADERS)
        except Refusal as refusal:
            return self._form(fields, str(refusal), refusal.status)

    async def api(self, request: Request, redact: bool = False) -> Response:
        try:
            with self._scratch_folder() as folder:
                fields = await receive(request, folder, self._megabytes)
                report = await self._analyze(folder, redact=redact or fields.redact, as_html=False)
                return Response(report, headers=_HEADERS, media_type="application/json")
        except Refusal as refusal:
            return JSONResponse({"error": str(refusal)}, refusal.status, _HEADERS)

    def _form(self, fields: Fields, error: str = "", status: int = 200) -> Response:
        page = form_page(fields.text, error, redact=fields.redact, megabytes=self._megabytes)
        return HTMLResponse(page, status, _HEADERS)

    @contextmanager
    def _scratch_folder(self) -> Iterator[Path]:
        with self._analyses.admit(), tempfile.TemporaryDirectory(prefix="postmortem-") as folder:
            yield Path(folder)

    async def _analyze(self, folder: Path, *, redact: bool, as_html: bool) -> str:
        if not any(folder.iterdir()):
            raise Refusal(422, "There is nothing to read: paste a log, or choose files.")
        return await self._analyses.run(folder, redact=redact, as_html=as_html)


def _sample_log() -> str:
    return "".join(map(Path.read_text, sorted(shipped("sample_logs/cascade").iterdir())))


def serve(app: FastAPI, host: str, port: int) -> None:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise PostmortemError(f"cannot listen on {host}, port {port}: {error}") from error
    print(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
