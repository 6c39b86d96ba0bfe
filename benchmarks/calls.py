"""1,000 calls of 20 KB, 64 at a time, to a loopback server that answers after 200 ms, and then at once.

    python benchmarks/calls.py [--inspect PYTHON]

PYTHON is an interpreter that has inspect-ai and openai. Each contender runs in a process of its own, and is
timed from after its imports to its last reply. At 200 ms no client can take less than 3.2 s, which caps
the ratio. With no latency, all the time is the client's own.
"""

import argparse
import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

CALLS, CONCURRENCY, SIZE = 1000, 64, 20_000
LATENCY_SECONDS = (0.2, 0)
MODEL = "gpt-4o-mini"  # a listed model, so that the cost limit does its work
SENTENCE = "The deploy to staging failed again, so we rolled back and opened a ticket. "
REPLY = {
    "id": "1",
    "object": "chat.completion",
    "created": 0,
    "model": MODEL,
    "choices": [{"index": 0, "message": {"role": "assistant", "content": "ok"}, "finish_reason": "stop"}],
    "usage": {"prompt_tokens": 4300, "completion_tokens": 1, "total_tokens": 4301},
}


def with_contextlab(url, prompts):
    """With the cache, the cost limit and every check of the reply."""
    from pathlib import Path

    from contextlab.context.tokens import token_counter
    from contextlab.models.caller import Caller
    from contextlab.models.endpoint import Endpoint
    from contextlab.models.protocol import Request

    token_counter()
    endpoint = Endpoint.of(f"openai/{MODEL}", url)
    caller = Caller([endpoint], Path("cache"), window=None, concurrency=CONCURRENCY, max_cost=9, replay=False)
    requests = [Request([{"role": "user", "content": prompt}], 100) for prompt in prompts]
    return lambda: [reply.text for reply in caller.ask(endpoint, requests)]


def with_bare_sdk(url, prompts):
    import openai

    create = openai.OpenAI(base_url=url, api_key="none").chat.completions.create

    def call(prompt):
        return create(model=MODEL, messages=[{"role": "user", "content": prompt}]).choices[0].message.content

    return lambda: list(ThreadPoolExecutor(CONCURRENCY).map(call, prompts))


def inspect_model(url):
    from inspect_ai.model import GenerateConfig, get_model

    config = GenerateConfig(max_connections=CONCURRENCY)
    return get_model(f"openai/{MODEL}", base_url=url, api_key="none", responses_api=False, config=config)


def with_inspect(url, prompts):
    """As an evaluation, which is how Inspect is used."""
    from inspect_ai import Task, eval
    from inspect_ai.dataset import Sample

    task, model = Task(dataset=[Sample(input=prompt) for prompt in prompts]), inspect_model(url)
    return lambda: [
        sample.output.completion
        for sample in eval(task, model=model, max_connections=CONCURRENCY, display="none")[0].samples
    ]


def with_inspect_model_alone(url, prompts):
    """Its model layer with no task and no log, which is the least that it can do."""
    model = inspect_model(url)

    async def call_all():
        return [output.completion for output in await asyncio.gather(*map(model.generate, prompts))]

    return lambda: asyncio.run(call_all())


def contend(name, url):
    prompts = [f"{number} {SENTENCE * (SIZE // len(SENTENCE))}" for number in range(CALLS)]
    work = globals()[f"with_{name}"](url, prompts)
    wall, cpu = time.perf_counter(), time.process_time()
    assert work() == ["ok"] * CALLS
    print(json.dumps([time.perf_counter() - wall, time.process_time() - cpu]))


async def answer(latency, reader, writer):
    body = json.dumps(REPLY).encode()
    head = b"HTTP/1.1 200 OK\r\ncontent-type: application/json\r\ncontent-length: %d\r\n\r\n" % len(body)
    try:
        while True:
            headers = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(re.search(rb"(?i)content-length: (\d+)", headers)[1]))
            await asyncio.sleep(latency)
            writer.write(head + body)
    except (asyncio.IncompleteReadError, ConnectionError):
        writer.close()


def serve(latency):
    loop = asyncio.new_event_loop()
    starting = asyncio.start_server(partial(answer, latency), "127.0.0.1", 0, backlog=CALLS)
    server = loop.run_until_complete(starting)
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1"


def measure(python, name, url):
    command = [os.path.abspath(python), os.path.abspath(__file__), "--contend", name, url]  # noqa: PTH100
    with tempfile.TemporaryDirectory() as folder:
        printed = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, check=True).stdout
    wall, cpu = json.loads(printed.splitlines()[-1])
    print(f"{name}: {CALLS / wall:.0f} calls a second, {cpu:.1f} CPU seconds")
    return wall, cpu


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", help="not used")
    parser.add_argument("--inspect", metavar="PYTHON")
    parser.add_argument("--contend", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.contend:
        return contend(*arguments.contend)
    from timing import report

    for latency in LATENCY_SECONDS:
        print(f"At a latency of {latency * 1000:.0f} ms")
        url = serve(latency)
        wall, cpu = measure(sys.executable, "contextlab", url)
        report("CPU time", cpu, "the bare SDK's", measure(sys.executable, "bare_sdk", url)[1], "at most 1.5")
        rivals = {"inspect": "at least 5", "inspect_model_alone": ""} if arguments.inspect else {}
        for name, target in rivals.items():
            their_wall, their_cpu = measure(arguments.inspect, name, url)
            report(f"{name}'s time", their_wall, "contextlab's", wall, target)
            report(f"{name}'s CPU time", their_cpu, "contextlab's", cpu)
    return None


if __name__ == "__main__":
    main()
