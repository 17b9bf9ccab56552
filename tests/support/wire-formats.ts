const textOf = (content) => (typeof content === 'string' ? content : content.map(({ text }) => text).join(''))

/**
 * How each protocol frames a request and a stream. Finish reasons are given by OpenAI's names. Each reports 1,200
 * tokens in, 1,024 of them cached, and 300 out.
 */
export const wireFormats = {
  openai: {
    promptOf: ({ messages }) => messages.map(({ content }) => textOf(content)).join('\n\n'),
    schemaOf: (body) => body.response_format?.json_schema?.schema,
    list: { data: [{ id: 'scripted' }, { id: 'other', context_length: 32_000 }] },
    start: [],
    text: (content) => ({ model: 'scripted-1', choices: [{ index: 0, delta: { content } }] }),
    reasoning: (reasoning_content) => ({ choices: [{ index: 0, delta: { reasoning_content } }] }),
    finish: (finish_reason) => [
      { choices: [{ index: 0, delta: {}, finish_reason }] },
      {
        choices: [],
        usage: { prompt_tokens: 1200, completion_tokens: 300, prompt_tokens_details: { cached_tokens: 1024 } },
      },
      '[DONE]',
    ],
    overloaded: { error: { message: 'Overloaded' } },
  },

  anthropic: {
    promptOf: ({ system, messages }) =>
      [system ?? [], messages.map(({ content }) => textOf(content))].flat().join('\n\n'),
    schemaOf: (body) => body.output_config?.format?.schema,
    list: { data: [{ id: 'scripted' }, { id: 'other', max_input_tokens: 32_000, max_tokens: 8000 }], has_more: false },
    start: [
      {
        type: 'message_start',
        message: { model: 'scripted-1', usage: { input_tokens: 176, cache_read_input_tokens: 1024, output_tokens: 1 } },
      },
    ],
    text: (text) => ({ type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } }),
    reasoning: (thinking) => ({ type: 'content_block_delta', index: 0, delta: { type: 'thinking_delta', thinking } }),
    finish: (reason) => [
      {
        type: 'message_delta',
        delta: { stop_reason: { stop: 'end_turn', length: 'max_tokens', content_filter: 'refusal' }[reason] ?? reason },
        usage: { output_tokens: 300 },
      },
      { type: 'message_stop' },
    ],
    overloaded: { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } },
  },

  gemini: {
    promptOf: ({ systemInstruction, contents }) =>
      [systemInstruction ?? [], contents]
        .flat()
        .map(({ parts }) => textOf(parts))
        .join('\n\n'),
    schemaOf: (body) => body.generationConfig?.responseJsonSchema,
    list: { models: [{ name: 'models/scripted' }, { name: 'models/other', inputTokenLimit: 32_000 }] },
    start: [],
    text: (text) => ({ modelVersion: 'scripted-1', candidates: [{ content: { role: 'model', parts: [{ text }] } }] }),
    reasoning: (text) => ({ candidates: [{ content: { role: 'model', parts: [{ text, thought: true }] } }] }),
    finish: (reason) => [
      {
        candidates: [
          { finishReason: { stop: 'STOP', length: 'MAX_TOKENS', content_filter: 'SAFETY' }[reason] ?? reason },
        ],
        usageMetadata: {
          promptTokenCount: 1200,
          cachedContentTokenCount: 1024,
          candidatesTokenCount: 200,
          thoughtsTokenCount: 100,
        },
      },
    ],
    overloaded: { error: { code: 503, status: 'UNAVAILABLE', message: 'Overloaded' } },
  },
}

export function protocolAt(path, headers) {
  if (headers['anthropic-version']) return 'anthropic'
  return path.startsWith('/v1beta/') ? 'gemini' : 'openai'
}

/** An event as bytes on the wire. Anthropic's are named by their type. */
export const frame = (data) =>
  `${data.type ? `event: ${data.type}\n` : ''}data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`
