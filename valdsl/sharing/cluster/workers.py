"""Which workers a cluster has, asked now and then."""

import time

from distributed import Client

from valdsl.diagnostics import error

_ASK_SECONDS, _PATIENCE_SECONDS = 0.5, 120.0


class Workers:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._present: dict[str, int] = client.nthreads()
        # The threads of each worker that can be given tasks, by address.
        self.threads = self._present
        self._asked_at = self._staffed_at = time.monotonic()

    def refresh(self) -> None:
        if time.monotonic() - self._asked_at < _ASK_SECONDS:
            return
        present, self._asked_at = self._client.nthreads(), time.monotonic()
        # A newcomer waits one turn: Dask never restarts a worker that a task kills while it is starting.
        self.threads = {address: count for address, count in present.items() if address in self._present}
        self._present = present
        if present:
            self._staffed_at = self._asked_at
        elif self._asked_at - self._staffed_at > _PATIENCE_SECONDS:
            message = f"the cluster has had no worker for {_PATIENCE_SECONDS:.0f} seconds"
            hint = "start some with `dask worker`; with `--out`, running again goes on from here"
            raise error("bad-argument", message, hint)
