"""The former names of `client`."""

from tests.web.client import Client, guest, scan, scan_virtual_table  # noqa: F401

Visitor = Client
Client.line = Client.open
