"""A loopback server that speaks the three wire formats, answers by a script and injects faults."""

import json
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Seen:
    path: str
    headers: dict
    body: dict

    @property
    def prompt(self):
        return "\n".join(_texts([self.body.get("system"), self.body.get("messages"), self.body.get("input")]))


@dataclass
class Say:
    """A reply with status 200, in the format that the request came in."""

    text: str | None = "fine"
    stop: tuple = ("stop", "end_turn")
    calls: tuple = ()
    read: int | None = None
    cached: int = 0
    written: int = 0
    refusal: str | None = None
    thought: str | None = None

    def openai(self, read):
        calls = [
            {
                "id": f"c{n}",
                "type": "function",
                "function": {"name": name, "arguments": json.dumps(arguments)},
            }
            for n, (name, arguments) in enumerate(self.calls)
        ]
        message = {"role": "assistant", "content": self.text, "refusal": self.refusal, "tool_calls": calls}
        if self.thought:
            message["reasoning_content"] = self.thought
            calls[0]["extra_content"] = {"google": {"thought_signature": "signed"}}
        details = {"cached_tokens": self.cached, "cache_write_tokens": self.written}
        usage = {"prompt_tokens": read, "completion_tokens": 10, "prompt_tokens_details": details}
        return {"choices": [{"index": 0, "message": message, "finish_reason": self.stop[0]}], "usage": usage}

    def responses(self, read):
        output = [{"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": self.thought}]
        said = (
            {"type": "refusal", "refusal": self.refusal}
            if self.refusal
            else {"type": "output_text", "text": self.text}
        )
        output += [{"type": "message", "role": "assistant", "content": [said]}] * bool(
            self.refusal or self.text
        )
        output += [
            {
                "type": "function_call",
                "id": f"fc_{n}",
                "call_id": f"c{n}",
                "name": name,
                "arguments": json.dumps(arguments),
            }
            for n, (name, arguments) in enumerate(self.calls)
        ]
        reason = {"length": "max_output_tokens", "content_filter": "content_filter"}.get(self.stop[0])
        details = {"cached_tokens": self.cached, "cache_write_tokens": self.written}
        return {
            "output": output,
            "status": "incomplete" if reason else "completed",
            "incomplete_details": reason and {"reason": reason},
            "usage": {"input_tokens": read, "output_tokens": 10, "input_tokens_details": details},
        }

    def anthropic(self, read):
        blocks = [{"type": "thinking", "thinking": self.thought, "signature": "signed"}] * bool(self.thought)
        blocks += [{"type": "text", "text": self.text}] if self.text is not None else []
        blocks += [
            {"type": "tool_use", "id": f"c{n}", "name": name, "input": arguments}
            for n, (name, arguments) in enumerate(self.calls)
        ]
        usage = {"input_tokens": read - self.cached - self.written, "output_tokens": 10}
        usage["cache_creation_input_tokens"] = self.written
        usage["cache_read_input_tokens"] = self.cached or None
        return {"type": "message", "content": blocks, "stop_reason": self.stop[1], "usage": usage}


@dataclass
class Raw:
    """Any response at all. Status 0 hangs up without one."""

    status: int
    body: str = ""
    headers: tuple = ()


def error(status, message, **headers):
    body = json.dumps({"type": "error", "error": {"message": message}})
    return Raw(status, body, tuple((name.replace("_", "-"), value) for name, value in headers.items()))


class Server(ThreadingHTTPServer):
    """Gives the replies in `script` first, and then what `answer(seen)` returns."""

    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.script, self.seen = [], []
        self.answer = lambda seen: Say()
        self.latency = 0
        self.busy = self.most_busy = 0
        self.lock = threading.Lock()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.socket.close()

    def handle_error(self, *_):
        """Some tests hang up on purpose."""

    def respond(self, seen):
        with self.lock:
            self.seen.append(seen)
            self.busy += 1
            self.most_busy = max(self.most_busy, self.busy)
            scripted = self.script.pop(0) if self.script else None
        time.sleep(self.latency)
        reply = scripted or self.answer(seen)
        with self.lock:
            self.busy -= 1
        if isinstance(reply, Raw):
            return reply
        say = Say(reply) if isinstance(reply, str) else reply
        wire = {"/v1/messages": say.anthropic, "/v1/responses": say.responses}.get(seen.path, say.openai)
        read = say.read if say.read is not None else len(seen.prompt) // 12 * 4 + 10  # never a power of two
        return Raw(200, json.dumps(wire(read)))


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        reply = self.server.respond(Seen(self.path, {k.lower(): v for k, v in self.headers.items()}, body))
        if not reply.status:
            self.close_connection = True
            return
        content = reply.body.encode()
        self.send_response(reply.status)
        for name, value in {"content-type": "application/json", **dict(reply.headers)}.items():
            self.send_header(name, value)
        self.send_header("content-length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


def _texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, dict):
        yield from _texts([value.get("content"), value.get("text"), value.get("output")])
