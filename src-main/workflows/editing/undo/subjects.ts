import type { Act } from '@shared/contract/acts'
import { clip } from '@shared/prose/text'
import type { RawRow, RowChange } from '../../../store/journal'
import type { Session } from '../../../store/store'
import { describeMemories } from '../../../story/describe'

/** The keys that may hold a row's name, or else its words, or an object that does. The likeliest come first. */
const telling = [
  ...['title', 'name', 'label', 'question', 'suggested', 'template', 'skill_file', 'change'],
  ...['text', 'quote', 'model', 'agent'],
]

function wordsIn(value: unknown): string {
  if (typeof value === 'string') return value.trim()
  if (typeof value !== 'object' || value === null) return ''
  return telling.map((key) => wordsIn((value as RawRow)[key])).find(Boolean) ?? ''
}

/** A few words by which the author knows a row. Empty if it has none. */
export async function nameOfRow(session: Session, row: RawRow): Promise<string> {
  const [line] = 'retracted_at' in row ? await describeMemories(session, String(row.work_id), [String(row.id)]) : []
  return clip((line?.text ?? wordsIn(row)).replace(/\s+/g, ' '), 60)
}

/** One act rules on several rows of these. Of any other table, further rows are only the working of the first. */
const ruledTogether = ['exchanges', 'patterns', 'proposals', 'suggestions']

/** What an act was done to: the first row that it ruled on, or else the first that has a name. */
export async function subjectOf(
  session: Session,
  changes: readonly RowChange[],
): Promise<Pick<Act, 'subject' | 'others'>> {
  const [ruled, ...others] = changes.filter(
    ({ table, before, after }) =>
      ruledTogether.includes(table) && before && (before.state !== after?.state || before.aside !== after?.aside),
  )
  for (const { before, after } of ruled ? [ruled] : changes) {
    const subject = await nameOfRow(session, after ?? before ?? {})
    if (subject) return { subject, others: others.filter(({ after }) => after?.state === ruled?.after?.state).length }
  }
  return { subject: '', others: 0 }
}
