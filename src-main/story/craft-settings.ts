import type { Session, Tx } from '../store/store'

interface CraftSettings {
  driftThreshold: number | null
  templateKey: string | null
  /** The author has said who the leads are, so none is guessed at. */
  leadsChosen: boolean
}

export async function craftSettingsOf({ db }: Session, workId: string): Promise<CraftSettings> {
  const row = await db.selectFrom('craftSettings').selectAll().where('workId', '=', workId).executeTakeFirst()
  return row ?? { driftThreshold: null, templateKey: null, leadsChosen: false }
}

export async function setCraftSettings({ db }: Tx, workId: string, values: Partial<CraftSettings>): Promise<void> {
  await db
    .insertInto('craftSettings')
    .values({ workId, ...values })
    .onConflict((conflict) => conflict.column('workId').doUpdateSet(values))
    .execute()
}
