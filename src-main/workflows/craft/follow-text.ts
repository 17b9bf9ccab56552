import { newId } from '../../store/ids'
import type { Tx } from '../../store/store'

/**
 * After a split or a merge, the end of the text of `fromId` is in `toId`. What was drawn from that chapter is stamped
 * with the other from now on, so that no prompt holds it too early. What is bound to a quote is in both, and counts
 * where the quote is.
 */
export async function followText(tx: Tx, fromId: string, toId: string): Promise<void> {
  const { db } = tx
  for (const table of ['rules', 'styleSamples'] as const)
    await db.updateTable(table).set({ chapterId: toId }).where('chapterId', '=', fromId).execute()

  for (const row of await db.selectFrom('dismissals').selectAll().where('chapterId', '=', fromId).execute())
    await db
      .insertInto('dismissals')
      .values({ ...row, id: newId('dismissal'), chapterId: toId })
      .execute()
  for (const row of await db.selectFrom('scanFindings').selectAll().where('chapterId', '=', fromId).execute()) {
    const copy = { ...row, id: newId('finding'), chapterId: toId, finding: JSON.stringify(row.finding) }
    await db.insertInto('scanFindings').values(copy).execute()
  }
  for (const topic of ['rules', 'style'] as const) tx.changed(topic)
  tx.changed('scans', toId)
}
