import { z } from 'zod'
import { defineReviewer, readRemarks, remarkOf, upTo } from './reviewer'

/** Notes where the text slips out of the book's voice, and scores how well it keeps it. */
export const style = defineReviewer({
  name: 'style',
  tier: 'light',
  output: z.object({ findings: z.array(remarkOf(['voice', 'stock', 'telling', 'repetition'])), score: z.number() }),
  outdatedBy: 'any edit',
  againWhenMemoryChanges: false,
  againOnAccept: false,
  weight: 'note',
  read: (checked, { findings, score }) => ({
    ...readRemarks(checked, findings),
    summary: { score: Math.round(upTo(100, score)) },
  }),
})
