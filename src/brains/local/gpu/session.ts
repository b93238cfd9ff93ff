import type { MLCEngineInterface } from '@mlc-ai/web-llm';
import { CONTEXT_TOKENS, type Ending, type OnProgress, type Prompt } from '../engine';

export type WebLlm = Pick<MLCEngineInterface, 'reload' | 'setInitProgressCallback' | 'chat'>;

/** Told not to think, WebLLM writes an empty thought into the reply, which only these models know. */
const THINKING_MODELS = /^Qwen3/;

/** One model in WebLLM, on the worker's side. */
export class WebLlmSession {
  private id = '';
  private isInterrupted = false;
  /** The chat that WebLLM's cache holds, since it counts only the tokens that it had to read. */
  private cache = { chat: '', tokens: 0 };

  constructor(
    private readonly engine: WebLlm,
    private readonly forbidDownloads: () => void,
  ) {}

  async load(id: string, mayDownload: boolean, onProgress: OnProgress): Promise<void> {
    this.id = id;
    if (!mayDownload) this.forbidDownloads();
    this.engine.setInitProgressCallback(({ progress, text }) =>
      onProgress({
        stage: text.startsWith('Fetching') ? 'Downloading' : 'Loading the model',
        fraction: progress,
      }),
    );
    await this.engine.reload(id, { context_window_size: CONTEXT_TOKENS });
  }

  /** `onText` is awaited, so all of the text has crossed to the caller before the ending does. */
  async generate(prompt: Prompt, onText: (text: string) => unknown): Promise<Ending> {
    const { messages, schema, maxTokens, temperature } = prompt;
    const cached =
      this.cache.chat === JSON.stringify(messages.slice(0, -1)) ? this.cache.tokens : 0;
    this.cache = { chat: '', tokens: 0 };
    this.isInterrupted = false;
    const chunks = await this.engine.chat.completions.create({
      messages,
      response_format: { type: 'json_object', schema: JSON.stringify(schema) },
      max_tokens: maxTokens,
      temperature,
      stream: true,
      stream_options: { include_usage: true },
      ...(THINKING_MODELS.test(this.id) && { extra_body: { enable_thinking: false } }),
    });
    const ending: Ending = { isCut: false, usage: { input: 0, output: 0 } };
    let reply = '';
    for await (const { choices, usage } of chunks) {
      // Leaving the stream stops it and releases WebLLM's lock.
      if (this.isInterrupted) return ending;
      const text = choices[0]?.delta.content ?? '';
      reply += text;
      if (text !== '') await onText(text);
      if (choices[0]?.finish_reason === 'length') ending.isCut = true;
      if (usage)
        ending.usage = {
          input: cached + usage.prompt_tokens,
          output: usage.completion_tokens,
          cached,
        };
    }
    const chat = JSON.stringify([...messages, { role: 'assistant', content: reply }]);
    this.cache = { chat, tokens: ending.usage.input + ending.usage.output };
    return ending;
  }

  interrupt(): void {
    this.isInterrupted = true;
  }
}
