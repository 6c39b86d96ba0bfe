description: LangChain's clearing of old tool results. Needs the langchain extra.
policy: langchain-clear-tools
session_options: {keep: 3}
