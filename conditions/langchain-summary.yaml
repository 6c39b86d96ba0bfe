description: LangChain's summarisation middleware. Extractive unless a model is given. Needs the langchain extra.
policy: langchain-summary
session_options: {tail: 0.3}
