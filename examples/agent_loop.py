"""An agent loop that stays within its window. `tools` are definitions; `functions` run them, by name."""

import json

import contextlab


def work(client, model, task, tools, functions, window=32_000, folder="agent-store"):
    store = contextlab.Store(folder)
    context = contextlab.Compactor(window, store=store)
    tools = [*tools, contextlab.recall_tool("responses")]
    functions = functions | {"recall": lambda **arguments: contextlab.answer_recall(store, arguments)}
    context.add({"role": "user", "content": task})
    while True:
        reply = client.responses.create(model=model, input=context.view().messages, tools=tools)
        context.add(*reply.output, usage=reply.usage)
        calls = [item for item in reply.output if item.type == "function_call"]
        if not calls:
            return reply.output_text
        for call in calls:
            result = functions[call.name](**json.loads(call.arguments))
            context.add({"type": "function_call_output", "call_id": call.call_id, "output": result})
