"""Django's PostgreSQL backend, with a pool that is renewed at once when the server has restarted."""

from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: Any) -> Any:
        """The pool's own check meets its dead connections one by one, and waits longer after each."""
        connection, pool = super().get_new_connection(conn_params), self.pool  # type: ignore[attr-defined]
        if pool is None:
            return connection
        try:
            pool.check_connection(connection)
        except OperationalError:
            pool.putconn(connection)
            pool.check()
            return super().get_new_connection(conn_params)
        return connection
