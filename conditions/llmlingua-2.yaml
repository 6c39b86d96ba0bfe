description: LLMLingua-2 drops the least important words. Slow. Needs the llmlingua extra.
policy: llmlingua-2
