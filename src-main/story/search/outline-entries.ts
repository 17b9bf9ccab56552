import { workParts, type PlanPart } from '@shared/contract/plans'
import { cachedByChapter } from '../../store/cache'
import type { Session } from '../../store/store'
import { setPlan, workPlans } from '../outline/versions'
import { inPlace, type EntrySource } from './entries'

const newestPlans = ({ db }: Session, workId: string) =>
  db
    .selectFrom('plans')
    .distinctOn(['chapterId', 'volumeId', 'part'])
    .select(['chapterId', 'volumeId', 'part', 'text'])
    .where('workId', '=', workId)
    .orderBy('chapterId')
    .orderBy('volumeId')
    .orderBy('part')
    .orderBy('seq', 'desc')

const ofChapters = cachedByChapter(['plans'], (session, workId) =>
  newestPlans(session, workId).where('chapterId', 'is not', null),
)

/** The newest plans of the work, its volumes and its chapters. A change is a new version, as the author's own would be. */
const plans: EntrySource = {
  kind: 'outline',
  async read(session, workId, test) {
    const ofWork = await workPlans(session, workId)
    const rows = await newestPlans(session, workId).where('part', '=', 'volume').execute()
    for (const own of (await ofChapters(session, workId)).values())
      for (const row of own) if (test(row.text)) rows.push(row)
    return [
      ...workParts.map((part) => ({ id: workId, part, label: '', text: ofWork[part] })),
      ...rows.map(({ volumeId, ...row }) => ({ ...row, id: row.chapterId ?? volumeId ?? '', label: '' })),
    ]
  },
  write(tx, workId, { id, part, chapterId }, text) {
    const owner = chapterId ? { chapterId } : part === 'volume' ? { volumeId: id } : {}
    return setPlan(tx, { workId, part: part as PlanPart, ...owner }, text)
  },
}

const draftNotes: EntrySource = {
  kind: 'outline',
  async read({ db }, workId) {
    const rows = await db
      .selectFrom('draftNotes')
      .select(['id', 'chapterId', 'text'])
      .where('workId', '=', workId)
      .execute()
    return rows.map((row) => ({ ...row, part: 'text', label: '' }))
  },
  write: inPlace('draftNotes'),
}

export const outlineSources = { plans, draftNotes }
