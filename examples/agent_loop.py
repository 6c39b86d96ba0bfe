"""An agent loop that stays within its window. `tools` are definitions; `functions` run them, by name."""

import json

import contextlab


def work(client, model, task, tools, functions, window=32_000, folder="agent-store"):
    store = contextlab.Store(folder)
    context = contextlab.Compactor(window, store=store)
    functions = functions | {"recall": lambda **arguments: contextlab.answer_recall(store, arguments)}
    context.add({"role": "user", "content": task})
    while True:
        reply = client.chat.completions.create(
            model=model, messages=context.view().messages, tools=[*tools, contextlab.recall_tool("openai")]
        )
        message = reply.choices[0].message
        context.add(message.model_dump(exclude_none=True))
        if not message.tool_calls:
            return message.content
        for call in message.tool_calls:
            result = functions[call.function.name](**json.loads(call.function.arguments))
            context.add({"role": "tool", "tool_call_id": call.id, "content": result})
