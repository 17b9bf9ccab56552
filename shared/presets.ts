export const protocols = ['openai', 'anthropic', 'gemini'] as const
export type Protocol = (typeof protocols)[number]

export const currencies = ['USD', 'CNY'] as const
export type Currency = (typeof currencies)[number]

/** Where the text goes. `onward`: to wherever the server at that address passes it. */
export type Destination = 'machine' | 'china' | 'abroad' | 'onward'

/** What Fubi knows of a well-known provider, so that the author need only give a key. */
export interface Preset {
  name: string
  protocol: Protocol
  url: string
  destination: Destination
  currency: Currency
  /** Its id in the list of prices. */
  catalogue?: string
  /** The best form of structured output that it takes, where that is not a schema. */
  structured?: 'json'
  /** It reads a schema ahead of the prompt, so a change of schema loses the cached prefix. */
  schemaAhead: boolean
  /** The models that cache only what is marked, and the field that marks it. */
  cacheMarks?: { models: RegExp; field: 'prompt_cache_breakpoint' | 'cache_control' }
  /** The name of its output limit, where that is not `max_tokens`. */
  limitField?: 'max_completion_tokens'
  /** It cuts a prompt that is too long without saying so. This window is assumed until the real one is known. */
  assumedWindow?: number
  /** Its `insufficient_quota` is a limit on tokens per minute, not an empty account. */
  quotaIsRate?: boolean
  /** Added to each request that asks for JSON. */
  structuredExtras?: object
  /** How it is told to think less or more, where that is not `reasoning_effort`. */
  thinkingFields?: (effort: 'low' | 'high') => object
}

const abroad = { protocol: 'openai', destination: 'abroad', currency: 'USD', schemaAhead: true } as const
const china = { protocol: 'openai', destination: 'china', currency: 'CNY', schemaAhead: false } as const
const local = { protocol: 'openai', destination: 'machine', currency: 'USD', schemaAhead: false } as const

const table = {
  openai: {
    ...abroad,
    name: 'OpenAI',
    url: 'https://api.openai.com/v1',
    catalogue: 'openai',
    limitField: 'max_completion_tokens',
    cacheMarks: { models: /^gpt-(5\.[6-9]|[6-9])/, field: 'prompt_cache_breakpoint' },
  },
  anthropic: {
    ...abroad,
    name: 'Anthropic',
    protocol: 'anthropic',
    url: 'https://api.anthropic.com',
    catalogue: 'anthropic',
  },
  gemini: {
    ...abroad,
    name: 'Gemini',
    protocol: 'gemini',
    url: 'https://generativelanguage.googleapis.com',
    catalogue: 'google',
  },
  deepseek: { ...china, name: 'DeepSeek', url: 'https://api.deepseek.com', catalogue: 'deepseek', structured: 'json' },
  kimi: {
    ...china,
    name: 'Kimi',
    url: 'https://api.moonshot.cn/v1',
    catalogue: 'moonshotai',
    schemaAhead: true,
    limitField: 'max_completion_tokens',
  },
  qwen: {
    ...china,
    name: 'Qwen',
    url: 'https://dashscope.aliyuncs.com/compatible-mode/v1',
    structured: 'json',
    quotaIsRate: true,
    thinkingFields: (effort) => ({ enable_thinking: effort === 'high' }),
  },
  glm: { ...china, name: 'GLM', url: 'https://open.bigmodel.cn/api/paas/v4', catalogue: 'zhipuai', structured: 'json' },
  openrouter: {
    ...abroad,
    name: 'OpenRouter',
    url: 'https://openrouter.ai/api/v1',
    catalogue: 'openrouter',
    cacheMarks: { models: /^(anthropic|qwen)\//, field: 'cache_control' },
    structuredExtras: { provider: { require_parameters: true } },
    thinkingFields: (effort) => ({ reasoning: { effort } }),
  },
  newapi: { ...abroad, name: 'New-API', url: '', destination: 'onward', currency: 'CNY' },
  ollama: { ...local, name: 'Ollama', url: 'http://localhost:11434/v1', assumedWindow: 4096 },
  llamacpp: { ...local, name: 'llama.cpp', url: 'http://localhost:9931/v1' },
  lmstudio: { ...local, name: 'LM Studio', url: 'http://localhost:1234/v1', assumedWindow: 4096 },
} satisfies Record<string, Preset>

export type PresetId = keyof typeof table
export const presets: Record<PresetId, Preset> = table
export const presetIds = Object.keys(table) as [PresetId, ...PresetId[]]

/** A local server can use its cache only for one call at a time. Others are sent all the calls of a check at once. */
export const usualCallsAtOnce = (preset: PresetId | null): number =>
  preset && presets[preset].destination === 'machine' ? 1 : 5

export const presetOf = ({ preset }: { preset: PresetId | null }): Preset | undefined =>
  preset ? presets[preset] : undefined

const hostOf = (url: string): string =>
  (/^https?:\/\/([^/]*)/i.exec(url)?.[1] ?? '').toLowerCase().replace(/^(127(\.\d+){3}|\[::1\])(?=:|$)/, 'localhost')

export const isLoopback = (url: string): boolean => /^localhost(:|$)/.test(hostOf(url))

/** The preset whose host this address has, if any. */
export const presetAt = (url: string): PresetId | null =>
  presetIds.find((id) => presets[id].url && hostOf(presets[id].url) === hostOf(url)) ?? null

/**
 * Where a provider's text goes. That is decided by its address, since the author may have pointed a preset elsewhere.
 */
export function destinationOf({ url, preset }: { url: string; preset: PresetId | null }): Destination {
  if (isLoopback(url)) return !preset || presets[preset].destination === 'machine' ? 'machine' : 'onward'
  return presetOf({ preset: presetAt(url) })?.destination ?? 'onward'
}
