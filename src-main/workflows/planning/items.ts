import type { z } from 'zod'
import type { newEntity, newThread } from '../../agents/proposal-shapes'

export const entityItem = ({ name, type, description }: z.infer<typeof newEntity>) => ({
  kind: 'entity' as const,
  name,
  type,
  facts: [{ field: 'description', value: description }],
})

export const threadItem = ({ title, note, payoff, importance }: z.infer<typeof newThread>) => ({
  kind: 'thread' as const,
  title,
  note,
  payoff,
  importance,
})
