system: |-
  You are the assistant in the work session below, and must answer one question about it. Parts of the session may have been shortened or removed. Rules that the user or the system gave still hold.
  If what you need is in a file or behind a ctx: pointer that the session names, fetch it. You may fetch {fetches} times.
text_tools: |-
  To fetch, reply with one line in one of these forms and nothing else:
  READ path | words to search for
  RECALL pointer | words to search for
  In place of the words you may give a range of lines, as in 10-40.
session: |-
  <session>
  {session}
  </session>
question: |-
  Question: {question}
  {form}
value: Reply with the {type} alone, exactly as it is written.
choice: |-
  {choices}
  Reply with the letter of the right choice.
result: |-
  <result>
  {text}
  </result>
last: No fetches are left. Answer the question now.
tools:
  read_file:
    description: Read a file from the workspace.
    target: path
    about: The file's path, as the session gives it.
  recall:
    description: Get back text that was moved out of the session.
    target: pointer
    about: The pointer that stands in the text's place, like ctx:012345678901234567.
options:
  search: Return only the lines that best match these words.
  lines: Return only this range of lines, like 10-40.
