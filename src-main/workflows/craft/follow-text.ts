import type { Tx } from '../../store/store'

/**
 * After a split or a merge, the end of the text of `fromId` is in `toId`. What was drawn from that chapter is stamped
 * with the other from now on, so that no prompt holds it too early.
 */
export async function followText(tx: Tx, fromId: string, toId: string): Promise<void> {
  await tx.db.updateTable('rules').set({ chapterId: toId }).where('chapterId', '=', fromId).execute()
  tx.changed('rules')
}
