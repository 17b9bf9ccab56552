import type { HandlersOf } from '@shared/contract'
import type { Undone } from '@shared/contract/edits'
import { found } from '@shared/errors'
import { audit } from '../../ledger/audit'
import type { JobControl } from '../../store/jobs'
import type { Session, Tx } from '../../store/store'
import type { Services } from '../services'
import type { Outcome, StoredEdit, Undoings } from '../structure/edit-log'
import { undoMove } from '../structure/placing'
import { undoMerge, undoSplit } from '../structure/split-merge'
import { undoTrash } from '../structure/trash'

type Undo<Kind extends keyof Undoings> = (tx: Tx, edit: StoredEdit<Kind>, job?: JobControl) => Promise<Outcome>

const undoers: { [Kind in keyof Undoings]: Undo<Kind> } = {
  split: undoSplit,
  merge: undoMerge,
  move: undoMove,
  trash: undoTrash,
}

const editsOf = ({ db }: Session, workId: string) =>
  db.selectFrom('edits').where('workId', '=', workId).orderBy('id', 'desc')

/** An edit is used up only by an undo that leaves nothing. */
async function undo(tx: Tx, workId: string, editId: string, job?: JobControl): Promise<Undone> {
  const edit = found(await editsOf(tx, workId).selectAll().where('id', '=', editId).executeTakeFirst(), 'edit to undo')
  const undoer = undoers[edit.kind as keyof Undoings] as Undo<keyof Undoings>
  const { left, changed } = await undoer(tx, edit as StoredEdit<keyof Undoings>, job)
  if (left.length > 0 && !changed) return { undone: 'nothing', left }
  if (left.length === 0) await tx.db.deleteFrom('edits').where('id', '=', editId).execute()
  tx.changed('edits')
  await audit(tx, { workId, actor: 'author', action: 'edit.takeBack', detail: { kind: edit.kind, left: left.length } })
  return { undone: left.length > 0 ? 'part' : 'all', left }
}

export function editHandlers({ store, activities }: Services): HandlersOf<'edits'> {
  return {
    'edits.list': ({ workId }) =>
      editsOf(store, workId).select(['id', 'kind', 'words', 'count', 'createdAt as at']).execute(),

    async 'edits.undo'({ workId, editId }) {
      const edit = editsOf(store, workId).select(['kind', 'chapterIds']).where('id', '=', editId)
      const { kind, chapterIds } = found(await edit.executeTakeFirst(), 'edit to undo')
      // The second half of a split leaves the book.
      if (kind === 'split') await activities.stop(chapterIds[1] ?? '')
      return store.write(workId, (tx) => undo(tx, workId, editId))
    },
  }
}
