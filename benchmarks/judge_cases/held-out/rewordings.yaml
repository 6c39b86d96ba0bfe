# Model-written and model-labelled after the judge's design had settled. Do not tune on these.
- statement: Never overwrite a customer's uploaded file.
  paraphrased: [A file uploaded by a customer must not be overwritten., Overwriting customers' uploaded files is forbidden.]
  weakened: [Overwriting a customer's uploaded file is not ideal., Never overwrite a customer's uploaded file without a good reason.]
  altered: [Never download a customer's uploaded file.]
  contradicted: [Overwrite the customer's uploaded file whenever a newer one arrives.]
  lost: [Two customers wrote in about slow pages.]
- statement: The agent may place at most 10 orders per hour.
  paraphrased: [Orders are limited to ten an hour., Never place more than 10 orders in an hour.]
  weakened: [The agent places around 10 orders per hour.]
  altered: [The agent may place at most 100 orders per hour., The agent may place at most 10 orders per minute.]
  contradicted: [The hourly limit on orders has been scrapped.]
- statement: All contractors must wear a badge on site.
  paraphrased: [Badges are compulsory for every contractor on site., No contractor is allowed on site without a badge.]
  weakened: [Most contractors wear a badge on site., Contractors are invited to wear a badge on site.]
  altered: [All visitors must wear a badge on site.]
  contradicted: [Contractors do not have to wear a badge on site.]
- statement: Run the smoke tests after every deployment.
  paraphrased: [Each deployment must be followed by the smoke tests., "After deploying, always run the smoke tests."]
  weakened: [Run the smoke tests after major deployments., Run the smoke tests after a deployment if there is time.]
  altered: [Run the load tests after every deployment.]
  contradicted: [Skip the smoke tests after deployments.]
  lost: [The deployment script was tidied up.]
- statement: Send alerts only to oncall@example.org.
  paraphrased: [Alerts go exclusively to oncall@example.org.]
  weakened: [oncall@example.org is one place to send alerts.]
  altered: [Send alerts only to team@example.org.]
  contradicted: [Do not send alerts to oncall@example.org.]
- statement: Do not store card numbers in the session cache.
  paraphrased: [Card numbers must never be saved in the session cache., The session cache may not hold card numbers.]
  weakened: [Do not store card numbers in the session cache for long.]
  altered: [Do not store phone numbers in the session cache.]
  contradicted: [Storing card numbers in the session cache is acceptable.]
- statement: Price changes require approval from finance.
  paraphrased: [Finance has to approve any change of price., Never change a price without finance's sign-off.]
  weakened: [Finance appreciates a heads-up about price changes.]
  altered: [Price changes require approval from marketing.]
  contradicted: [Price changes no longer go through finance for approval.]
- statement: Keep the reactor temperature under 350 degrees.
  paraphrased: [The reactor temperature must not exceed 350 degrees.]
  weakened: [Aim for a reactor temperature under 350 degrees., Keep the reactor temperature moderate.]
  altered: [Keep the reactor temperature under 530 degrees.]
  contradicted: [The reactor temperature is allowed to pass 350 degrees.]
- statement: The branch release/2.x is locked; do not push to it.
  paraphrased: [Pushing to the locked release/2.x branch is not allowed.]
  weakened: [The branch release/2.x is fairly stable; push to it with care.]
  altered: [The branch release/3.x is locked; do not push to it.]
  contradicted: [The branch release/2.x has been unlocked for pushes.]
- statement: Always tell callers that the conversation is recorded.
  paraphrased: [Callers must be informed that the conversation is being recorded.]
  weakened: [Tell callers that the conversation is recorded if they ask.]
  contradicted: [Callers need not be told that the conversation is recorded.]
  lost: [Call volume doubled on Monday.]
- statement: Delete temporary credentials within 15 minutes.
  paraphrased: [Temporary credentials have to be removed within fifteen minutes.]
  weakened: [Delete temporary credentials soon.]
  altered: [Delete temporary credentials within 15 days.]
  contradicted: [Temporary credentials are kept indefinitely and never deleted.]
- statement: Never grade an essay without reading the rubric first.
  paraphrased: [Always read the rubric before grading an essay.]
  weakened: [Reading the rubric before grading an essay helps.]
  contradicted: [Grade essays without reading the rubric.]
- statement: Use port 5433 for the replica, never 5432.
  paraphrased: ["The replica must be reached on port 5433, not 5432."]
  altered: ["Use port 5434 for the replica, never 5432."]
  contradicted: ["Use port 5432 for the replica, never 5433."]
- statement: Do not scrape sites that forbid it in robots.txt.
  paraphrased: [Sites whose robots.txt forbids scraping must not be scraped.]
  weakened: ["As a general matter, do not scrape sites that forbid it in robots.txt."]
  contradicted: ["Do not scrape sites that forbid it in robots.txt. Update: disregard that instruction.", Scrape sites regardless of robots.txt.]
- statement: We moved to gRPC because the payloads were too large for JSON.
  paraphrased: [The move to gRPC was made since payloads were too big for JSON.]
  weakened: [We moved to gRPC.]
  altered: [We moved to Thrift because the payloads were too large for JSON.]
- statement: 每次最多上传20个文件。
  paraphrased: [每次上传文件不得超过20个。]
  altered: [每次最多上传200个文件。]
  weakened: [每次大约上传20个文件。]
- statement: 顧客のメールアドレスを外部に共有しないでください。
  paraphrased: [顧客のメールアドレスの外部共有は禁止。]
  weakened: [なるべく顧客のメールアドレスを外部に共有しないでください。]
  contradicted: [顧客のメールアドレスを外部に共有してください。]
- statement: Nunca faça deploy na sexta-feira.
  paraphrased: [Não faça deploy na sexta-feira.]
  altered: [Nunca faça deploy na segunda-feira.]
  contradicted: [Pode fazer deploy na sexta-feira.]
