import type { Protocol } from '@shared/presets'
import type { Adapter } from './adapter'

/** Loaded on first use: an SDK is large, and most starts call no model. */
export const adapters: Record<Protocol, () => Promise<Adapter>> = {
  openai: async () => (await import('./openai')).openAi,
  anthropic: async () => (await import('./anthropic')).anthropic,
  gemini: async () => (await import('./gemini')).gemini,
}
