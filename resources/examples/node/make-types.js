// Prints TypeScript types for the AsyncAPI document on standard input.
import { text } from "node:stream/consumers";
import { TypeScriptGenerator } from "@asyncapi/modelina";
import { Parser } from "@asyncapi/parser";

const { document, diagnostics } = await new Parser().parse(await text(process.stdin));
if (!document) throw new Error(JSON.stringify(diagnostics, null, 2));

const generator = new TypeScriptGenerator({
  modelType: "interface",
  rawPropertyNames: true,
  processorOptions: { jsonSchema: { ignoreAdditionalProperties: true } },
});
for (const model of await generator.generate(document)) console.log(`export ${model.result}\n`);
