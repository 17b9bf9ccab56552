import { cachedPerWork } from '../../store/cache'
import { setBeats } from '../outline/plans'
import { inPlace, type EntrySource } from './entries'

const beats: EntrySource = {
  kind: 'outline',
  read: cachedPerWork(['plans'], async ({ db }, workId) => {
    const rows = await db
      .selectFrom('plans')
      .distinctOn('chapterId')
      .select(['chapterId', 'beats'])
      .where('workId', '=', workId)
      .orderBy('chapterId')
      .orderBy('seq', 'desc')
      .execute()
    return rows.map(({ chapterId, beats }) => ({ id: chapterId, part: 'beats', label: '', text: beats, chapterId }))
  }),
  write: (tx, workId, { id }, text) => setBeats(tx, { workId, chapterId: id }, text),
}

const draftNotes: EntrySource = {
  kind: 'outline',
  read: cachedPerWork(['plans'], async ({ db }, workId) => {
    const rows = await db
      .selectFrom('draftNotes')
      .select(['id', 'chapterId', 'text'])
      .where('workId', '=', workId)
      .execute()
    return rows.map((row) => ({ ...row, part: 'text', label: '' }))
  }),
  write: inPlace('draftNotes', 'plans'),
}

export const outlineSources = { beats, draftNotes }
