"""What each adapter adds to a model call, against encoding the same history as JSON, which any SDK does.

Usage: python benchmarks/adapters.py
"""

import asyncio
import json
import random
import time
from statistics import mean, median
from types import SimpleNamespace

from agents import Agent
from agents.run_config import CallModelData, ModelInputData
from langchain.agents.middleware import ModelRequest
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from pydantic_ai import messages as ai
from pydantic_ai.models import ModelRequestContext, ModelRequestParameters
from timing import cpu_seconds, report

from contextlab.integrations import langchain, openai_agents, pydantic_ai

WINDOW = 128_000
TASK = "Find the slow query. Never push to main."
LENGTHS = (100, 1000)
MEASURED_CALLS = 100


def output(turn):
    draw = random.Random(turn)
    return "\n".join(f"    total_{turn}_{at} = scale({draw.randrange(10**6)}, offset)" for at in range(60))


def with_langchain():
    middleware, history = langchain.Compaction(WINDOW), [HumanMessage(TASK)]

    async def model(request):
        return SimpleNamespace(result=[request.messages[0]])

    def turn(id, arguments, result):
        call = {"name": "read_file", "args": arguments, "id": id}
        history.extend([AIMessage("Next.", tool_calls=[call]), ToolMessage(result, tool_call_id=id)])
        return middleware.awrap_model_call(ModelRequest(model=None, messages=history), model)

    return turn


def with_agents_sdk():
    agent, history = Agent("reader"), [{"role": "user", "content": TASK}]
    compaction = openai_agents.Compaction(WINDOW).config(agent).call_model_input_filter

    def turn(id, arguments, result):
        call = {
            "type": "function_call",
            "call_id": id,
            "name": "read_file",
            "arguments": json.dumps(arguments),
        }
        history.extend([call, {"type": "function_call_output", "call_id": id, "output": result}])
        items = list(map(dict, history))  # the SDK makes them anew for each call
        return compaction(CallModelData(ModelInputData(items, None), agent, None))

    return turn


def with_pydantic_ai():
    capability, history = pydantic_ai.Compaction(WINDOW), [ai.ModelRequest([ai.UserPromptPart(TASK)])]

    def turn(id, arguments, result):
        history.append(ai.ModelResponse([ai.TextPart("Next."), ai.ToolCallPart("read_file", arguments, id)]))
        history.append(ai.ModelRequest([ai.ToolReturnPart("read_file", result, id)]))
        fields = {"model_settings": None, "model_request_parameters": ModelRequestParameters()}
        request = ModelRequestContext(model=SimpleNamespace(model_name="m"), messages=history, **fields)
        return capability.prepare_model_request(SimpleNamespace(conversation_id="one"), request)

    return turn


async def measure(name, turn):
    seconds, sent = [], []
    for number in range(1, max(LENGTHS) + 1):
        sent.append([f"c{number}", {"path": f"src/part_{number}.py"}, output(number)])
        call = turn(*sent[-1])
        start = time.process_time()
        await call
        seconds.append(time.process_time() - start)
        if number in LENGTHS:
            encoding, latest = cpu_seconds(lambda: json.dumps(sent)), seconds[-MEASURED_CALLS:]
            report(f"{name}, {number} turns, median", median(latest), "encoding", encoding)
            report(f"{name}, {number} turns, mean with compactions", mean(latest), "encoding", encoding)


if __name__ == "__main__":
    adapters = {"LangChain": with_langchain, "Agents SDK": with_agents_sdk, "Pydantic AI": with_pydantic_ai}
    for name, start in adapters.items():
        asyncio.run(measure(name, start()))
