import { openai } from "@ai-sdk/openai";
import { Output, stepCountIs, streamText, tool } from "ai";
import { z } from "zod";

const [way, ...said] = process.argv.slice(2);
const stock = tool({
  description: "Says how many are in stock.",
  inputSchema: z.object({ item: z.string() }),
  execute: ({ item }) => `3 ${item}s`,
});
const typed = Output.object({ schema: z.object({ item: z.string(), count: z.number() }) });

const messages = [];
for (const content of said) {
  messages.push({ role: "user", content });
  const result = streamText({
    model: way === "chat" ? openai.chat("gpt-5") : openai("gpt-5"),
    system: "Be brief.",
    messages,
    tools: { stock },
    stopWhen: stepCountIs(3),
    output: way === "typed" ? typed : undefined,
    providerOptions: { openai: { user: "ana", store: way === "unstored" ? false : undefined } },
    onError: ({ error }) => {
      console.error(error);
      process.exit(1);
    },
  });
  if (way === "typed") {
    const { item, count } = await result.output;
    process.stdout.write(`${count} of ${item}`);
  } else {
    for await (const piece of result.textStream) process.stdout.write(`${piece}|`);
  }
  console.log();
  messages.push(...(await (result.responseMessages ?? (await result.response).messages)));
}
