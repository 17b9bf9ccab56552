/** The forms of request that a model takes. */
export interface Dialect {
  structured: 'schema' | 'json' | 'prompt'
  asksForUsage: boolean
}

/** What the JSON columns about providers and their calls hold. */
export interface ModelColumns {
  dialect: Dialect
  prompt: { turns: { role: string; parts: string[] }[]; schema: string | null }
}
