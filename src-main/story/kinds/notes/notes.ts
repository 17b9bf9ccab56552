import type { HandlersOf } from '@shared/contract'
import { audited } from '../../../ledger/audited'
import type { Store } from '../../../store/store'
import { saveByAuthor } from '../../memory/evidence'
import { showStamp, standing } from '../../memory/stamps'
import { rosterAsOf } from '../entities/roster'

export function noteHandlers(store: Store): HandlersOf<'notes'> {
  return {
    async 'notes.list'(asked) {
      const known = await rosterAsOf(store, asked)
      const rows = (await standing(store, asked.workId, 'notes')).filter((row) => known.reached(row)).reverse()
      return rows.map((row) => ({
        ...showStamp(known.order, row),
        decided: row.decided,
        title: row.title,
        text: row.text,
        createdAt: row.createdAt,
      }))
    },

    'notes.save': audited(store, 'note.save', async (tx, { workId, noteId, since, ...note }) => {
      await saveByAuthor(tx, 'notes', { workId, oldId: noteId, since }, note)
    }),
  }
}
