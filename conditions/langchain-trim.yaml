description: LangChain's trim_messages. Needs the langchain extra.
policy: langchain-trim
