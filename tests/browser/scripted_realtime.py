"""Hosted Supabase's Realtime, scripted at the page's socket. The client is the real supabase-js."""

import asyncio
import json


class ScriptedRealtime:
    def __init__(self):
        self.joined = asyncio.Event()
        self.subscriptions = []

    def serve(self, socket):
        self._socket = socket
        socket.on_message(self._answer)

    def _answer(self, text):
        join_ref, ref, topic, event, payload = json.loads(text)
        response = {}
        if event == "phx_join":
            asked = payload["config"]["postgres_changes"]
            self._topic = topic
            self.subscriptions = [each | {"id": n} for n, each in enumerate(asked, 1)]
            response = {"postgres_changes": self.subscriptions}
            self.joined.set()
        reply = {"status": "ok", "response": response}
        self._socket.send(json.dumps([join_ref, ref, topic, "phx_reply", reply]))

    def announce_insert(self, table):
        ids = [each["id"] for each in self.subscriptions if each["table"] == table]
        row = {"schema": "public", "table": table, "type": "INSERT", "columns": [], "record": {}}
        change = {"ids": ids, "data": row}
        self._socket.send(json.dumps([None, None, self._topic, "postgres_changes", change]))
