import type { Agent } from '../agent'
import { writer, type Brief } from '../built-in'

export const adviser: Agent<Brief> = {
  name: 'adviser',
  tier: 'writer',
  input: writer.input,
  reads: writer.reads,
  writes: [],
}
